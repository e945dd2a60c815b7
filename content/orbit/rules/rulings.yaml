rulings:
  lost_tables:
    title: Difficulties, die sizes and doubling
    unclear: >
      The text that this edition follows lacks its table of difficulties, its list of die sizes and
      its note on doubled pushes.
    decided: >
      All three are restored from the published page. A die that meets the DC succeeds, and a bargain
      multiplies the points that were paid.
    why: No roll can be made without them.
  strong_results:
    title: Which dice make a result strong
    unclear: With advantage or Push dice there are several dice that might match.
    decided: Only the kept dice count. A mixed success is therefore never strong.
    why: Equal dice succeed or fail together.
  past_the_top:
    title: Pushing past d{{ top_die }}
    unclear: It is not said whether a Push die can come before the d{{ great_die }}, or how large it can grow.
    decided: >
      The player chooses, and a d{{ great_die }} is bought before any Push die. A Push die stops at
      d{{ top_die }}, and the next push starts another. The odds in this book take the Push die
      unless they say otherwise.
    why: Every push then buys something, and there is only one choice to make.
  converting:
    title: Converting advantage
    unclear: The rate depends on a die, but not clearly on which, or when.
    decided: >
      Cancel first. Then convert one advantage at a time, by the size of the main die at that
      moment. A bargain does not multiply these pushes.
    why: An advantage that has been cancelled is not there to sell, and nobody paid points for it.
  reach_of_advantage:
    title: What advantage applies to
    unclear: Advantage on Push dice is left to the GM, and the risk roll mentions only advantage.
    decided: >
      It applies to the main dice alone unless the GM says otherwise. Disadvantage and pushes apply
      to risk rolls too.
    why: A risk roll would otherwise be a way to shrug off every disadvantage.
  ability_count:
    title: How many abilities
    unclear: Six abilities are promised, but the lists have three or seven.
    decided: >
      The list belongs to the setting, which may rename and extend it. All seven are the default.
      The notes on what each is for are ours.
    why: The designer plays with seven, and invites changes.
  competence:
    title: When not to roll
    unclear: What needs no roll is said to rise with ability, but no numbers are given.
    decided: The GM waives the roll, by judgement.
    why: Any threshold would be our invention.
  recovery:
    title: The pool and its recovery
    unclear: The pool of Push Points has no size, and nothing refills it.
    decided: >
      It is set for each character. A safe night restores all of it, and an unsafe one half. The
      rounding, and the suggested pool of {{ pool.start }}, are ours.
    why: The designer's related rules do it this way.
  price_of_a_bargain:
    title: The price of a bargain
    unclear: A larger bargain might cost more Dues.
    decided: A bargain costs {{ push_yourself.dues_owed }} Due, however many points it multiplies.
    why: The original speaks of a single Due in place of a single complication.
  limits:
    title: Room on the sheet
    unclear: Nothing limits a pool, or a stack of advantages.
    decided: >
      This edition has room for a pool of {{ pool.max }}, and for {{ main_roll.advantage.max }}
      advantages or disadvantages on one roll.
    why: A sheet has to stop somewhere.

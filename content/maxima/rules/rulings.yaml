rulings:
  the_check:
    unclear: The notes change the check in many ways, but never state it.
    decided: >
      A rating is your modifiers plus any boost, held between zero and {{ top_rating }}. It passes
      at or above the difficulty.
      {{ "" if halved_boost else "A boost die adds its face." }}
    why: >
      Checks are said to stay within that range, and the notes offer smaller boost values as a
      change, which suggests that the face is the starting point.
  choosing_modifiers:
    title: Which modifiers apply
    unclear: A check takes one modifier from each group, but nothing says who picks them.
    decided: Those named for what is tested always apply. Any other source may add one that fits.
    why: Nobody would choose to count a penalty. Unique names make the limit keep itself.
  new_characters:
    unclear: The notes give no way to make a character, and no list of races or professions.
    decided: >
      The kinds of source, the first modifiers, the races and the professions are ours. We read the
      boilerplate as one modifier up and one down, the first of which carries a race's scale.
    why: A game has to start somewhere, and any of them can be replaced.
  endless_boosts:
    when: edition == health
    unclear: If only the die that you use can hurt you, you can always roll on to the top face.
    decided: >
      {{ "The second 1 ends the boost." if second_one_final else "This book lets you roll on." }}
      The option `second_one_final` chooses.
    why: Without an end, boosting has no risk.
  health_range:
    when: edition == health
    title: The range of health
    unclear: Health has no starting value and no limits, though it is said to go above zero at times.
    decided: >
      It counts your wear downward, from {{ health.start }}. A reprieve marked as special may lift it to
      {{ signed(health.max) }}. It stops at {{ health.min }}, and is never added to a check.
    why: The cap is ours. At the floor, no rating can pass a collapse check.
  focus_ends:
    when: edition == health
    title: The end of a focus
    unclear: The notes want a focus to wear off, and leave open how.
    decided: >
      You have one at a time, until a reprieve.
      {{ "Each further point paid adds one to its modifier." if scaled_focus else "" }}
    why: Otherwise a small cost would buy a bonus for ever.
  strain_range:
    when: edition == strain
    title: The range of strain
    unclear: Strain has no stated limits.
    decided: It runs from {{ strain.min }} to {{ strain.max }}.
    why: The limits are ours. At the top, no rating can pass a collapse check, so more would change nothing.
  blunder_results:
    when: edition == blunders
    title: After a blunder
    unclear: Only a skipped blunder is said to allow more rolls, and the cosmic roll has no table.
    decided: >
      Every other blunder ends the boost, and the check stands. The cosmic die says how bad the
      incident is; its prompts are ours.
    why: Skipping would mean little if the rolling went on regardless.
  willpower_amounts:
    when: edition == blunders
    title: Amounts of willpower
    unclear: The notes give willpower no starting value and no price.
    decided: >
      You start with {{ willpower.start }}. Skipping a blunder costs {{ boost.price }}, paid before
      the blunder roll.
    why: It stands in for that roll, so it cannot wait to see it.
  across_scales:
    unclear: Multiplying a rating takes it far outside the range of a check.
    decided: >
      Boost on your own scale. Then compare absolute values, or convert to the task's scale and
      round down. A minimum is the worth of the first point, and zero and less are never scaled.
      Every scale but the baseline and the android's is ours.
    why: Both keep the written numbers small. A boost added afterward would let a child lift a ship.
  resistance:
    unclear: Resistance cannot lower damage below a minimum, but there may have been none to begin with.
    decided: No damage stays no damage.
    why: Armour should not hurt its wearer.
  injuries:
    title: Levels and cures
    unclear: An injury has a level, but nothing sets it, and no rule takes a source away.
    decided: The level is the damage taken, and is the difficulty of the check that gets rid of it.
    why: A level is said to measure how hard a source is to lose, and a difficulty does just that.
  pain:
    when: edition != blunders
    unclear: Damage is said to bring pain, but not how much.
    decided: As much as the injury's level, unless the storyteller says otherwise.
    why: The notes hold that the two usually rise together, but can part.
  collapse:
    unclear: The notes change what a collapse check measures, and do not say what failing it does.
    decided: >
      It measures {{ "lost health" if edition == "health" else "your strain" if edition == "strain"
      else "total damage" }}, and is never made at {{ collapse_margin }} or less. Failing leaves you
      helpless until a reprieve.
    why: A check with no difficulty cannot fail, and any reward for passing it would be free.
  work:
    title: How work adds up
    unclear: A long task has a minimum skill and a total, but no rule joins them.
    decided: >
      Each rating that meets the minimum adds to the total in full. Intricacy raises the minimum.
      Work that you abandon is lost.
    why: An ordinary check is then simply a task whose total equals its minimum, as the notes say.
  work_cost:
    when: doubled_work_cost and edition != blunders
    title: What is doubled
    unclear: A work check is said to double your wear, which could mean what you have or what you gain.
    decided: It doubles what you have, before you rate your performance.
    why: The minimum that goes with it is needed only because doubling nothing costs nothing.
  effort:
    when: skill_bounds
    title: Between floor and ceiling
    unclear: Energy takes you from experience up to knowledge, but it is not defined.
    decided: The energy is the boost. Experience lifts your score before it; knowledge caps it after.
    why: Boosting is already the way to try harder at a price.
  recovery:
    when: edition != blunders
    title: What a reprieve restores
    unclear: The amounts were written for an earlier resource.
    decided: They carry over, point for point.
    why: The later notes keep reprieves and give no new amounts.
  balance:
    unclear: A character's Balance is mentioned and never defined.
    decided: It is the sum of the modifiers of permanent sources. This is a guess.
    why: The notes ask only which modifiers to include, so it seems to be a sum.

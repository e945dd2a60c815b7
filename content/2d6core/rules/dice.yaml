labels:
  git: Git moves
  luck: Pushing your luck
  stand: Let it stand
  pair: Dice
  thrown: Your dice
  purpose: For
  resolver: the resolver
  test: a test
  own_attack: an attack
  foe_roll: a foe's attack
  use_cache: Swap in the cache
  use_kept_die: Reuse the kept die
  second_throw: Reroll
  resolved: {text: Resolved, tone: good}
  conflict: {text: Conflict, tone: bad}

sets:
  purposes: [resolver, test, own_attack, foe_roll]
  second_tries: [stand, rebase, deus_ex_patch, red_herring]

numbers:
  core_dice: 2d6
  single_die: d6

tracks:
  last_roll:
    of: dice
    quiet: true
  kept_die:
    min: 0
    max: single_die.max
    text: A face that you have cherry-picked, and may reuse in your next roll.
  cache:
    of: dice
    text: A roll made in advance, which waits to replace a later one.
  stashes:
    min: 0
    text: Banked tokens. Each cancels one hit in combat.
  rebased: {of: flag, title: Rebase used}

procedures:
  roll_the_dice:
    title: Roll the Dice
    takes:
      purpose: {of: [resolver, test, own_attack], default: resolver}
      facing: {of: text, default: ""}
    gives: {pair: dice}
    steps:
      - text: >
          If you hold a kept die, you may lay it down and roll only one {{ single_die }} beside it.
          Otherwise roll {{ core_dice }}. Either way, the kept die is gone.
        do: |
          is_high = kept_die > single_die.max // 2
          if kept_die > 0 and confirm(
              text("Reuse your kept ", kept_die, "?"), default=is_high != (purpose == test),
              name=use_kept_die):
            other_die = roll(single_die)
            thrown = sorted([kept_die, other_die])
          else:
            thrown = roll(core_dice)
          kept_die = 0
      - text: Bend the roll, if you can and want to.
        do: |
          pair = bend(thrown, purpose, facing)
          last_roll = pair

  # Every reroll, and the cache, for every roll of the game.
  bend:
    title: Bend a Roll
    takes:
      thrown: {of: dice, default: roll(core_dice)}
      purpose: {of: purposes, default: resolver}
      facing: {of: text, default: ""}
    gives: {pair: dice, second_try: second_tries}
    text: Do this before you add any modifier, SKILL or bonus.
    steps:
      - do: |
          pair, second_try = thrown, stand
          whose = "The foe's dice show " if purpose == foe_roll else "Your dice show "
          offered = [stand]
          if purpose != foe_roll and not rebased:
            offered = offered + [rebase]
          if purpose in [own_attack, foe_roll] and gear[deus_ex_patch] == ready:
            offered = offered + [deus_ex_patch]
          if purpose == foe_roll and gear[red_herring] == ready:
            offered = offered + [red_herring]
      - title: Reroll
        if: len(offered) > 1
        text: >
          Take at most one second try, and accept what it shows. **Rebase** rerolls any roll of
          your own, once a scene and at no cost. In combat, a Deus Ex Patch rerolls either side's
          dice, and a Red Herring rerolls the foe's higher die.
        do: |
          second_try = choose(offered, text(whose, sum(pair), ". ", facing, "Reroll?"))
          if second_try == red_herring:
            gear[red_herring] = spent
            note("Red Herring: ", ask("What distracts the foe?", name=distraction))
            other_die = roll(single_die)
            pair = sorted([lowest(pair), other_die])
          elif second_try != stand:
            if second_try == rebase:
              rebased = true
            else:
              gear[deus_ex_patch] = spent
            second_throw = roll(core_dice)
            pair = second_throw
      - title: Cache
        if: len(cache) > 0
        text: You may swap the roll, yours or the foe's, for your cache, which is then empty.
        do: |
          helps = cache < pair if purpose in [test, foe_roll] else cache > pair
          if confirm(
              text(whose, sum(pair), ". ", facing, "Swap in your cached ", sum(cache), "?"),
              default=helps, name=use_cache):
            pair, cache = cache, []

moves:
  entropy_test:
    title: Test Your ENTROPY
    group: luck
    text: When you push your luck, find out whether you get away with it.
    available: able()
    gives: {result: [resolved, conflict], total: 2-12}
    numbers: {cost: 1}
    steps:
      - text: Roll {{ core_dice }}. You want a total no higher than your ENTROPY.
        do: |
          total = sum(roll_the_dice(test, text("Your ENTROPY is ", entropy, ". ")))
          result = resolved if total <= entropy else conflict
      - text: Whatever the dice show, lose {{ cost }} ENTROPY afterwards.
        do: entropy -= cost
    by: result
    outcomes:
      resolved: {text: Resolved Without Merge Conflicts. It goes your way.}
      conflict: {text: "Merge Conflict Detected. Stop, or pay what it costs."}

  cherry_pick:
    title: Cherry-pick
    group: git
    numbers: {cost: 1}
    text: >
      When you have just rolled a die that you would like to see again, pay {{ cost }} ENTROPY and
      keep it. You may reuse it in your next roll, and in no later one.
    available: able() and len(last_roll) > 0 and entropy >= cost
    do: |
      spend(entropy, cost)
      kept_die = choose(last_roll, "Which die do you keep?", default=highest(last_roll))
      last_roll = []

  stash:
    group: git
    numbers: {cost: 1}
    text: >
      When you expect to be hurt, pay {{ cost }} ENTROPY and bank a token. Hand it in later to
      ignore one hit of {{ hit_damage }} COHERENCE.
    available: able() and entropy >= cost
    do: |
      spend(entropy, cost)
      stashes += 1

  fill_the_cache:
    title: Fill the Prediction Cache
    group: luck
    numbers: {cost: 1}
    text: >
      When you want to know a roll before you need it, pay {{ cost }} ENTROPY, roll
      {{ core_dice }} and write down both dice. You hold one cache at a time, until you use it or
      take a long rest.
    available: able() and len(cache) == 0 and entropy >= cost
    do: |
      spend(entropy, cost)
      cache = roll(core_dice)

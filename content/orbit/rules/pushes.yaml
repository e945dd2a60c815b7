labels:
  sides: Die size
  edge: Net advantage
  spare: Pushes for Push dice
  push_die_too: Applies to this Push die
  boost: Push dice total
  converted: Advantages converted

sets:
  die_sizes: [4, 6, 8, 10, 12]
  past_the_ladder: [push_dice, larger_die]

numbers:
  top_die: die_sizes[-1]
  great_die: 20
  great_die_cost: 2

tables:
  conversion:
    title: Converting an advantage
    columns: [Sides of your die, Pushes gained]
    rows: {4-8: 1, 10-12: 2, 20: 3}

procedures:
  ready_the_dice:
    takes:
      die: die_sizes
      pushes: 0-16
      advantage: 0-4
      disadvantage: 0-4
    gives:
      sides: [4, 6, 8, 10, 12, 20]
      edge: -4..4
      spare: 0+
    steps:
      - text: Cancel advantages against disadvantages, one for one.
        do: edge = advantage - disadvantage
      - text: >
          Raise your die one size for each push, as far as d{{ top_die }}. From there you may spend
          {{ great_die_cost }} pushes at once to make it a d{{ great_die }}.
        do: sides, spare = raise_the_die(die, pushes)
      - text: >
          You may convert advantages that are left into pushes, one at a time, at the rate for
          your die as it now stands. Raise it with those too.
        if: edge > 0
        do: |
          converted = choose(between(0, edge), "How many advantages do you convert into pushes?")
          edge -= converted
          for each in range(converted):
            sides, spare = raise_the_die(sides, spare + conversion[sides])
      - text: Any pushes that remain go into Push dice.

  raise_the_die:
    takes:
      sides: [4, 6, 8, 10, 12, 20]
      spare: 0-28
    gives:
      raised: [4, 6, 8, 10, 12, 20]
      left: 0+
    do: |
      raised, left = sides, spare
      for size in die_sizes:
        if size > raised and left > 0:
          raised, left = size, left - 1
      if raised == top_die and left >= great_die_cost:
        buy = choose(
          past_the_ladder,
          text("Buy Push dice, or a d", great_die, " for ", great_die_cost, " pushes?"))
        if buy == larger_die:
          raised, left = great_die, left - great_die_cost

  roll_push_dice:
    title: Roll Push dice
    takes:
      spare: {range: 0-28, title: Pushes left}
      edge: -4..4
    gives:
      boost: 0+
    steps:
      - text: >
          The first push buys a d{{ die_sizes[0] }}, and each further push raises it one size.
          Once it is a d{{ top_die }}, the next push starts another.
        do: |
          full, rest = spare // len(die_sizes), spare % len(die_sizes)
          sizes = [top_die for each in range(full)]
          if rest > 0:
            sizes = sizes + [die_sizes[rest - 1]]
      - text: >
          Roll them and add them up. Your advantage or disadvantage applies to a Push die only if
          the GM says so, and the GM rules on each one separately.
        do: |
          boost = 0
          for size in sizes:
            extra = 0
            if edge != 0:
              question = text(
                "Does the GM apply your ", "advantage" if edge > 0 else "disadvantage",
                " to the d", size, " Push die?")
              if confirm(question, name=push_die_too):
                extra = abs(edge)
            push_die = roll(dice(1 + extra, size))
            boost += highest(push_die) if edge > 0 else lowest(push_die)

labels:
  strong_success: {text: Strong success, tone: good}
  success: {text: Full success, tone: good}
  mixed: {text: Mixed success, tone: mixed}
  failure: {text: Full failure, tone: bad}
  strong_failure: {text: Strong failure, tone: bad}
  pretty_hard: Pretty Hard
  incredibly_hard: Incredibly Hard
  dc: DC
  die: Die size

tables:
  difficulties:
    title: Difficulty Classes
    columns: [The task is, DC]
    rows: {easy: 2, pretty_hard: 4, oompfy: 6, incredibly_hard: 8, legendary: 10}

procedures:
  main_roll:
    takes:
      die: die_sizes
      dc: 2-10
      pushes: {range: 0-16, default: 0}
      advantage: {range: 0-4, default: 0}
      disadvantage: {range: 0-4, default: 0}
    gives:
      result: [strong_success, success, mixed, failure, strong_failure]
    numbers: {pair: 2}
    steps:
      - text: Take your ability's die, and raise it with any pushes.
        do: sides, edge, spare = ready_the_dice(die, pushes, advantage, disadvantage)
      - text: >
          Roll {{ pair }} dice of that size. Roll one more for each advantage or disadvantage that
          is left, and keep the best or the worst {{ pair }}.
        do: |
          main_dice = roll(dice(pair + abs(edge), sides))
          kept = highest(main_dice, pair) if edge >= 0 else lowest(main_dice, pair)
      - text: Roll any Push dice, and add them to each die that you kept.
        do: boost = roll_push_dice(spare, edge)
      - text: >
          A die succeeds if it meets or beats the DC. If both do, it is a **full success**; if one
          does, a **mixed success**; if neither does, a **full failure**.
        do: |
          if kept[0] + boost >= dc: result = success
          elif kept[-1] + boost >= dc: result = mixed
          else: result = failure
      - text: If the kept dice show the same number, the success or failure is **strong**.
        do: |
          if kept[0] == kept[-1]:
            result = strong_success if result == success else strong_failure

  risk_roll:
    takes:
      die: die_sizes
      dc: 2-10
      pushes: {range: 0-16, default: 0}
      advantage: {range: 0-4, default: 0}
      disadvantage: {range: 0-4, default: 0}
    gives:
      result: [strong_success, strong_failure]
    steps:
      - text: Take your ability's die, and raise it with any pushes.
        do: sides, edge, spare = ready_the_dice(die, pushes, advantage, disadvantage)
      - text: >
          Roll a single die of that size. Roll one more for each advantage or disadvantage that is
          left, and keep the best or the worst.
        do: |
          main_dice = roll(dice(1 + abs(edge), sides))
          kept = highest(main_dice) if edge >= 0 else lowest(main_dice)
      - text: Roll any Push dice, and add them to it.
        do: boost = roll_push_dice(spare, edge)
      - text: >
          If it meets or beats the DC, it is a **strong success**. If not, it is a **strong
          failure**.
        do: result = strong_success if kept + boost >= dc else strong_failure

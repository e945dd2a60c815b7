labels:
  success: {text: Success, tone: good}
  failure: {text: Failure, tone: bad}
  adventurer: {text: Adventurer wins, tone: good}
  opponent: {text: Opponent wins, tone: bad}
  winner: Result
  standing: Total before luck
  opponent_standing: Opponent's total before luck
  opponent_attribute: Opponent's attribute
  opponent_skill: Opponent's skill
  opponent_ability: Opponent's ability
  opponent_difficulty: Opponent's Difficulty
  opponent_luck: Opponent's luck
  opponent_degree: Opponent's degree

numbers:
  luck_dice: 2d6 - 2d6
  luck_reach: luck_dice.max
  usual_difficulty: 3
  worst: degrees[extreme_failure]
  enough: degrees[barely_successful]
  best: degrees[extreme_success]

tables:
  degrees:
    title: Degrees of Success
    columns: [Landmark, Degree, What it might look like]
    rows:
      extreme_success: [+10, People will hear of this.]
      barely_successful: [0, "It works, with nothing to spare."]
      extreme_failure: [-10, It could not have gone worse.]

procedures:
  task:
    title: Unopposed task
    marker: check
    takes:
      attribute: -5..5
      skill: -10..10
      difficulty: {range: -5..5, default: 0}
      ability: {range: 0-3, default: 0}
    gives:
      result: [success, failure]
      degree: number
      luck: number
    steps:
      - title: Attribute
        text: Start a running total with the attribute that the skill draws on.
        do: total = attribute
      - title: Skill
        text: Add the skill that you are using.
        do: total += skill
      - title: Ability
        added: true
        text: If one of your abilities helps, add its modifier.
        do: total += ability
      - title: Luck
        text: Roll {{ luck_dice }} and add the result.
        do: |
          luck = roll(luck_dice)
          total += luck
      - title: Difficulty
        text: Add the Difficulty, if the Guide has set one.
        do: total += difficulty
      - title: Degree of Success
        text: >
          Hold the total between {{ worst }} and {{ signed(best) }}. That is your degree, and
          {{ enough }} or more succeeds.
        do: |
          degree = clamp(total, worst, best)
          result = success if degree >= enough else failure

  opposed_task:
    marker: check
    takes:
      attribute: -5..5
      skill: -10..10
      opponent_attribute: -5..5
      opponent_skill: -10..10
      difficulty: {range: -5..5, default: 0}
      opponent_difficulty: {range: -5..5, default: 0}
      ability: {range: 0-3, default: 0}
      opponent_ability: {range: 0-3, default: 0}
    gives:
      winner: [adventurer, opponent]
      degree: number
      opponent_degree: number
      both_failed: flag
    steps:
      - title: Adventurer's attribute
        text: Start your total with the attribute that your skill draws on.
        do: standing = attribute
      - title: Adventurer's skill
        text: Add the skill that you are using.
        do: standing += skill
      - title: Adventurer's ability
        added: true
        text: Add one, if it helps.
        do: standing += ability
      - title: Adventurer's luck
        text: Roll {{ luck_dice }} and add the result.
        do: luck = roll(luck_dice)
      - title: Adventurer's Difficulty
        text: Add any that the Guide has set for you.
        do: standing += difficulty
      - title: Adventurer's degree
        text: Hold your total between {{ worst }} and {{ signed(best) }}.
        do: degree = clamp(standing + luck, worst, best)

      - title: Opponent's attribute
        text: They start a total of their own, with the attribute that their skill draws on.
        do: opponent_standing = opponent_attribute
      - title: Opponent's skill
        text: They add the skill that they are using.
        do: opponent_standing += opponent_skill
      - title: Opponent's ability
        added: true
        text: They add one, if it helps.
        do: opponent_standing += opponent_ability
      - title: Opponent's luck
        text: They roll {{ luck_dice }} and add the result.
        do: opponent_luck = roll(luck_dice)
      - title: Opponent's Difficulty
        text: They add any that the Guide has set for them.
        do: opponent_standing += opponent_difficulty
      - title: Opponent's degree
        text: They hold their total to the same scale.
        do: opponent_degree = clamp(opponent_standing + opponent_luck, worst, best)

      - when: ties == reroll
        title: Ties
        text: >
          While the degrees are equal, both sides roll their luck again. If no roll could part
          them, the Adventurer wins.
        do: |
          while degree == opponent_degree and not deadlocked(standing, opponent_standing):
            luck = roll(luck_dice)
            degree = clamp(standing + luck, worst, best)
            opponent_luck = roll(luck_dice)
            opponent_degree = clamp(opponent_standing + opponent_luck, worst, best)
      - when: ties == adventurer
        title: Ties
        text: Equal degrees go to the Adventurer.
      - when: ties == opponent
        title: Ties
        text: Equal degrees go to the Opponent.
      - title: Compare
        text: >
          The higher degree wins. If both are below {{ enough }}, both sides have failed, and the
          winner is the one who failed less badly.
        do: |
          if degree == opponent_degree:
            winner = opponent if ties == opponent else adventurer
          else:
            winner = adventurer if degree > opponent_degree else opponent
          both_failed = max(degree, opponent_degree) < enough

  # Both sides are so far past one end of the scale that luck cannot bring either back.
  deadlocked:
    takes: {ours: -20..23, theirs: -20..23}
    gives: {stuck: flag}
    do: stuck = min(ours, theirs) - luck_reach >= best or max(ours, theirs) + luck_reach <= worst

examples:
  the_toll_bridge:
    title: The Toll Bridge
    text: Three main rolls, and three different results.
    character: odile
    steps:
      - move: take_action
        with: {ability: perception, difficulty: pretty_hard}
        dice: {main_dice: [4, 7]}
        says: {result: success}
        story: >
          Odile has a letter that must not be read, and the guards on the bridge are opening
          every bag. She looks for another way. One die only equals the DC, but that is enough:
          there is a mason's ledge under the arches.
      - move: take_action
        with: {ability: dexterity, difficulty: oompfy}
        dice: {main_dice: [3, 9]}
        says: {result: mixed}
        story: >
          The ledge is a hand wide and green with slime. She gets across, which is the success.
          A loose stone splashes into the river and a guard leans over, which is the failure.
      - move: take_action
        with: {ability: strength, difficulty: pretty_hard}
        dice: {main_dice: [2, 2]}
        says: {result: strong_failure}
        story: >
          A rusted grate bars the far end. Both dice fail, and they match. The grate holds, and it
          shrieks so loudly that the whole watch comes running.

  the_leap:
    title: The Leap
    character: odile
    steps:
      - move: risk_it_all
        with: {ability: dexterity, difficulty: oompfy, advantage: 1}
        dice: {main_dice: [2, 8]}
        says: {result: strong_success}
        story: >
          A barge is sliding under the bridge. Half a jump is no use to anyone, so Odile risks
          it all. The GM grants an advantage for the height, and she keeps the better die. She
          lands in a load of wool, so softly that not even the bargeman knows.

  the_lock_gate:
    title: The Lock Gate
    text: One push on a weak ability, and then several on a strong one.
    character: odile
    steps:
      - move: take_action
        with: {ability: strength, difficulty: pretty_hard, paid: 1}
        dice: {main_dice: [4, 6]}
        says: {sides: 6, result: success, push_points: 4}
        story: >
          The lock keeper is asleep and the beam is heavy. Odile spends a point and puts her back
          into it. For this one roll, her Strength is a size larger.
      - move: take_action
        with: {ability: dexterity, difficulty: legendary, paid: 3}
        dice: {main_dice: [6, 9], push_die: 4}
        says: {sides: 12, result: success, push_points: 1}
        story: >
          Now she must run the top of the gate as it swings. Her first push takes her die to the
          top of the ladder, the second buys a Push die, and the third raises it. Neither main die
          would have made it alone. With the Push die added to each, both do.

  the_crowded_quay:
    title: The Crowded Quay
    text: Cancelling, converting and keeping the worst.
    character: odile
    steps:
      - move: take_action
        with: {ability: dexterity, difficulty: incredibly_hard, advantage: 2, disadvantage: 1, converted: 1}
        dice: {main_dice: [7, 7], push_die: 2}
        says: {sides: 12, edge: 0, result: strong_success}
        story: >
          Odile wants the harbour master's seal out of his pocket. The crowd helps and so does
          his lunchtime wine, but her fingers are cold. That leaves one advantage, which she
          converts into a larger die and a Push die. Her main dice match: she has the seal, and
          his keys as well.
      - move: take_action
        with: {ability: perception, difficulty: pretty_hard, disadvantage: 1}
        dice: {main_dice: [3, 5, 8]}
        says: {kept: [3, 5], result: mixed}
        story: >
          She scans the quay for her ship with the low sun in her eyes, and must throw away her
          best die. She finds it, just as the harbour master pats his pocket.

  fate_keeps_accounts:
    title: Fate Keeps Accounts
    text: Both prices of a bargain, and the day of reckoning.
    character: odile
    start: {push_points: 3}
    steps:
      - move: take_action
        with: {ability: strength, difficulty: oompfy, paid: 1, bargain: complication, trouble: The letter is soaked}
        dice: {main_dice: [6, 8]}
        says: {pushes: 2, sides: 8, result: success, push_points: 2}
        adds:
          complications: [{trouble: The letter is soaked}]
        story: >
          The ship has cast off, so Odile swims. She offers the GM a complication, and her one
          point does the work of two. She reaches the anchor chain. The ink has begun to run.
      - move: take_action
        with: {ability: dexterity, difficulty: legendary, paid: 2, bargain: due, buy: larger_die}
        dice: {main_dice: [8, 17], push_die: 3}
        says: {pushes: 4, sides: 20, result: success, push_points: 0, dues: 1}
        story: >
          The stern window is a long way up. She spends all that she has left and bargains again,
          this time on credit. That buys the largest die there is, with a push over for a Push
          die. She is inside, and nothing has gone wrong. Yet.
      - move: spend_a_due
        with: {spent_on: interruption}
        says: {dues: 0}
        story: >
          Her player starts to say where she hides. The GM rubs out the Due, and the captain, who
          should have been on deck, opens the cabin door.
      - move: rest
        with: {night: unsafe}
        says: {push_points: 3}
        story: A night in the brig is not a safe one, but it is a night.

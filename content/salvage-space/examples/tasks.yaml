examples:
  first_hatch:
    title: The First Hatch
    character: ines
    steps:
      - move: attempt_a_task
        with: {using: Salvage}
        dice: {luck: [3, 5, 1, 6]}
        says: {attribute: +2, skill: +2, degree: +5, result: success}
        story: >
          Ines has a dead freighter's hatch in front of her and a cutter in her hand. She adds her
          Ingenuity to her Salvage, and rolls. The first pair of dice is good luck and the second
          is bad, which leaves her a little ahead. That is a comfortable success, so the Guide
          lets her save the hinges too.

  zero_gee:
    title: A Somersault in Zero Gee
    character: ines
    steps:
      - run: task
        with: {attribute: +1, skill: -4, difficulty: 0}
        always: (result == success) == (luck >= 3)
        chance: {result == success: 155/648}
        story: >
          Ines means to kick off a bulkhead, turn over once, and pass feet first through a torn
          hatch. She has some Agility, but is only a Novice at G-Movement, and the Guide sets no
          Difficulty. Luck has to make up the whole shortfall. If it does, she sails through; if
          not, her degree tells the Guide how hard she meets the rim.

  reactor_housing:
    title: The Reactor Housing
    character: ines
    steps:
      - move: attempt_a_task
        with: {using: Salvage, helped_by: Ear for engines, difficulty: -3}
        dice: {luck: [2, 4, 3, 5]}
        says: {attribute: +2, skill: +2, ability: +1, degree: 0, result: success}
        story: >
          The injector is worth a month's air, if it comes out whole. Ines knows the model by its
          hum, but she is working blind and at arm's length, so the Guide makes it hard. The dice
          are against her too. It comes free with the last of her cutter's charge.
      - move: attempt_a_task
        with: {using: No skill, drawing_on: strength}
        dice: {luck: [1, 3, 2, 5]}
        says: {attribute: -1, skill: -10, total: -14, degree: -10, result: failure}
        story: >
          Pleased with herself, she tries to walk it out with a cargo frame that she has never
          driven. Her total falls off the bottom of the scale, and counts as an extreme failure.
          The frame, the injector and a good deal of wall leave the ship together.

  pistol_shot:
    title: A Shot in the Cargo Bay
    text: One side shoots and the other dodges, each with a skill of their own.
    character: ines
    steps:
      - move: face_an_opponent
        with: {using: Ranged Combat, opponent_attribute: -1, opponent_skill: +2}
        dice: {luck: +1, opponent_luck: +5}
        says: {attribute: +1, skill: -4, degree: -2, opponent_degree: +6, winner: opponent}
        story: >
          A claim jumper steps out from behind the pallets, and Ines fires, with Dexterity and a
          Novice's Ranged Combat. He dives for cover. His Agility is poor, but he has studied
          Gymnastics, and the dice love him. It is not close: the Guide has him behind a crate
          before the shot has stopped ringing.

  dead_heat:
    title: A Dead Heat
    when: ties == reroll
    character: ines
    steps:
      - move: face_an_opponent
        with: {using: G-Movement, opponent_attribute: 0, opponent_skill: -2}
        dice: {luck: [[4, 5, 2, 4], [2, 6, 3, 4]], opponent_luck: [[3, 6, 1, 6], [1, 4, 2, 5]]}
        says: {degree: -2, opponent_degree: -4, winner: adventurer, both_failed: true}
        story: >
          The pistol spins away down the bay, and both of them launch after it. Their first
          degrees are equal, so they roll again, and this time both fail. They collide, tumble and
          swear, and it is Ines whose boot happens to hook the strap.

  reach_of_luck:
    title: As Far as Luck Goes
    steps:
      - run: task
        with: {attribute: 0, skill: -10}
        chance: {result == success: 1/1296}
        story: >
          An ordinary deckhand, Unskilled, sits down at the helm. Only the very best throw of the
          dice will bring the ship in, and then only barely.

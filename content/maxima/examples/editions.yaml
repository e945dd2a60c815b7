examples:
  on_the_roof:
    when: edition == health and second_one_final and not lowest_die
    title: On the Roof of the Train
    character: tamsin
    steps:
      - move: make_a_check
        with: {difficulty: 6, trait: Agility}
        dice: {thrown: [[1], [5]]}
        says: {base: 4, result: clean, outcome: passed}
        story: >
          Tamsin runs at the gap between two carriages. Her first die would fail her, so she has
          every reason to roll again, and the second carries her over.
      - move: make_a_check
        with: {difficulty: 7, trait: Agility}
        dice: {thrown: [[1], [2], [1]]}
        says: {result: catastrophe, rating: 0, outcome: failed}
        story: >
          The next gap is wider. She could stop at her second die and merely fall short, clinging to
          the ladder. She rolls once more, and leaves the train altogether.

  a_patient_leap:
    when: edition == health and not second_one_final and not lowest_die
    title: On the Roof of the Train
    character: tamsin
    steps:
      - move: make_a_check
        with: {difficulty: 7, trait: Agility}
        dice: {thrown: [[1], [1], [6]]}
        says: {base: 4, result: clean, outcome: passed}
        story: >
          Tamsin runs at the gap between two carriages. To stop at either of her first two dice
          would end badly, so she does not stop, and the third carries her over.

  steady_hands:
    when: edition == health
    title: Steady Hands
    character: tamsin
    steps:
      - move: find_focus
        with: {trait: Wits}
        says: {health: -1}
        adds:
          sources: [{name: Focus, kind: focus}]
          modifiers: [{name: Wits, source: Focus, value: 2}]
        story: A night of broken ciphers lies ahead. Tamsin shuts out everything else.
      - move: make_a_check
        with: {difficulty: 6, trait: Wits}
        says: {base: 6, outcome: passed, health: -1}
        story: The first telegram opens without a die, and the rest will cost her nothing more.

  along_the_roof:
    when: edition == strain and not lowest_die
    title: On the Roof of the Train
    character: tamsin
    steps:
      - move: make_a_check
        with: {difficulty: 7, trait: Agility}
        dice: {thrown: [[1], [2], [1], [6]]}
        says: {base: 4, face: 6, result: strained, outcome: passed, strain: 2}
        story: >
          Tamsin runs at the gap between two carriages. Twice her foot skids on the ice, and twice
          she catches herself. She gets across, with her heart going like a piston.

  over_the_roof:
    when: edition == blunders and not lowest_die
    title: On the Roof of the Train
    character: tamsin
    steps:
      - move: make_a_check
        with: {difficulty: 6, trait: Agility, averted: true}
        dice: {thrown: [[1], [5]]}
        says: {base: 4, result: clean, outcome: passed, willpower: 2}
        story: >
          Tamsin runs at the gap between two carriages. She sees the ice just in time, shortens her
          stride, and is over.
      - move: make_a_check
        with: {difficulty: 7, trait: Agility, averted: false}
        dice: {thrown: [[2], [1]], blunder_face: 3}
        says: {face: 2, boost.result: mundane, outcome: failed, willpower: 2}
        story: >
          At the next gap she saves her willpower and trusts to luck. She pulls up short, and her
          lantern sails on without her.

  one_throw:
    when: lowest_die
    title: On the Roof of the Train
    character: tamsin
    steps:
      - move: make_a_check
        with: {difficulty: 7, trait: Agility, again: [true, false]}
        dice: {thrown: [[2], [5]]}
        says: {base: 4, face: 2, outcome: failed}
        story: >
          Tamsin runs at the gap between two carriages. Her first die is too low. She rolls again
          out of habit, but no later die can undo it, and she pulls up short.

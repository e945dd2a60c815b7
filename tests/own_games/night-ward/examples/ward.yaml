examples:
  first_round:
    character: imre
    steps:
      - move: read_the_chart
        dice: [4, 5]
        says: {total: 11, hold: 3}
        story: Imre reads the chart twice.
      - move: ask_a_question
        with: {choice: "Who is lying to me?"}
        says: {hold: 2, forward: 1}
      - move: hold_steady
        dice: 6
        with: {choice: tired}
        says: {outcome: 7-9, fatigue: 1, forward: 0}
      - move: tend
        with: {patient: Bed nine}
        dice: [6, 5]
        says: {patients: [{name: Bed nine, recovery: 2}]}

examples:
  first_stats:
    title: Moth Boots Up
    steps:
      - run: roll_stats
        dice: {skill_die: 4, coherence_dice: [5, 2], entropy_die: 3}
        says: {skill: 10, coherence: 19, entropy: 9}
        story: >
          Four dice, and there is somebody in the library. She is quick, she is in one piece, and
          she can afford a few bad ideas.

  clean_merge:
    title: A Clean Merge
    character: moth
    steps:
      - move: resolve
        with: {layer: physical}
        dice: {thrown: [2, 6]}
        says: {total: 8, band: convergence}
        story: >
          Moth has borrowed a maintenance arm to swap a dying drive. Will the catalog on the new
          one agree with the catalog in her head? It does, down to the misprints.

  one_push_too_many:
    title: One Push Too Many
    character: moth
    start: {entropy: 5}
    steps:
      - move: entropy_test
        dice: {thrown: [3, 4]}
        says: {total: 7, result: conflict, entropy: 4}
        story: >
          It is late, and Moth has been lucky all evening. She tries to slip one more edit past the
          archive without a review. The archive notices. She can back out now, or pay for it.

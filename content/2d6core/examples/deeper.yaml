examples:
  down_the_stacks:
    title: Down the Stacks
    added: true
    character: moth
    steps:
      - move: resolve
        with: {layer: recursive, context: verified}
        dice: {thrown: [[2, 3], [4, 4]]}
        says: {total: 9, band: convergence, depth: 1}
        story: >
          The east wing holds a model of the library, which has an east wing. Its door has a proper
          fork header, so Moth goes in. Of two corridors, she takes the one that smells of tea.
      - move: resolve
        with: {layer: recursive, kept_total: 6}
        dice: {thrown: [[5, 6], [2, 4]]}
        says: {total: 6, band: drift, depth: 2}
        story: >
          One level down, the higher total offers a perfect library in which nobody ever needed a
          reading room. She keeps the lower, and hums until the shelves hold still.
      - move: set_an_exit_anchor
        with: {anchor: the kettle}
        story: She may go no deeper without a way back. Far off, the kettle starts to whistle.
      - move: resolve
        with: {layer: recursive}
        dice: {thrown: [[1, 1], [3, 5]]}
        says: {total: 8, band: convergence, dream: true, depth: 0}
        story: >
          The book that she came for is right where it should be. Then its letters turn into geese.
          This is DREAM, and she follows the whistle out.

  saving_for_later:
    title: Saving for Later
    added: true
    character: moth
    steps:
      - move: fill_the_cache
        dice: {cache: [1, 3]}
        says: {cache: 4, entropy: 8}
        story: Moth looks ahead, and sees a wretched roll. She keeps it. Low rolls have their uses.
      - move: resolve
        with: {layer: retrocausal, second_try: rebase}
        dice: {thrown: [2, 2], second_throw: [3, 6]}
        says: {total: 8, band: convergence, rebased: true, cache: 4}
        story: >
          The returns desk keeps stamping books before they are borrowed. Her first fix would tear
          the week in half, so she rebases, and the second one takes.
      - move: entropy_test
        with: {use_cache: true}
        dice: {thrown: [5, 6]}
        says: {total: 4, result: resolved, entropy: 7}
        story: >
          While she is in there, she quietly forgives her own fines. The dice object, but she has
          already seen how this comes out.

  the_reaper:
    title: The Garbage Collector
    added: true
    text: >
      Something has decided that nobody refers to Moth any more. Earlier, she made a point of the
      brass date stamp, and of the overdue notice in her pocket.
    character: moth
    start:
      gear: {wall_hanger: ready, thick_armor: ready, callback_coupon: ready}
      foe_name: The Collector
      foe_skill: 11
      foe_coherence: 4
    steps:
      - move: exchange
        with: {weapon: no_device}
        dice: {thrown: [1, 4], foe_dice: [3, 5]}
        says: {attack: 15, foe_attack: 19, winner: foe, coherence: 17}
        story: >
          It marks her, and sweeps. The gap is too wide for any Plot Armor, and she loses the whole
          of last Tuesday.
      - move: exchange
        with: {weapon: no_device, armor: thick_armor}
        dice: {thrown: [3, 4], foe_dice: [2, 6]}
        says: {attack: 19, foe_attack: 19, winner: tie, coherence: 17}
        story: >
          It sweeps again, and this time she is only just behind. She holds up the overdue notice.
          Somebody does still refer to her.
      - move: exchange
        with: {weapon: wall_hanger, use_coupon: true}
        dice: {thrown: [2, 6], foe_dice: [3, 4]}
        says: {attack: 19, foe_attack: 18, winner: you, foe_coherence: 2, coherence: 18}
        story: >
          The date stamp comes down, and turns a tie into a win. "Renewed," says Moth, as she did in
          the first scene, and part of Tuesday comes back.
      - move: exchange
        dice: {thrown: [5, 5], foe_dice: [1, 4]}
        says: {attack: 20, foe_attack: 16, winner: you, foe_coherence: 0}
        story: She has no tricks left, and needs none. The Collector is collected.

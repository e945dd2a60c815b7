# Every build replays these. If the rules no longer give what `says` claims, it tells you.
examples:
  first_steps:
    character: wren
    steps:
      - move: delve
        dice: {delve_dice: [2, 4]}
        says: {total: 8, result: weak, loot: 1, oil: 5}
        story: Wren edges down the wet stair. There is a silver cup at the bottom, but the search is slow.

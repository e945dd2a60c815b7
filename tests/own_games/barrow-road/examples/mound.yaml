examples:
  the_long_mound:
    character: aldith
    steps:
      - move: open_a_barrow
        dice: {roll: 42, hoard: [97, 75, 08], jewels: 00}
        says: {result: success, silver: 200}
        story: The spade rings on stone.

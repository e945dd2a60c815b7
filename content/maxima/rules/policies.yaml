policies:
  hard_day:
    text: Check after check, each well above Tamsin's Agility, with no reprieve.
    character: tamsin
    turns: 12
    moves: [{move: make_a_check}]
    choose: {make_a_check.difficulty: 8, trait: '"Agility"'}

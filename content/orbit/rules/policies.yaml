policies:
  thrifty:
    text: Odile spends a point on each hard climb while she has one, and never bargains.
    character: odile
    turns: 10
    moves:
      - {move: take_action}
    choose: {ability: strength, difficulty: oompfy, paid: 1}
  on_credit:
    text: The same day, but she doubles every push and lets the Dues mount.
    character: odile
    turns: 10
    moves:
      - {move: take_action}
    choose: {ability: strength, difficulty: oompfy, paid: 1, bargain: due}

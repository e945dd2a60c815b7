policies:
  gunfight:
    text: Ines trades shots with a Hobbyist.
    character: ines
    turns: 10
    moves:
      - {move: face_an_opponent}
    choose: {using: '"Ranged Combat"', opponent_skill: "ranks[hobbyist]"}

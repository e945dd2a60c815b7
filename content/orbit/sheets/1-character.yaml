sheets:
  character:
    title: Character
    text: Mark the sides of each ability's die. A shaded number is where it starts.
    pages: 1
    type_size: 10
    parts:
      - write: {Name: character, Setting: text, Player: text}
      - title: Abilities
        tracks: ability_die
        notes: abilities
      - columns:
          - width: 2
            title: Effort
            tracks: [pool, push_points]
            as: field
            across: 2
          - width: 1
            title: Owed to Fate
            tracks: dues
      - columns:
          - - title: Complications
              list: complications
              rows: 5
            - title: Gear
              lines: 4
              grow: true
          - title: Who you have been
            lines: 8
            grow: true

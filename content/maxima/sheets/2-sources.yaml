sheets:
  sources-and-modifiers:
    title: Sources and modifiers
    text: A check takes one line from each source.
    pages: 1
    parts:
      - when: edition != blunders
        write: {Name: character}
      - when: edition == health
        tracks: health
        as: scale
      - when: edition == strain
        tracks: strain
        as: scale
      - when: edition == blunders
        columns:
          - {write: {Name: character}, width: 4}
          - {tracks: willpower, compact: true}
      - columns:
          - - {title: Self, name: self, grid: &lines {Modifier: {of: text, width: 2}, Value: number, Scale: text}, rows: 7}
            - {title: Race, name: race, write: {Source: text}}
            - {name: race, grid: *lines, rows: 2}
            - {title: Profession, name: profession, write: {Source: text}}
            - {name: profession, grid: *lines, rows: 2}
            - when: edition == health
              title: Focus
              text: Strike it out at your next reprieve.
              grid: {Modifier: text, Value: number}
              rows: 1
            - {title: Immunities, lines: 2, grow: true}
          - title: Gear, injuries, curses and the rest
            name: source
            grid: {Source: {of: text, width: 3}, Level: number, Modifiers: {of: text, width: 3}}
            panels: true
            rows: 7

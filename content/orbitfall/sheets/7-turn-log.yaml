sheets:
  turn-log:
    text: One line for each turn. A spread is your score less that challenge die.
    pages: 1
    parts:
      - write:
          Prospector: character
          Claim: text
          Session: number
      - name: turn
        grow: true
        grid:
          Turn: row
          Move: {width: 1.5}
          Themes: text
          Score: number
          CH1: number
          CH2: number
          Hit: [Strong, Weak, Miss]
          What followed: {width: 3}
      - title: Loose ends
        lines: 3

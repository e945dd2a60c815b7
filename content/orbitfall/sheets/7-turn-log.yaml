sheets:
  turn-log:
    text: One line for each turn, and one for each complication that lands.
    pages: 1
    parts:
      - write:
          Prospector: character
          Claim: text
          Session: number
      - name: turn
        grow: true
        grid:
          Turn: number
          Move: text
          Themes: text
          Score: number
          CH1: number
          CH2: number
          Hit: [Strong, Weak, Miss]
          What followed: {width: 4}
      - title: Loose ends
        lines: 3

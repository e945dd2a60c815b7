sheets:
  device-cards:
    title: Narrative Devices
    cards:
      - table: devices
        parts:
          - title: In the story
            lines: 2
            grow: true
          - write: {Spent: flag}

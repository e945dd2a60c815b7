sheets:
  device-cards:
    title: Narrative Devices
    cards:
      - table: devices
        subtitle: Narrative device
        parts:
          - title: In the story
            lines: 2
            grow: true
          - write: {Spent: flag}

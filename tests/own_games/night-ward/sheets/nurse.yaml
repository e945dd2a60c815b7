sheets:
  nurse:
    pages: 1
    parts:
      - write: [Name, Look]
      - tracks: [stat, hold, forward, fatigue]
      - tracks: [crisis_clock, dawn]
        as: boxes
      - list: patients
      - {text: "{{ moves() }}", flow: 2}

sheets:
  character:
    title: Character
    pages: 1
    parts:
      - write: {Name: character, Player: text, Balance: number}
      - when: edition == health
        tracks: health
        as: scale
      - when: edition == strain
        tracks: strain
        as: scale
      - columns:
          - when: edition == blunders
            tracks: willpower
          - tracks: mood
            width: 2
          - tracks: collapsed
      - columns:
          - title: Sources
            list: sources
            show: {name: {}, kind: {as: field}, level: {as: field}}
            rows: 8
            grow: true
          - title: Modifiers
            list: modifiers
            show: {name: {}, source: {}, value: {as: field}, scale: {as: field}}
            rows: 8
            grow: true
            width: 1.3
      - when: skill_bounds
        title: Skills
        list: skills
        rows: 3
      - when: components
        title: Components
        list: parts
        rows: 3
      - title: Projects
        list: projects
        rows: 3

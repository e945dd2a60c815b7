sheets:
  character:
    title: Adventurer
    text: Attribute + skill + ability + luck + Difficulty. You need {{ enough }} or more.
    pages: 1
    parts:
      - write: {Name: character, Ship: text, Player: text}
      - columns:
          - width: 3
            title: Attributes
            tracks: rating
          - width: 2
            parts:
              - text: "{{ table(ranks) }}"
              - title: Description
                lines: 4
      - title: Skills
        list: skills
        rows: 8
        grow: true
        show:
          name: {width: 3}
          attribute: {as: field, width: 2}
          rank: {as: field, width: 2}
          together: {of: number, title: Sum}
      - columns:
          - title: Abilities
            list: abilities
            rows: 4
          - title: Gear and salvage
            lines: 5

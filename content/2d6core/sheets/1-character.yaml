sheets:
  character:
    title: Branch Record
    pages: 1
    parts:
      - write: {Name: character}
      - tracks: [home]
      - title: Stats
        tracks: [skill, max_coherence, max_entropy]
      - title: Running totals
        tracks: [coherence, entropy]
      - columns:
          - title: Narrative devices
            width: 3
            tracks: gear
          - width: 2
            parts:
              - title: In hand
                tracks: [kept_die, cache, stashes]
              - title: This scene
                tracks: [rebased, rested, depth, anchor]
      - columns:
          - {title: Blackwall, text: One sentence after each Lock., lines: 4, grow: true}
          - {title: Quarantine, text: "Log it here, and do not spread it.", lines: 4, grow: true}

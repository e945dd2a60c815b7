sheets:
  character:
    title: Branch Record
    pages: 1
    parts:
      - columns:
          - write: {Name: character}
          - {tracks: home, width: 2}
      - title: Stats
        tracks: [skill, max_coherence, max_entropy]
      - title: Right now
        tracks: [coherence, entropy]
        as: scale
      - columns:
          - title: Narrative devices
            width: 3
            tracks: gear
          - width: 2
            parts:
              - title: In hand
                parts:
                  - {tracks: stashes, compact: true}
                  - tracks: [kept_die, cache]
              - title: This scene
                tracks: [rebased, rested, depth, anchor]
      - columns:
          - {title: Blackwall, text: One sentence after each Lock., lines: 4, grow: true}
          - {title: Quarantine, text: What goes in here goes no further., lines: 4, grow: true}

sheets:
  combat-tracker:
    title: Combat Tracker
    text: >
      Each side rolls {{ core_dice }} and adds its SKILL. The lower Attack loses {{ hit_damage }}
      COHERENCE, and a tie hurts nobody. Escape costs {{ escape.cost }} COHERENCE.
    pages: 1
    parts:
      - columns:
          - title: You
            parts:
              - write: {Name: character}
              - {tracks: [skill, coherence], as: field, compact: true}
          - title: The foe
            parts:
              - tracks: foe_name
              - {tracks: [foe_skill, foe_coherence], as: field, compact: true}
      - title: Exchanges
        text: >
          One attack device before the roll, and one defense device once you see the Foe Attack.
          Together they add at most {{ signed(device_cap) }}.
        grid:
          No.: row
          Attack device: text
          Your Attack: number
          Foe Attack: number
          Defense device: text
          Your COHERENCE: number
          Foe COHERENCE: number
        rows: 10
        grow: true

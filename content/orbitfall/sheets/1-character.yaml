sheets:
  character:
    title: Prospector
    text: A shaded number is where a track starts.
    pages: 1
    parts:
      - tracks: [name, ship]
      - columns:
          - width: 5
            title: Stats
            tracks: rating
            as: field
          - width: 2
            title: Drive
            tracks: [momentum, sparks]
      - title: Pressure
        tracks: pressure
        notes: penalty
      - columns:
          - - title: Prep
              tracks: prep
            - title: Assets
              list: kit
              rows: 4
              grow: true
              show:
                name: {width: 8}
                stat: {as: field}
                bonus:
                online:
            - title: Tags
              list: tags
              rows: 3
              grow: true
              show:
                kind: {as: field}
                detail: {width: 6}
          - - title: The haul
              tracks: [cargo, quality, reserve, credits, leverage, faction_favor]
              across: 3
            - title: The cost
              tracks: [exposure, instability, rival_clock, crew_tension, repair_cost, legacy]
              across: 3
            - title: Snags
              text: Each counts against your next roll with that stat.
              tracks: snag
              compact: true
            - title: Lingering effects
              tracks: [travel_risk, haircut, echo, lockout, delivered]
              compact: true
            - list: hindrances
              rows: 1
              grow: true
              show:
                target: {title: Barred for a turn}
                fresh:

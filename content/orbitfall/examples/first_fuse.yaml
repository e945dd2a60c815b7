examples:
  first_fuse:
    title: One Fuse, Start to Finish
    text: A single complication, from the roll that lights it to the price that it exacts.
    character: sera
    start: {pressure: 2, exposure: 1, instability: 1, prep: 0}
    steps:
      - move: fracture_the_vein
        with: {themes: [extraction, external]}
        says: {score: 5, ch1: 1, ch2: 10, s1: +4, s2: -5, hit: weak, win: 4, loss: 5}
        adds:
          queue: [{theme: external, severity: 3, fuse: 2, origin: 10}]
        story: >
          The rock gives way like old bread, and Sera has her ore. But a cut that size shows on
          every scope in the belt. She has won the small contest and lost the large one: somebody
          with lawyers is on the way.

      - move: shape_stakeholders
        with: {theme: external}
        says:
          hit: strong
          prep: {external: 2}
          exposure: 0
          queue: [{fuse: 1}]
        story: >
          She could cut again. Instead she spends the shift on the radio, calling in a favor
          from a clerk who can misfile a sighting.

      - move: forecast_risk
        with: {theme: external}
        says:
          hit: weak
          prep: {external: 3}
          queue: [{fuse: 0}]
        story: >
          With one action left, she reads the salvage code until her eyes hurt, and finds half
          of a loophole.

      - run: start_of_turn
        with: {stat: nerve, prep_spent: 3, tier: major, consequence: hostile_clause}
        dice: {action_die: 4}
        says:
          dampen_roll.stat: 2
          dampen_roll.severity: 3
          score: 9
          cha: 7
          chb: 10
          hit: weak
          remaining: 2
        adds:
          tags: [{kind: hostile_clause}]
        story: >
          The company's agent has come for the whole hold. Sera lays out everything that she has
          prepared, and does not blink. She keeps the ore, and signs away the right to sell it
          to anyone else.

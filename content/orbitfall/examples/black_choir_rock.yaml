examples:
  black_choir_rock:
    title: The Black Choir Rock
    text: >
      No freight has moved through Hymn Belt-9 in years. Sera Kade takes the *Pilgrim Finch* in
      anyway, on a rumor of osmium and of a relay core that some order of monks once buried
      there. Juno, her engineer, does not like it. Ilex Vorn, her broker, likes it very much.
    character: sera
    start: {pressure: 2, exposure: 2, instability: 1, cargo: 0, quality: 1, momentum: +2, prep: 0}
    steps:
      - move: scan_the_body
        with: {themes: [extraction, void], cost: instability}
        says:
          score: 7
          ch1: 5
          ch2: 8
          s1: +2
          s2: -1
          hit: weak
          loss: 1
          win: 2
          leverage: 1
          instability: 2
          queue: [{fuse: 1}]
        adds:
          queue: [{theme: void, severity: 1, fuse: 1, origin: 8}]
        story: >
          The seam is there, as fat as promised. So is something else: each ping comes back as
          a chord. Juno blames the antenna, and turns the speaker down.

      - move: forecast_risk
        with: {theme: void, detail: A storm of shards in a turning tunnel}
        says:
          hit: strong
          prep: {void: 2}
          queue: [{fuse: 0}]
        story: >
          Sera plots the wrecks of earlier rigs, and they all lie along one curve. Her way in is
          a tunnel that spins, and it is full of loose metal.

      - run: start_of_turn
        with: {prep_spent: 2}
        says: {score: 9, cha: 5, chb: 8, hit: strong, dampen_roll.severity: 1, remaining: 0, queue: []}
        story: >
          The shards come round on schedule. She counts the gap, taps the thrusters once, and
          the storm goes by on both sides.

      - move: fracture_the_vein
        with: {themes: [extraction, external], gain: cargo}
        says:
          score: 5
          ch1: 1
          ch2: 10
          s1: +4
          s2: -5
          hit: weak
          cargo: 2
          instability: 3
          queue: [{fuse: 2}]
        adds:
          queue: [{theme: external, severity: 3, fuse: 2, origin: 10}]
        story: >
          The osmium comes away in clean plates. Under the last one lies a company beacon, which
          wakes, looks at her, and files a dispute.

      - move: shape_stakeholders
        with: {theme: external}
        says:
          hit: strong
          prep: {external: 2}
          exposure: 1
          queue: [{fuse: 1}]
        story: >
          She offers Ilex a bigger cut of the next job. Within the hour there is a paper that
          says she might have been somewhere else.

      - move: forecast_risk
        with: {theme: external}
        says:
          hit: weak
          prep: {external: 3}
          queue: [{fuse: 0}]
        story: >
          Three new lights, braking hard: the cutter *Canticle Needle* and a pair of drones
          built for counting crates. Sera works out what they will ask to see first.

      - run: start_of_turn
        with:
          prep_spent: 3
          tier: major
          consequence: hostile_clause
          detail: Payment in escrow and a fixed inspection route
        says: {score: 9, cha: 7, chb: 10, hit: weak, dampen_roll.severity: 3, remaining: 2}
        adds:
          tags: [{kind: hostile_clause}]
        story: >
          The paper holds, just. They leave her the ore. In return her money goes into escrow,
          and she will fly home down a corridor that they can watch from end to end.

      - move: ride_the_transfer_window
        with: {themes: [external, systems], cost: exposure}
        says:
          score: 4
          ch1: 6
          ch2: 2
          s1: -2
          s2: +2
          hit: weak
          delivered: true
          exposure: 2
          queue: [{fuse: 1}]
        adds:
          queue: [{theme: external, severity: 1, fuse: 1, origin: 6}]
        story: >
          The *Finch* makes her burn without a rattle. The *Needle* follows at a polite distance,
          writing down everything.

      - move: shape_stakeholders
        with: {theme: external, cost: exposure}
        says:
          hit: weak
          prep: {external: 1}
          exposure: 3
          queue: [{fuse: 0}]
        story: >
          There is a warrant out, and there is gossip, and Ilex has time to bury only one of
          them. By morning the warrant is gone, and every dock knows her name.

      - run: start_of_turn
        with: {prep_spent: 1, consequence: rival_gains}
        says:
          score: 5
          cha: 5
          chb: 6
          hit: miss
          remaining: 1
          pressure: 3
          rival_clock: 1
          cargo: 2
        story: >
          A machine that nobody thought to bribe posts a bounty on her hull. The captain of the
          *Needle* reads it with interest.

      - move: close_the_contract
        with: {themes: [external, human]}
        says:
          score: 8
          ch1: 7
          ch2: 5
          hit: strong
          sold: 2
          paid: 100
          pressure: 3
          exposure: 3
          instability: 3
          leverage: 1
          rival_clock: 1
          prep: 0
          queue: []
          tags: [{kind: hostile_clause}]
        story: >
          The buyer pays every credit. It is enough for fuel and air, with a hunter astern and
          the clause still in force. That night Sera plays back the first scan, slowed down. The
          chord is made of voices, and one of them knows who she is.

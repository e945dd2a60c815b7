labels:
  main: Main moves
  preparation: Prep moves
  upkeep: Between actions
  sold: Loads sold
  paid: Percent paid

moves:
  scan_the_body:
    title: Scan the Body
    group: main
    text: When you sweep a rock for what it is hiding, roll with Survey.
    available: not hindered(scan_the_body)
    roll: themed_action(survey)
    outcomes:
      strong:
        added: true
        do: |
          leverage += 1
          reserve += 2
      weak:
        do: leverage += 1
        name: cost
        choose:
          instability: instability += 1
          exposure: {do: exposure += 1, added: true}
      miss: {do: instability += 1, added: true}

  fracture_the_vein:
    title: Fracture the Vein
    group: main
    text: When you cut into the rock to get ore out, roll with Breach. A lockout forbids it.
    available: not lockout and not hindered(fracture_the_vein)
    roll: themed_action(breach)
    outcomes:
      strong:
        added: true
        do: |
          cargo += 2
          quality += 1
      weak:
        do: instability += 1
        name: gain
        choose:
          cargo: cargo += 2
          quality:
            added: true
            do: |
              cargo += 1
              quality += 1
      miss:
        added: true
        do: |
          instability += 1
          reserve -= 1

  ride_the_transfer_window:
    title: Ride the Transfer Window
    group: main
    text: >
      When you burn for a buyer with ore in the hold, turn your travel risk into a snag on Haul,
      and roll with Haul.
    available: cargo > 0 and not hindered(ride_the_transfer_window)
    do: |
      snag[haul] += travel_risk
      travel_risk = 0
    roll: themed_action(haul)
    outcomes:
      strong:
        added: true
        numbers: {boost: 1}
        text: You deliver, and ahead of time. {{ signed(boost) }} Momentum.
        do: |
          delivered = true
          momentum += boost
      weak:
        text: You deliver.
        do: delivered = true
        name: cost
        choose:
          exposure: exposure += 1
          cargo: {do: cargo -= 1, added: true}
      miss:
        added: true
        numbers: {damage: 1}
        text: The window closes without you. {{ signed(damage) }} Repair cost.
        do: repair_cost += damage

  close_the_contract:
    title: Close the Contract
    group: main
    text: When you have delivered and sit down to settle the price, roll with Nerve.
    available: delivered and cargo > 0 and not hindered(close_the_contract)
    roll: themed_action(nerve)
    outcomes:
      strong:
        text: The sale closes at full value.
        do: sell(full_value)
      weak:
        added: true
        numbers: {share: 75}
        text: The sale closes at {{ share }}% of its value.
        do: sell(share)
      miss:
        added: true
        numbers: {gain: 1}
        text: The buyer walks, and you keep the ore. {{ signed(gain) }} Rival clock.
        do: rival_clock += gain

  forecast_risk:
    title: Forecast Risk
    group: preparation
    text: When you study what could go wrong, choose any theme and roll with Survey or Nerve.
    available: not hindered(forecast_risk)
    takes: {stat: [survey, nerve], theme: themes}
    roll: prep_action
    outcomes:
      strong:
        - prep[theme] += 2
        - text: >
            Reveal the family of one complication. If none is hidden, add a detail to one instead.
          do: |
            unknown = [
              item for item in queue
              if not item.revealed and item.fuse > item.visibility.family_shows_at_fuse]
            if queue:
              studied = choose(unknown if unknown else queue, "Which complication do you study?")
              studied.revealed = true
              studied.detail = ask("What do you see coming?", default=studied.detail)
      weak: prep[theme] += 1
      miss: pressure += 1

  harden_operations:
    title: Harden Operations
    group: preparation
    text: >
      When you shore up the dig or the ship, choose Extraction or Systems and roll with Process
      or Breach.
    available: not hindered(harden_operations)
    takes: {stat: [process, breach], theme: [extraction, systems]}
    roll: prep_action
    outcomes:
      strong: |
        prep[theme] += 2
        instability -= 1
      weak: prep[theme] += 1
      miss: instability += 1

  shape_stakeholders:
    title: Shape Stakeholders
    group: preparation
    text: >
      When you work on the people who could ruin you, choose External or Human and roll with
      Nerve or Haul.
    available: not hindered(shape_stakeholders)
    takes: {stat: [nerve, haul], theme: [external, human]}
    roll: prep_action
    outcomes:
      strong: |
        prep[theme] += 2
        exposure -= 1
      weak:
        do: prep[theme] += 1
        name: cost
        choose:
          exposure: exposure += 1
          momentum: momentum -= 1
      miss: exposure += 1

  gain_an_asset:
    title: Gain an Asset
    group: upkeep
    free: true
    added: true
    text: When the story hands you gear or a crewmate, name it and say which stat it helps.
    takes: {called: text, stat: stats, bonus: 1-3}
    do: add(kit, name=called, stat=stat, bonus=bonus)

  make_repairs:
    title: Make Repairs
    group: upkeep
    free: true
    added: true
    text: When you have the time and the parts, bring your assets online and clear your repair cost.
    available: repair_cost > 0 or any(not asset.online for asset in kit)
    do: |
      for asset in kit:
        asset.online = true
      repair_cost = 0

  settle_a_tag:
    title: Settle a Tag
    group: upkeep
    free: true
    added: true
    text: When you have paid the debt, mended the rift or played the scene, strike out its tag.
    available: len(tags) > 0
    takes: {tag: tags}
    do: remove(tag)

  look_outside:
    title: Look Outside
    group: upkeep
    free: true
    added: true
    text: When a scene needs color, roll the Orbit die.
    gives: {sight: text}
    do: sight = roll(orbit_die)

numbers:
  full_value: 100

procedures:
  sell:
    title: Make a sale
    added: true
    takes: {share: {range: 0-100, title: Share of the value}}
    gives: {sold: 0+, paid: 0-100}
    numbers: {load_price: 100}
    steps:
      - text: Take any haircut off the share of the value that the buyer pays, and clear it.
        do: paid, haircut = max(0, share - haircut), 0
      - text: >
          Hand over all your Cargo. At full value, each load brings {{ load_price }} Credits.
        do: |
          sold, cargo, delivered = cargo, 0, false
          credits += sold * load_price * paid // full_value

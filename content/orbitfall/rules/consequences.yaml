tables:
  consequences:
    columns: [Consequence, Theme, Tier]
    rows:
      spilled_ore: {theme: extraction, tier: minor, do: cargo -= 1}
      tremor: {theme: extraction, tier: minor, do: instability += 1}
      tainted_seam: {theme: extraction, tier: minor, do: quality -= 1}
      blunted_tools:
        theme: extraction
        tier: minor
        numbers: {amount: 1}
        text: Your next Breach roll is at {{ -amount }}.
        do: snag[breach] += amount
      lost_load: {theme: extraction, tier: major, do: cargo -= 2}
      cave_in: {theme: extraction, tier: major, do: instability += 2}
      wrecked_rig:
        theme: extraction
        tier: major
        text: A Breach asset is offline until you repair it.
        do: knock_out(only_breach=true)
      barren_cut: {theme: extraction, tier: major, do: reserve -= 1}

      noticed: {theme: external, tier: minor, do: exposure += 1}
      favor_owed:
        theme: external
        tier: minor
        text: Take an obligation tag.
        do: add(tags, kind=obligation, detail=ask("What do you owe, and to whom?"))
      price_haircut:
        theme: external
        tier: minor
        numbers: {percent: 10}
        text: Your next sale pays {{ percent }}% less.
        do: haircut += percent
      rival_gains: {theme: external, tier: minor, do: rival_clock += 1}
      flagged: {theme: external, tier: major, do: exposure += 2}
      hostile_clause:
        theme: external
        tier: major
        text: A hostile clause is forced into your contract. Take it as a tag.
        do: add(tags, kind=hostile_clause, detail=ask("What does the clause demand?"))
      interdiction:
        theme: external
        tier: major
        text: Someone stops your ship. Play the scene now.
        do: add(tags, kind=scene, detail="Interdiction")
      out_of_favor: {theme: external, tier: major, do: faction_favor -= 1}

      short_tempers: {theme: human, tier: minor, do: crew_tension += 1}
      second_thoughts: {theme: human, tier: minor, do: momentum -= 1}
      sleepless_watch: {theme: human, tier: minor, do: pressure += 1}
      handoff_delay:
        theme: human
        tier: minor
        text: Pick one action. You cannot take it next turn.
        do: add(hindrances, target=choose(actions, "Which action do you lose?", name=lost_action))
      crew_split:
        theme: human
        tier: major
        text: The crew divides, or refuses an order. Play the scene.
        do: add(tags, kind=scene, detail="The crew splits")
      panic: {theme: human, tier: major, do: pressure += 2}
      broken_bond:
        theme: human
        tier: major
        text: Name someone who no longer trusts you. Take that as a tag.
        do: add(tags, kind=broken_bond, detail=ask("With whom?"))

      alarms: {theme: systems, tier: minor, do: pressure += 1}
      sensor_blackout:
        theme: systems
        tier: minor
        numbers: {amount: 1}
        text: Your next Survey roll is at {{ -amount }}.
        do: snag[survey] += amount
      power_reroute:
        theme: systems
        tier: minor
        text: Pick one asset. You cannot use it next turn.
        do: |
          if kit:
            asset = choose(kit, "Which asset loses power?")
            add(hindrances, target=asset.name)
          else:
            repair_cost += no_asset_cost
      hull_stress: {theme: systems, tier: minor, do: repair_cost += 1}
      breakdown:
        theme: systems
        tier: major
        text: An asset is offline until you repair it.
        do: knock_out(only_breach=false)
      reactor_instability: {theme: systems, tier: major, do: pressure += 2}
      emergency_burn: {theme: systems, tier: major, do: cargo -= 1}

      touched: {theme: void, tier: minor, do: legacy += 1}
      route_drift: {theme: void, tier: minor, do: travel_risk += 1}
      strange_echo:
        theme: void
        tier: minor
        numbers: {amount: 1}
        text: The next complication that you queue gains {{ signed(amount) }} severity.
        do: echo += amount
      temporal_delay:
        theme: void
        tier: minor
        text: One waiting complication does not tick this turn.
        do: |
          waiting = [other for other in queue if other.fuse > 0 and not other.fresh]
          if waiting:
            delayed = choose(waiting, "Which complication is delayed?")
            delayed.fresh = true
      incursion:
        theme: void
        tier: major
        text: An anomaly breaks in. Play the scene now.
        do: add(tags, kind=scene, detail="Anomaly incursion")
      marked:
        theme: void
        tier: major
        do: |
          legacy += 1
          instability += 1
      locked_out:
        theme: void
        tier: major
        text: You cannot extract again until you have made a prep move.
        do: lockout = true

numbers:
  no_asset_cost: 1

procedures:
  knock_out:
    takes: {only_breach: flag}
    do: |
      working = [gear for gear in kit if gear.online and (gear.stat == breach or not only_breach)]
      if working:
        asset = choose(working, "Which asset goes offline?")
        asset.online = false
      else:
        repair_cost += no_asset_cost

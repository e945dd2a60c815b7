labels:
  earned: Credits earned
  under_strain: Ends with a Pressure penalty

numbers:
  full_hold: 4
  enough_prep: 2

procedures:
  looks_severe:
    takes: {item: queue}
    gives: {severe: flag}
    do: severe = item.visibility == faint or item.severity >= max(budget.key)

policies:
  never_prep:
    title: Never prep
    character: sera
    turns: 20
    moves:
      - close_the_contract
      - {move: ride_the_transfer_window, if: cargo >= full_hold and not delivered}
      - fracture_the_vein
      # Only a lockout brings her this far.
      - forecast_risk
      - harden_operations
    report: &measures
      earned: credits
      trouble: exposure + instability + rival_clock + crew_tension + repair_cost + len(tags)
      hostile_clauses: len([tag for tag in tags if tag.kind == hostile_clause])
      under_strain: penalty[pressure] < 0

  prep_for_the_worst:
    title: Prep for the worst
    character: sera
    turns: 20
    moves:
      - move: forecast_risk
        if: >
          any(item.fuse > 0 and prep[item.theme] < enough_prep and looks_severe(item)
          for item in queue)
      - close_the_contract
      - {move: ride_the_transfer_window, if: cargo >= full_hold and not delivered}
      - fracture_the_vein
      - forecast_risk
      - harden_operations
    choose:
      forecast_risk.theme: >
        ([item.theme for item in queue if item.fuse > 0 and looks_severe(item)] + [extraction])[0]
    report: *measures

  prep_when_warned:
    title: Prep when warned
    character: sera
    turns: 20
    moves:
      - move: forecast_risk
        if: any(item.fuse > 0 and prep[item.theme] < enough_prep for item in queue)
      - close_the_contract
      - {move: ride_the_transfer_window, if: cargo >= full_hold and not delivered}
      - fracture_the_vein
      - forecast_risk
      - harden_operations
    choose:
      forecast_risk.theme: >
        ([item.theme for item in queue if item.fuse > 0 and prep[item.theme] < enough_prep]
        + [extraction])[0]
    report: *measures

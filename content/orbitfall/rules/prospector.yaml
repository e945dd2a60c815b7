sets:
  stats: [survey, breach, process, haul, nerve]
  actions:
    - scan_the_body
    - fracture_the_vein
    - ride_the_transfer_window
    - close_the_contract
    - forecast_risk
    - harden_operations
    - shape_stakeholders

tracks:
  name: {of: text}
  ship: {of: text}
  rating:
    title: Stats
    per: stats
    start: 1
    min: 1
    max: 3
    signed: true

  momentum:
    start: 2
    signed: true
    text: Whether events are running your way.
  pressure:
    start: 1
    min: 0
    max: 10
    text: The strain on you and your crew. When it runs high, every roll suffers.
  sparks:
    min: 0
    text: Flashes of luck and daring, spent to raise an action score.
  prep:
    per: themes
    min: 0
    max: 4
    text: Precautions against one theme, spent to dampen its complications.

  cargo: {min: 0, text: Loads of ore in the hold.}
  quality: {min: 0, text: How rich the ore is.}
  reserve: {min: 0, text: Ore that you know is still in the rock.}
  credits: {min: 0, added: true, text: What your sales have brought in.}
  leverage: {min: 0, text: What you know that others would pay for.}
  faction_favor: {min: 0, text: Goodwill among those who run the belt.}
  exposure: {min: 0, text: How much attention you have drawn.}
  instability: {min: 0, text: How close the dig is to coming apart.}
  rival_clock: {min: 0, text: How near your rivals are to making their play.}
  crew_tension: {min: 0, text: The grudges that are building on board.}
  repair_cost: {min: 0, text: The bill that waits at the next dock.}
  legacy: {min: 0, text: The mark that the void has left on you.}

  snag:
    per: stats
    min: 0
    text: A penalty that waits for your next roll with one stat.
  travel_risk: {min: 0, text: Drift in your route. It becomes a snag on your next transfer.}
  haircut: {min: 0, max: 100, text: The percentage that comes off your next sale.}
  echo: {min: 0, text: Extra severity for the next complication that you queue.}
  lockout: {of: flag, text: "While it lasts, you cannot extract. Any prep move ends it."}
  delivered: {of: flag, added: true, text: The cargo has reached a buyer.}

lists:
  kit:
    title: Assets
    text: Gear and crew that help with one stat, for as long as they are online.
    fields:
      name: text
      stat: stats
      bonus: {range: 1-3, default: 1}
      online: {of: flag, default: true}
  tags:
    text: Debts, clauses, rifts and scenes that the story still has to answer.
    fields:
      kind: [obligation, hostile_clause, broken_bond, scene]
      detail: {of: text, default: ""}
  hindrances:
    text: An action or an asset that you must do without for one turn.
    fields:
      target: text
      fresh: {of: flag, default: true, quiet: true}

setup: make_a_prospector

procedures:
  make_a_prospector:
    numbers: {best: 3, good: 2, fair: 1}
    steps:
      - text: Name your prospector and their ship.
        do: |
          name = ask("What is your prospector called?")
          ship = ask("What is the ship called?")
      - text: >
          Share out {{ signed(best) }}, {{ signed(good) }}, {{ signed(good) }}, {{ signed(fair) }}
          and {{ signed(fair) }} among Survey, Breach, Process, Haul and Nerve.
        do: |
          unrated = stats
          for value in [best, good, good, fair, fair]:
            stat = choose(unrated, text("Which stat is +", value, "?"))
            rating[stat] = value
            unrated = [other for other in unrated if other != stat]
      - text: >
          Start with Momentum {{ signed(momentum.start) }}, Pressure {{ pressure.start }},
          {{ sparks.start }} Sparks and {{ prep.start }} Prep on each theme.

characters:
  sera:
    title: Sera Kade
    added: true
    text: >
      Sera flies the tug *Pilgrim Finch* and plays both examples in this book. Only her Nerve
      comes from the original.
    has:
      name: Sera Kade
      ship: Pilgrim Finch
      rating: {survey: 3, breach: 2, process: 1, haul: 1, nerve: 2}
      reserve: 3
      faction_favor: 1
      kit:
        - {name: Plasma cutter, stat: breach, bonus: 1}

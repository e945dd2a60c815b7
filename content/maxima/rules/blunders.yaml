when: edition == blunders

labels:
  clean: {text: Clean, tone: good}
  skipped: {text: Skipped, tone: good}
  harmless: {text: Harmless, tone: neutral}
  mundane: {text: Mundane, tone: mixed}
  cosmic: {text: Cosmic, tone: bad}
  averted: Spend willpower
  blunder_face: Blunder die

sets:
  boost_results: [clean, harmless, mundane, cosmic]
  usable_results: [clean, harmless, mundane, cosmic]

tracks:
  willpower:
    start: 3
    min: 0
    text: The watchfulness that catches a blunder before it happens. Some games call it vigil.

tables:
  blunder_kinds:
    title: Blunders
    columns: [Roll, Blunder]
    rows: {1: cosmic, 2-4: mundane, 5: harmless, 6: skipped}

  cosmic_blunders:
    added: true
    roll: d6
    columns: [Roll, How bad, Such as]
    rows:
      1: [Ruinous, "A meteorite comes through the roof, and the roof follows it."]
      2: [Deadly, "Someone in the room has been a murderer all along, and stops hiding it."]
      3: [Dangerous, "The ground, the deck or the bridge picks this moment to give way."]
      4: [Costly, "A storm or a strike closes the only road out."]
      5: [Disruptive, "The power fails, as far as the eye can see."]
      6: [Absurd, "A stranger takes you for someone else, loudly, and will not be put right."]

procedures:
  boost:
    takes:
      until: {range: 1-6, default: fair_face, title: Face hoped for}
    gives: {result: boost_results, bonus: 0-6, face: 1-6}
    numbers: {price: 1}
    steps:
      - text: Roll a {{ boost_die }}, and roll again as often as you like.
        do: |
          face, result, again = 0, clean, true
          while again:
            thrown = roll(boost_die)
            face = min(face, thrown) if lowest_die and face > 0 else max(face, thrown)
            if thrown == 1:
              averted = false
              if willpower >= price:
                averted = confirm("Spend willpower to skip the blunder?", default=true)
              if averted:
                spend(willpower, price)
              else:
                blunder = blunder_roll()
                if blunder != skipped:
                  result = blunder
            again = false
            if result == clean and thrown < faces[-1]:
              again = confirm(text("You rolled ", thrown, ". Roll again?"), default=thrown < until)
      - text: >
          After each {{ die(1) }}, either spend {{ price }} willpower to skip the blunder, or make a
          blunder roll. Decide before you roll. A blunder that is not skipped ends the boost.
      - text: >
          When you stop, the **{{ "lowest" if lowest_die else "best" }}** boost die counts, blunder
          or no. It is worth {{ "half its face, rounded down" if halved_boost else "its face" }}.
        do: bonus = boost_values[face] if halved_boost else face

  blunder_roll:
    gives: {result: [skipped, harmless, mundane, cosmic]}
    numbers: {blunder_die: d6}
    text: Roll a {{ blunder_die }} on the table of blunders. This die never adds to your score.
    do: |
      blunder_face = roll(blunder_die)
      result = blunder_kinds[blunder_face]
    by: result
    outcomes:
      skipped: {text: Nothing happens. You may go on boosting.}
      harmless: {text: "You fumble, and nothing comes of it. The boost ends."}
      mundane:
        text: You cause an everyday mishap, such as a noise or a broken tool. The boost ends.
      cosmic:
        text: >
          Bad luck strikes from outside, through no fault of yours. Roll for a cosmic blunder. That
          roll is final, and the boost ends.
        do: |
          severity = roll(cosmic_blunders)
          note("A cosmic blunder: ", severity, ".")

  wear:
    gives: {load: number}
    do: load = sum(source.level for source in sources if source.kind == injury)

  recover:
    takes: {points: 0-3}
    do: willpower += points

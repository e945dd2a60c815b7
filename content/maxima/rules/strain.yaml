when: edition == strain

labels:
  clean: {text: Clean, tone: good}
  strained: {text: Strained, tone: mixed}

sets:
  boost_results: [clean, strained]
  usable_results: [clean, strained]

tracks:
  strain:
    start: 0
    min: -3 if strain_below_zero else 0
    max: collapse_margin + top_rating + 1
    text: The toll of pain and of slips, even those that you caught in time.

procedures:
  boost:
    takes:
      until: {range: 1-6, default: fair_face, title: Face hoped for}
    gives: {result: boost_results, bonus: 0-6, face: 1-6}
    numbers: {slip: 1}
    steps:
      - text: >
          Roll a {{ boost_die }}, and roll again as often as you like. Take {{ slip }} strain for
          every {{ die(1) }}.
        do: |
          face, result, again = 0, clean, true
          while again:
            thrown = roll(boost_die)
            face = min(face, thrown) if lowest_die and face > 0 else max(face, thrown)
            if thrown == 1:
              strain += slip
              result = strained
            again = false
            if thrown < faces[-1]:
              again = confirm(text("You rolled ", thrown, ". Roll again?"), default=thrown < until)
      - text: >
          When you stop, the **{{ "lowest" if lowest_die else "best" }}** die counts. It is worth
          {{ "half its face, rounded down" if halved_boost else "its face" }}.
        do: bonus = boost_values[face] if halved_boost else face
    by: result
    outcomes:
      clean: {text: "You rolled no {{ die(1) }}, and the boost cost you nothing."}
      strained: {text: "You slipped and caught yourself. The die still counts, and the strain stays."}

  wear:
    gives: {load: number}
    do: load = strain

  tire:
    takes: {points: 0-18}
    do: strain += points

  recover:
    takes: {points: 0-3, restful: {of: flag, default: false}}
    do: |
      limit = min(strain, strain.start)
      if strain_below_zero:
        if restful and strain - points < limit:
          if confirm("Does the storyteller let strain dip below zero?", default=true, name=dip):
            limit = strain.min
      strain = max(strain - points, limit)

labels:
  ahead: {text: Ahead, tone: good}
  even: {text: Even, tone: mixed}
  behind: {text: Behind, tone: bad}
  yours: Your absolute value
  theirs: Their absolute value
  converted: Converted rating

numbers:
  least_multiplier: 2

tables:
  scales:
    title: Scales of strength
    columns: [Scale, Multiplier, Minimum]
    rows:
      baseline: [1]
      giant: {cells: [3], added: true}
      android: [8]
      starship: {cells: [500, 1000], added: true}

procedures:
  absolute_value:
    takes: {rating: -10..10, scale: scales}
    gives: {amount: number}
    marker: bullet
    steps:
      - text: Zero and anything below it are the same on every scale.
        do: amount = rating
      - text: Otherwise, multiply the rating by the scale's multiplier.
        if: rating > 0 and scales[scale].minimum == none
        do: amount = rating * scales[scale].multiplier
      - text: >
          If the scale has a minimum, the first point is worth that minimum, and each further point
          adds the multiplier.
        if: rating > 0 and scales[scale].minimum != none
        do: amount = scales[scale].minimum + (rating - 1) * scales[scale].multiplier

  convert_a_rating:
    takes:
      rating: 0-10
      own_scale: scales
      task_scale: scales
    gives: {converted: 0-10}
    steps:
      - text: Find the absolute value of your rating.
        do: amount = absolute_value(rating, own_scale)
      - text: >
          Take the highest rating on the task's scale that is worth no more than that. It cannot
          pass {{ top_rating }}.
        do: |
          beyond_first = amount - absolute_value(1, task_scale)
          converted = clamp(1 + beyond_first // scales[task_scale].multiplier, 0, top_rating)

  rating_needed:
    takes: {target: 0-10, their_scale: scales, own_scale: scales, to_beat: {of: flag, default: false}}
    gives: {needed: 0-11}
    do: |
      amount = absolute_value(target, their_scale) + to_beat
      short = amount - absolute_value(1, own_scale)
      step = scales[own_scale].multiplier
      further = (short + step - 1) // step  # rounded up
      needed = 0 if amount == 0 else clamp(1 + further, 1, top_rating + 1)

moves:
  measure_up:
    group: checks
    available: free_to_act()
    takes:
      their_rating: {range: 0-10, default: 5}
      their_scale: scales
    gives: {standing: [ahead, even, behind], yours: 0+, theirs: 0+}
    text: >
      When you pit yourself against someone or something that has a rating of its own, rate your
      performance. Then compare the absolute values of the two ratings.
    steps:
      - roll: gather_modifiers("")
        text: ""
      - do: |
          theirs = absolute_value(their_rating, their_scale)
          aim = rating_needed(their_rating, their_scale, own_scale, true)
        roll: rate
        text: ""
      - do: |
          yours = absolute_value(rating, own_scale)
          standing = behind if spoiled or yours < theirs else ahead if yours > theirs else even
    by: standing
    outcomes:
      ahead: {text: Yours is higher. You have the better of them.}
      even: {text: They are equal. Neither side gives way.}
      behind: {text: "Yours is lower, or your attempt failed outright."}

labels:
  points: Reprieve worth

numbers:
  relief: 1

procedures:
  reprieve:
    takes: {points: 1-3}
    text: Every reprieve is worth a number of points.
    marker: bullet
    steps:
      - when: edition == health
        text: >
          Regain that much health, up to {{ health.start }}. A reprieve that the storyteller marks as
          special can lift you as high as {{ signed(health.max) }}.
        do: recover(points, true)
      - when: edition == health
        text: Strike out your focus.
        do: |
          for source in [held for held in sources if held.kind == focus]:
            erase_source(source)
      - when: edition == strain
        text: Shed that much strain, down to {{ strain.start }}.
        do: recover(points, true)
      - when: edition == strain and strain_below_zero
        text: If the storyteller allows it, go on below zero, as far as {{ strain.min }}.
      - when: edition == blunders
        text: Gain that much willpower.
        do: recover(points)
      - text: If you had collapsed, you come round.
        do: collapsed = false

moves:
  change_the_scene:
    group: respite
    takes:
      new_mood: {of: moods, title: New scene, allow: new_mood != mood}
    text: When the danger rises or falls, the storyteller names the new scene.
    marker: bullet
    steps:
      - when: edition == strain and strain_below_zero
        text: First, any strain below zero returns to zero.
        do: strain = max(strain, strain.start)
      - when: not recovery_by_comforts
        text: >
          A change toward calm is a reprieve, worth {{ relief }} for each step: from hazardous to
          tense, and from tense to calm.
        do: eased = moods[mood].intricacy - moods[new_mood].intricacy
      - when: not recovery_by_comforts
        text: The storyteller may give less, or nothing, for a danger that you keep stepping into.
        if: eased > 0
        do: |
          full = eased * relief
          points = choose(between(0, full), "How much is this reprieve worth?", default=full)
          if points > 0:
            reprieve(points)
      - do: mood = new_mood

  take_heart:
    when: not recovery_by_comforts
    group: respite
    text: >
      When you succeed at something truly hard, or satisfy your vocation or your passion, the
      storyteller may grant a reprieve worth {{ relief }}.
    do: reprieve(relief)

  take_comfort:
    when: recovery_by_comforts
    group: respite
    takes:
      safe: {of: flag, default: mood == calm}
      comfortable: {of: flag, default: false}
      recreational: {of: flag, default: false}
    text: >
      When you settle down after a hardship that mattered, ask whether your situation is **safe**,
      whether it is **comfortable**, and whether it is **recreational**. Take a reprieve worth
      {{ relief }} for each yes.
    do: |
      points = (safe + comfortable + recreational) * relief
      if points > 0:
        reprieve(points)

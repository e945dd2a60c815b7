labels:
  taken: Damage taken

numbers:
  collapse_margin: 7
  grave_injury: 5
  damaged_score: 3

tracks:
  collapsed:
    of: flag
    text: While it lasts you can make no checks, though you still resist. A reprieve ends it.

procedures:
  resist:
    title: Resistance
    takes: {damage: 0-10, resistance: 0-10}
    gives: {taken: 0-10}
    numbers: {least_damage: 1}
    text: Resist once, as the damage arrives. You cannot boost.
    steps:
      - text: For each point by which your resistance exceeds the damage, take one point less.
        do: taken = damage - max(0, resistance - damage)
      - text: If there was any damage at all, take at least {{ least_damage }}.
        do: taken = max(least_damage, taken) if damage > 0 else 0
      - when: ten_is_immunity
        text: >
          A resistance of {{ top_rating }} stops all of it, unless the storyteller finds that
          implausible.
        if: resistance == top_rating and damage > 0
        do: |
          if confirm("Is immunity plausible here?", default=true, name=plausible):
            taken = 0

  impair:
    takes: {owner: text}
    do: |
      penalty = choose(between(0, top_rating), "How large a penalty does it give?", default=0)
      if penalty > 0:
        write_modifier(owner, name_trait("What does it hamper?"), -penalty)

moves:
  take_damage:
    group: harm
    takes: {damage: {range: 1-10, default: 3}}
    gives: {taken: 0-10}
    text: When something hurts you, the storyteller says how much damage it does.
    steps:
      - text: If you have an immunity that covers it, stop here.
        do: |
          taken, immune = 0, false
          if any(source.kind == immunity for source in sources):
            immune = confirm("Does one of your immunities cover this?")
      - text: >
          Add up the modifiers that protect you. This is your resistance, on the baseline scale and
          at most {{ top_rating }}. Resist the damage.
        if: not immune
        do: |
          base, own_scale = add_up("What do you resist with?", "Toughness")
          resistance = clamp(base, 0, top_rating)
          if own_scale != baseline:
            resistance = convert_a_rating(resistance, own_scale, baseline)
          taken = resist(damage, resistance)
      - text: >
          Write the injury as a source. Its level is the damage that you took. The storyteller may
          put a modifier under it for whatever it hampers.
        if: taken > 0
        do: |
          wound = unused_name(ask("What is the injury?", default="Wound", name=wound))
          write_source(wound, injury, taken)
          impair(wound)
      - when: edition != blunders
        text: >
          The storyteller says how much it hurts, usually as much as its level.
          {{ "Lose that much health" if edition == "health" else "Take that much strain" }}.
        if: taken > 0
        do: |
          pain = choose(between(0, top_rating), "How much pain?", default=taken)
          tire(pain)
      - if: taken > grave_injury and wear() > collapse_margin
        do: note("A grave injury. The storyteller may call for a collapse check.")

  shake_it_off:
    title: Get rid of it
    group: harm
    added: true
    available: free_to_act() and any(source.level > 0 for source in sources)
    takes:
      source: {of: sources, allow: source.level > 0}
    gives: {outcome: [passed, failed], rating: 0-10}
    text: >
      When you treat an injury, lift a curse or otherwise work free of a source, make a check. The
      difficulty is its level, with intricacy if that applies.
    steps:
      - roll: attempt(source.level + intricacy(), false, "Medicine")
        text: ""
    by: outcome
    outcomes:
      passed:
        text: Strike out the source with all its modifiers.
        do: erase_source(source)
      failed: {text: It stays.}

  collapse_check:
    group: harm
    available: not collapsed and wear() > collapse_margin
    gives: {outcome: [passed, failed], rating: 0-10, difficulty: 1+}
    steps:
      - when: edition == health
        text: >
          When your health is {{ signed(-collapse_margin - 1) }} or worse, the storyteller may call
          for this check. The difficulty is how far your health lies below
          {{ signed(-collapse_margin) }}.
      - when: edition == strain
        text: >
          When your strain is {{ collapse_margin + 1 }} or more, the storyteller may call for this
          check. The difficulty is your strain less {{ collapse_margin }}.
      - when: edition == blunders
        text: >
          When the levels of your injuries come to {{ collapse_margin + 1 }} or more, the storyteller
          may call for this check. The difficulty is that total less {{ collapse_margin }}.
      - text: Rate your effort to keep going. You may boost.
        do: |
          difficulty = wear() - collapse_margin
          require(difficulty > 0, "You are not worn down enough to collapse.")
        roll: attempt(min(difficulty, top_rating + 1), false, "Toughness")
    by: outcome
    outcomes:
      passed:
        - text: You stay on your feet.
        - when: edition == health and collapse_heals > 0
          text: Regain {{ collapse_heals }} health.
          do: recover(collapse_heals)
        - when: edition == strain and collapse_heals > 0
          text: Shed {{ collapse_heals }} strain.
          do: recover(collapse_heals)
      failed:
        text: You collapse, and can make no checks until a reprieve.
        do: collapsed = true

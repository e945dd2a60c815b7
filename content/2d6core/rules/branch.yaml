labels:
  rolled: Roll them
  imported: Import them
  skill_die: SKILL die
  coherence_dice: COHERENCE dice
  entropy_die: ENTROPY die

sets:
  ways_to_stats: [rolled, imported]

numbers:
  skill_die: d6
  skill_base: 6
  coherence_dice: 2d6
  coherence_base: 12
  entropy_die: d6
  entropy_base: 6

tracks:
  name: {of: text}
  skill:
    title: SKILL
    start: skill_base + skill_die.min
    min: skill_base + skill_die.min
    max: skill_base + skill_die.max
    text: How sharp and how quick you are. You add it to every Attack.
  max_coherence:
    title: Starting COHERENCE
    quiet: true
    start: coherence_base + coherence_dice.min
    min: coherence_base + coherence_dice.min
    max: coherence_base + coherence_dice.max
  coherence:
    title: COHERENCE
    start: max_coherence.start
    min: 0
    max: max_coherence
    text: What holds you together. When none is left, you collapse.
  max_entropy:
    title: Starting ENTROPY
    quiet: true
    start: entropy_base + entropy_die.min
    min: entropy_base + entropy_die.min
    max: entropy_base + entropy_die.max
  entropy:
    title: ENTROPY
    start: max_entropy.start
    min: 0
    max: max_entropy
    text: The luck that you have left. Every test wears it down, and most tricks do.

setup: make_a_branch

procedures:
  make_a_branch:
    title: Make a Branch
    steps:
      - text: Give your branch a name.
        do: name = ask("What is your branch called?")
      - text: Roll your stats, or import them.
        do: find_stats()
      - text: Say where your /home/ is, now or before you first roll in a virch.

  find_stats:
    do: |
      stats = choose(ways_to_stats, "Do you roll your stats, or import them?")
      if stats == rolled:
        roll_stats()
      else:
        import_stats()

  roll_stats:
    title: Roll Your Stats
    steps:
      - text: Roll a {{ skill_die }} and add {{ skill_base }}. This is your **SKILL**.
        do: skill = roll(skill_die) + skill_base
      - text: Roll {{ coherence_dice }} and add {{ coherence_base }}. This is your **COHERENCE**.
        do: |
          max_coherence = roll(coherence_dice) + coherence_base
          coherence = max_coherence
      - text: Roll a {{ entropy_die }} and add {{ entropy_base }}. This is your **ENTROPY**.
        do: |
          max_entropy = roll(entropy_die) + entropy_base
          entropy = max_entropy

  import_stats:
    title: Import Your Stats
    text: >
      Copy SKILL, starting COHERENCE and starting ENTROPY from an earlier session or from another
      game. Each must be a value that the dice could have given you.
    do: |
      skill = choose(between(skill.min, skill.max), "What is your SKILL?", default=skill)
      max_coherence = choose(
        between(max_coherence.min, max_coherence.max), "What is your starting COHERENCE?",
        default=max_coherence)
      max_entropy = choose(
        between(max_entropy.min, max_entropy.max), "What is your starting ENTROPY?",
        default=max_entropy)
      coherence, entropy = max_coherence, max_entropy

characters:
  moth:
    title: Moth
    added: true
    text: >
      Moth looks after a library that was simulated, abandoned and never switched off. She plays
      the examples in this book.
    has:
      name: Moth
      home: the reading room, with the kettle on
      skill: 10
      coherence: 19
      entropy: 9

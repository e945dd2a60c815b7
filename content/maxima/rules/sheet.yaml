labels:
  own_scale: Your scale
  task_scale: Scale of the task

numbers:
  other_trait: '"Something else"'

tracks:
  name: {of: text}

tables:
  source_kinds:
    title: Kinds of source
    added: true
    columns: [Kind, Permanent, Such as]
    rows:
      innate: [true, "Your own body and mind"]
      race: [true, "What sets your people apart from the baseline"]
      profession: [true, "A trade, with its training and its blind spot"]
      immunity: [true, "Fireproof skin, or lungs that need no air"]
      gear: [false, "A crowbar, a padded coat, a borrowed horse"]
      status: [false, "Drunk, soaked, or a bullet that is still in the wound"]
      injury: [false, "A burn or a broken wrist"]
      curse: [false, "A hex, a haunting, a virus in your firmware"]
      focus:
        when: edition == health
        cells: [false, "Your whole attention, given to one thing"]

  races:
    title: Sample races
    added: true
    columns: [Race, Better at, Scale, Worse at]
    rows:
      human: []
      android: [Strength, android, Empathy]
      giant: [Strength, giant, Agility]

  professions:
    title: Sample professions
    added: true
    columns: [Profession, Better at, Worse at]
    rows:
      medic: [Medicine, Strength]
      mechanic: [Repair, Empathy]
      porter: [Strength, Agility]
      scout: [Agility, Toughness]
      envoy: [Empathy, Repair]

lists:
  sources:
    fields:
      name: {of: text, text: No two of your sources share a name.}
      kind: {of: source_kinds, text: What sort of thing it is.}
      level:
        range: 0-10
        default: 0
        text: How hard it is to get rid of. Levels are never scaled.
  modifiers:
    fields:
      name: {of: text, text: What it bears on. The name is unique within its source.}
      source: {of: text, text: The source that it belongs to.}
      value: {range: -10..10, text: What it adds to a check. Zero is neutral.}
      scale: {of: scales, default: baseline, text: The scale that it lifts a check into.}

setup: make_a_character

procedures:
  make_a_character:
    numbers:
      first_traits: '["Strength", "Agility", "Toughness", "Wits", "Empathy"]'
      ordinary: 3
      boon: 1
      flaw: -1
    steps:
      - text: Choose a name.
        do: name = ask("What is your character called?")
      - added: true
        text: >
          Write a source called Self, with these modifiers: {{ first_traits }}.
          Agree their values with the storyteller: {{ signed(ordinary) }} is ordinary, and
          {{ signed(top_rating) }} is the most that the game tracks.
        do: |
          write_source("Self", innate)
          for trait in first_traits:
            value = choose(between(0, top_rating), text("Your ", trait, "?"), default=ordinary)
            write_modifier("Self", trait, value)
      - text: >
          Choose a race. Unless it is the baseline race, write it as a source with two modifiers:
          {{ signed(boon) }} to what it does better, on its own scale, and {{ signed(flaw) }} to
          what it does worse.
        do: |
          people = choose(races, "Which race?")
          if races[people].better_at != none:
            write_source(text(people), race)
            write_modifier(text(people), races[people].better_at, boon, races[people].scale)
            write_modifier(text(people), races[people].worse_at, flaw)
      - text: >
          Choose a profession, and write it as a source with a {{ signed(boon) }} and a
          {{ signed(flaw) }} of its own.
        do: |
          trade = choose(professions, "Which profession?")
          write_source(text(trade), profession)
          write_modifier(text(trade), professions[trade].better_at, boon)
          write_modifier(text(trade), professions[trade].worse_at, flaw)
      - when: edition == health
        text: Your health starts at {{ health.start }}.
      - when: edition == strain
        text: Your strain starts at {{ strain.start }}.
      - when: edition == blunders
        added: true
        text: Your willpower starts at {{ willpower.start }}.

  write_source:
    takes: {called: text, kind: source_kinds, level: {range: 0-10, default: 0}}
    do: |
      require(
        not any(source.name == called for source in sources),
        "You already have a source of that name.")
      add(sources, name=called, kind=kind, level=level)

  unused_name:
    takes: {wanted: text}
    gives: {called: text}
    do: |
      called, copies = wanted, 1
      while any(source.name == called for source in sources):
        copies += 1
        called = text(wanted, " ", copies)

  write_modifier:
    takes: {owner: text, trait: text, value: -10..10, scale: {of: scales, default: baseline}}
    do: |
      taken = any(line.source == owner and line.name == trait for line in modifiers)
      require(not taken, "That source already has a modifier of that name.")
      add(modifiers, name=trait, source=owner, value=value, scale=scale)

  erase_source:
    takes: {source: sources}
    do: |
      for modifier in [line for line in modifiers if line.source == source.name]:
        remove(modifier)
      remove(source)

  pick_trait:
    takes: {question: text, usual: text}
    gives: {trait: text}
    do: |
      traits = []
      for modifier in modifiers:
        if modifier.name not in traits:
          traits = traits + [modifier.name]
      trait = choose(traits + [other_trait], question, default=usual)

  name_trait:
    takes: {question: text}
    gives: {trait: text}
    do: |
      trait = pick_trait(question, "")
      if trait == other_trait:
        trait = ask("What is the modifier called?", default="Luck", name=new_trait)

moves:
  gain_a_source:
    group: sheet
    takes:
      called: {of: text, title: Name, default: Something new}
      kind: {of: [gear, status, curse, immunity, innate, race, profession]}
      level: {range: 0-10, default: 0}
    text: >
      When something attaches to you all at once, or could leave you as suddenly, write it as a
      source. Give it a level if it would take an effort to be rid of. It needs no modifiers.
    do: write_source(unused_name(called), kind, level)

  add_a_modifier:
    group: sheet
    available: len(sources) > 0
    takes:
      source: sources
      value: {range: -10..10, default: 1}
    text: >
      When a source makes you better or worse at something, write a modifier under it. If the source
      already has one of that name, the new value replaces the old. A modifier above zero may name
      a scale.
    do: |
      trait = name_trait("What does it bear on?")
      scale = baseline
      for old in [line for line in modifiers if line.source == source.name and line.name == trait]:
        scale = old.scale
        remove(old)
      scale = choose(scales, "On which scale?", default=scale) if value > 0 else baseline
      write_modifier(source.name, trait, value, scale)

  drop_a_source:
    group: sheet
    available: any(source.level == 0 for source in sources)
    takes:
      source: {of: sources, allow: source.level == 0, default: "sources[-1]"}
    text: When you part with a source that has no level, strike it out with all its modifiers.
    do: erase_source(source)

  find_your_balance:
    title: Find your Balance
    group: sheet
    added: true
    gives: {balance: number}
    text: >
      To compare two characters, add up the modifiers of each one's permanent sources, as they are
      written and whatever their scale. The sum is that character's **Balance**.
    do: |
      lasting = [source.name for source in sources if source_kinds[source.kind].permanent]
      balance = sum(line.value for line in modifiers if line.source in lasting)

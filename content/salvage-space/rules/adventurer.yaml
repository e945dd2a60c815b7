labels:
  grand_master: Grand Master

tables:
  attributes:
    columns: [Attribute, You call on it to]
    rows:
      strength: Lift, haul and force things open
      endurance: Keep going through cold, thin air and long shifts
      agility: Move your whole body with control
      dexterity: Aim, and do fine work with your hands
      speed: Cover ground
      appearance: Make a first impression
      intelligence: Reason and remember
      will: Hold your nerve
      awareness: Notice what is there
      ingenuity: Make do with the wrong parts
      reflexes: React in time
      charisma: Win people over

  ranks:
    title: Skill ranks
    columns: [Rank, Modifier]
    rows:
      unskilled: -10
      novice: -4
      hobbyist: -2
      trained: 0
      bachelor: +2
      professional: +4
      expert: +6
      doctorate: +8
      grand_master: +10

tracks:
  name: {of: text}
  rating:
    title: Attributes
    per: attributes
    min: -5
    max: 5
    signed: true

lists:
  skills:
    fields:
      name: {of: text, text: "Anything that can be learned, such as G-Movement."}
      attribute: {of: attributes, text: The attribute that the skill draws on.}
      rank: {of: ranks, text: How far you have taken it.}
  abilities:
    added: true
    fields:
      name: {of: text, text: "A knack, an implant or a trick of the trade."}
      modifier: {range: 1-3, default: 1, text: What it adds to a task that it helps with.}

setup: make_an_adventurer

procedures:
  make_an_adventurer:
    title: Make an Adventurer
    added: true
    marker: check
    steps:
      - title: Name
        text: Say who you are.
        do: name = ask("What is your Adventurer called?")
      - title: Attributes
        text: >
          Agree each with the Guide, from {{ rating.min }} to {{ signed(rating.max) }}. Leave it at
          {{ rating.start }} unless you stand out.
        do: |
          for attribute in attributes:
            rating[attribute] = choose(
              between(rating.min, rating.max), text("Your ", attribute, "?"),
              default=rating.start, name=value)
      - title: Skills
        numbers: {most: 8}
        text: List up to {{ most }} to begin with, each with its attribute and its rank.
        do: |
          skill_count = choose(between(0, most), "How many skills do you start with?")
          for each in range(skill_count):
            learn_a_skill()
      - title: Ability
        text: Take one, if the Guide agrees.
        do: |
          if confirm("Do you start with an ability?", name=gifted):
            gain_an_ability()

  # Reads the three numbers of a task off the character sheet.
  pick_approach:
    gives: {attribute: -5..5, skill: -10..10, ability: 0-3}
    do: |
      using = "No skill"
      if len(skills) > 0:
        using = choose(
          [known.name for known in skills] + ["No skill"], "Which skill are you using?")
      skill = ranks[unskilled]
      drawing_on = none
      for known in skills:
        if known.name == using:
          skill, drawing_on = ranks[known.rank], known.attribute
      if drawing_on == none:
        drawing_on = choose(attributes, "Which attribute does the task call on?")
      attribute = rating[drawing_on]
      ability = 0
      if len(abilities) > 0:
        helped_by = choose(
          ["No ability"] + [knack.name for knack in abilities], "Does an ability help?")
        ability = max([knack.modifier for knack in abilities if knack.name == helped_by], default=0)

characters:
  ines:
    title: Ines Okoro
    added: true
    text: >
      A cutter's apprentice on her first deep haul. Her Agility, her Dexterity and her two Novice
      skills are those of the original's examples; the rest is ours.
    has:
      name: Ines Okoro
      rating: {agility: 1, dexterity: 1, ingenuity: 2, strength: -1}
      skills:
        - {name: G-Movement, attribute: agility, rank: novice}
        - {name: Ranged Combat, attribute: dexterity, rank: novice}
        - {name: Salvage, attribute: ingenuity, rank: bachelor}
      abilities:
        - {name: Ear for engines, modifier: 1}

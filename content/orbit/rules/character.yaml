labels:
  gift_of_the_gab: Gift of the Gab

tables:
  abilities:
    columns: [Ability, Roll it to]
    rows:
      strength: Lift, break, climb and hold on
      dexterity: Dodge, balance and work with quick fingers
      perception: Spot, hear and read a scene
      charisma: {when: setting == standard, roll_it_to: "Charm, bluff and command"}
      gift_of_the_gab: {when: setting == western, roll_it_to: "Charm, bluff and command"}
      intelligence: {when: setting != lean, roll_it_to: "Recall, deduce and plan"}
      luck: {when: setting != lean, roll_it_to: Be standing in the right place}
      endurance: {when: setting != lean, roll_it_to: "Outlast pain, hunger and the road"}
      aim: {when: setting == western, roll_it_to: Hit what you shoot at, added: true}

tracks:
  name: {of: text}
  ability_die:
    title: Ability dice
    per: abilities
    of: die_sizes
    start: 6
  pool:
    added: true
    start: 3
    min: 1
    max: 8
    text: The most Push Points you can hold.
  push_points:
    title: Push Points
    start: pool.start
    min: 0
    max: pool
    text: Effort in reserve, spent on pushes. A setting may rename them.
  dues:
    min: 0
    text: What a character owes to Fate. The GM spends them to act out of turn.

lists:
  complications:
    text: Trouble that a bargain or a Due has brought in, and that is still in play.
    fields:
      trouble: text

setup: make_a_character

procedures:
  make_a_character:
    steps:
      - text: Name your character.
        do: name = ask("What is your character called?")
      - text: >
          Every ability starts at d{{ ability_die.start }}. Raise or lower those that your
          character's past calls for, between d{{ die_sizes[0] }} and d{{ top_die }}.
        do: |
          for ability in abilities:
            ability_die[ability] = choose(
              die_sizes, text("How many sides has your ", ability, " die?"),
              default=ability_die.start, name=sides)
      - added: true
        text: >
          Agree on your pool with the GM; {{ pool.start }} is a fair start. You begin with that
          many Push Points.
        do: |
          pool = choose(
            between(pool.min, pool.max), "How large is your pool of Push Points?",
            default=pool.start)
          push_points = pool

characters:
  odile:
    title: Odile Reed
    added: true
    text: >
      The quick-handed courier of our examples. Any ability that is not listed here is
      a d{{ ability_die.start }}.
    has:
      name: Odile Reed
      ability_die: {strength: 4, dexterity: 10, perception: 8}
      pool: 5
      push_points: 5

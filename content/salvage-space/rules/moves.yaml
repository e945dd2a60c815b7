labels:
  growth: Between jobs

moves:
  attempt_a_task:
    title: Attempt a Task
    group: tasks
    text: When the outcome is in doubt and nobody is working against you, name your skill and roll.
    takes:
      difficulty: {range: -5..5, default: 0}
    do: attribute, skill, ability = pick_approach()
    roll: task
    outcomes:
      success: {text: "You do it. The higher your degree, the more the Guide may give you besides."}
      failure: {text: "You do not. The lower your degree, the more the Guide may make it cost."}

  face_an_opponent:
    title: Face an Opponent
    group: tasks
    text: When someone is trying to stop you, each side names a skill, and both roll.
    takes:
      opponent_attribute: {range: -5..5, default: 0}
      opponent_skill: {range: -10..10, default: 0}
      opponent_ability: {range: 0-3, default: 0}
      difficulty: {range: -5..5, default: 0}
      opponent_difficulty: {range: -5..5, default: 0}
    do: attribute, skill, ability = pick_approach()
    roll: opposed_task
    outcomes:
      adventurer: {text: You get your way. The two degrees tell the Guide how cleanly.}
      opponent: {text: They get theirs. The two degrees tell the Guide how badly it goes for you.}

  learn_a_skill:
    title: Learn a Skill
    group: growth
    added: true
    free: true
    text: >
      When the Guide agrees that you have earned it, write down a new skill, or a new rank for an
      old one.
    do: |
      called = ask("What is the skill called?", default="Salvage")
      attribute = choose(attributes, "Which attribute does it draw on?")
      rank = choose(ranks, "What is your rank in it?", default=novice)
      for known in skills:
        if known.name == called:
          remove(known)
      add(skills, name=called, attribute=attribute, rank=rank)

  gain_an_ability:
    title: Gain an Ability
    group: growth
    added: true
    free: true
    text: When the story gives you an edge that training could not, write it down with its modifier.
    do: |
      called = ask("What is the ability called?", default="Knack")
      modifier = choose(
        between(abilities.modifier.min, abilities.modifier.max), "What does it add to a task?")
      for knack in abilities:
        if knack.name == called:
          remove(knack)
      add(abilities, name=called, modifier=modifier)

when: skill_bounds

lists:
  skills:
    fields:
      name: {of: text, text: What the skill is for.}
      experience: {range: 0-10, text: The score that you reach without effort.}
      knowledge:
        range: 0-10
        default: top_rating
        text: The best rating that effort can bring you.

procedures:
  skill_in_use:
    gives: {experience: 0-10, knowledge: 0-10}
    do: |
      experience, knowledge = 0, top_rating
      if len(skills) > 0:
        if confirm("Does one of your skills apply?", name=skilled):
          skill = choose(skills, "Which skill?")
          experience, knowledge = skill.experience, skill.knowledge

moves:
  learn_a_skill:
    group: sheet
    takes:
      called: {of: text, title: Name, default: Climbing}
      experience: {range: 1-10, default: 3}
      knowledge: {range: 1-10, allow: knowledge >= experience, default: top_rating}
    text: >
      When you gain a skill or improve it, write its experience and a knowledge that is at least as
      high. Some skills have nothing to study: their knowledge is {{ top_rating }}.
    do: |
      for skill in [known for known in skills if known.name == called]:
        remove(skill)
      add(skills, name=called, experience=experience, knowledge=knowledge)

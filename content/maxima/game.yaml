format: 1
title: Maxima
subtitle: One sheet, one die, any world
version: "2025"
blurb: >
  Everything that you are, carry or suffer is a line on your sheet. Add up the lines that matter,
  and you know how well you do. If that is not enough, pick up the die. You may roll it as often
  as you dare, but every 1 has its price.
credits: |
  This book is made from the *Maxima 2025* design notes, published at git.uzalu.net/uzalu.

  The design, with its names and numbers, belongs to its author, and no licence to it is claimed
  here. The wording is new. Whatever this book supplies where the notes are silent carries a
  mark, and the appendix of rulings gives the reasons.

design:
  size: a5
  motif: contours
  colours:
    accent: "#146c94"
    dark: "#12294b"
    paper: "#fdfcf7"
    good: "#2f6f4f"
    mixed: "#9a6412"
    bad: "#9a3524"
  fonts:
    text: Alegreya Sans
    display: Spectral

options:
  edition:
    choices: [health, strain, blunders]
    text: What a rolled 1 costs, and which resource you keep.

  lowest_die:
    choices: [false, true]
    title: Lowest-die boost
    text: The lowest die of a boost counts, so a second roll can never improve on the first.
  halved_boost:
    choices: [false, true]
    title: Halved boost values
    text: A boost die adds half its face, rounded down. Your sheet matters more, and luck less.
  no_boost_from_zero:
    choices: [false, true]
    title: No boost from nothing
    text: You cannot boost a check unless your modifiers come to more than zero.
  second_one_final:
    when: edition == health
    choices: [true, false]
    title: The second 1 is final
    text: >
      The second 1 ends a boost on the spot. Without this you may roll on past it, and a patient
      player always reaches the top face.
  scaled_focus:
    when: edition == health
    choices: [false, true]
    title: Scaled focus
    text: >
      You may pay up to {{ find_focus.highest_cost }} health for a focus. Each point beyond the
      first adds one to its modifier.
  skill_bounds:
    choices: [false, true]
    title: Experience and knowledge
    text: >
      A skill has two numbers. Your score is never below its experience, and no boost lifts your
      rating above its knowledge.
  components:
    choices: [false, true]
    title: Damaged and disabled components
    text: >
      A limb, organ or subsystem can be harmed by itself. A damaged one holds your score to
      {{ damaged_score }} before any boost, and a disabled one fails every check that needs it.
  ten_is_immunity:
    choices: [false, true]
    title: Top resistance is immunity
    text: A resistance of {{ top_rating }} stops damage altogether, where that is plausible.
  collapse_heals:
    when: edition != blunders
    choices: [0, 2, 3]
    title: Second wind
    text: Passing a collapse check restores this many points.
  doubled_work_cost:
    when: edition != blunders
    choices: [false, true]
    title: Doubled work cost
    text: >
      Each work check doubles {{ "the health that you have lost" if edition == "health"
      else "your strain" }}, and always costs something.
  recovery_by_comforts:
    choices: [false, true]
    title: Recovery by comforts
    text: >
      Steps toward calm earn nothing. After a hardship, a reprieve is worth {{ relief }} if you are
      safe, as much again if you are comfortable, and as much again if you are at leisure.
  strain_below_zero:
    when: edition == strain
    choices: [false, true]
    title: Strain below zero
    text: Recovery that you cannot use is kept until the scene changes.

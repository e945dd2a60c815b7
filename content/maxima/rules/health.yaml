when: edition == health

labels:
  clean: {text: Clean, tone: good}
  failure: {text: Failure, tone: mixed}
  catastrophe: {text: Catastrophe, tone: bad}

sets:
  boost_results: [clean, failure, catastrophe]
  usable_results: [clean]

tracks:
  health:
    start: 0
    min: -(collapse_margin + top_rating + 1)
    max: 3
    signed: true
    text: How well you are holding up. Pain and focus lower it, and reprieves restore it.

procedures:
  boost:
    takes:
      until: {range: 1-6, default: fair_face, title: Face hoped for}
    gives: {result: boost_results, bonus: 0-6, face: 1-6}
    steps:
      - text: Roll a {{ boost_die }}. It costs nothing, and you may roll again as often as you like.
        do: |
          face, ones, again = 0, 0, true
          while again:
            thrown = roll(boost_die)
            face = min(face, thrown) if lowest_die and face > 0 else thrown
            ones = min(ones + (thrown == 1), 2)
            if second_one_final and ones == 2:
              again = false
            else:
              warning = " Another 1 is a catastrophe." if ones > 0 else ""
              question = text("You rolled ", thrown, ".", warning, " Roll again?")
              again = confirm(question, default=thrown < until)
      - when: second_one_final
        added: true
        text: Your second {{ die(1) }} ends the rolling at once.
      - text: >
          When you stop, the **{{ "lowest" if lowest_die else "latest" }}** die counts. It is worth
          {{ "half its face, rounded down" if halved_boost else "its face" }}, unless it is a
          {{ die(1) }}.
        do: |
          result = clean if face > 1 else failure if ones == 1 else catastrophe
          bonus = 0 if face == 1 else boost_values[face] if halved_boost else face
    by: result
    outcomes:
      clean: {text: "The die that counts is not a {{ die(1) }}. Add it to your score."}
      failure: {text: "It is your only {{ die(1) }}. You fail outright, with a rating of zero."}
      catastrophe:
        text: >
          It is a {{ die(1) }}, and not your first. You fail outright, and the storyteller tells you
          how it goes as badly as it could.

  wear:
    gives: {load: number}
    do: load = -health

  tire:
    takes: {points: 0-18}
    do: health -= points

  recover:
    takes: {points: 0-3, restful: {of: flag, default: false}}
    do: |
      limit = max(health, health.start)
      if restful and health + points > limit and health < health.max:
        if confirm("Has the storyteller marked this reprieve as special?", name=marked):
          limit = health.max
      health = min(health + points, limit)

moves:
  find_focus:
    group: effort
    available: >
      not collapsed and health > health.min and not any(source.kind == focus for source in sources)
    numbers: {cost: 1, gain: 2, highest_cost: 3}
    text: When you have no focus, you may give one thing your whole attention.
    steps:
      - when: not scaled_focus
        text: Lose {{ cost }} health.
        do: paid = cost
      - when: scaled_focus
        text: Lose from {{ cost }} to {{ highest_cost }} health, as you choose.
        do: |
          most = min(highest_cost, health - health.min)
          paid = choose(between(cost, most), "How much health do you spend?")
      - text: >
          Write a source called Focus, with one modifier of {{ signed(gain) }} to anything you
          like{{ ". Each point that you paid beyond the first adds one to it" if scaled_focus else "" }}.
        do: |
          spend(health, paid)
          called = unused_name("Focus")
          write_source(called, focus)
          write_modifier(called, name_trait("What do you focus on?"), gain + paid - cost)
      - added: true
        text: Keep it until your next reprieve.

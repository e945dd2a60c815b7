labels:
  passed: {text: Pass, tone: good}
  failed: {text: Fail, tone: bad}
  base: Modifier total
  thrown: Boost die
  result: Boost
  bonus: Boost adds
  face: Die that counts
  harder: Intricacy adds
  again: Roll again

numbers:
  top_rating: 10
  boost_die: d6
  faces: between(boost_die.min, boost_die.max)
  # Unattended play boosts toward this face when nothing sets a target.
  fair_face: 4
  fair_gain: fair_face // 2 if halved_boost else fair_face

tracks:
  mood:
    title: Scene
    of: moods
    text: How much danger you are in. It makes fine work harder.

tables:
  moods:
    title: Scenes and intricacy
    columns: [Scene, Intricacy, It feels like]
    rows:
      calm: [0, Nothing presses. You can take your time.]
      tense: [1, Something could go wrong at any moment.]
      hazardous: [2, Something is going wrong right now.]

  boost_values:
    when: halved_boost
    columns: [Die, Adds]
    rows: {1: 0, 2-3: 1, 4-5: 2, 6: 3}

procedures:
  gather_modifiers:
    takes: {usual: text}
    gives:
      base: -10..20
      own_scale: scales
      condition: {when: components, of: conditions}
      experience: {when: skill_bounds, range: 0-10}
      knowledge: {when: skill_bounds, range: 0-10}
    steps:
      - roll: add_up("What does this check test?", usual)
      - when: components
        do: condition = component_in_use()
      - when: skill_bounds
        do: experience, knowledge = skill_in_use()

  add_up:
    title: Add up your modifiers
    takes: {question: text, usual: {of: text, title: Usual modifier}}
    gives: {base: -10..20, own_scale: scales}
    numbers: {no_other: '"No other"'}
    steps:
      - text: Name what is being tested. Every modifier of that name applies, for good or ill.
        do: |
          trait = pick_trait(question, usual)
          used = [line for line in modifiers if line.name == trait]
      - text: >
          Each source that has not yet contributed may add one other modifier that fits. No source
          ever gives more than one.
        do: |
          also = ""
          while also != no_other:
            spare = [
              line for line in modifiers if not any(taken.source == line.source for taken in used)]
            offers = [text(line.name, " (", line.source, ")") for line in spare]
            also = no_other
            if len(spare) > 0:
              also = choose([no_other] + offers, "Does a modifier from another source apply?")
            used = used + [spare[at] for at in range(len(spare)) if offers[at] == also]
      - text: >
          Add them up. If any modifier above zero names a scale, the whole sum is on that scale; of
          several, take the largest.
        do: |
          # A sum beyond these limits would give the same rating.
          base = clamp(sum(line.value for line in used), -top_rating, 2 * top_rating)
          own_scale = baseline
          for modifier in used:
            larger = scales[modifier.scale].multiplier > scales[own_scale].multiplier
            if modifier.value > 0 and larger:
              own_scale = modifier.scale

  rate:
    title: Rate a performance
    takes:
      base: {range: -10..20}
      aim: {range: 0+, default: "clamp(base + fair_gain, 0, top_rating)", title: Rating hoped for}
      condition: {when: components, of: conditions, default: sound, title: Component}
      experience: {when: skill_bounds, range: 0-10, default: 0}
      knowledge: {when: skill_bounds, range: 0-10, default: top_rating}
    gives:
      rating: 0-10
      result: boost_results
      spoiled: {of: flag, title: Fails outright}
    steps:
      - text: Your **score** is the sum of your modifiers.
        do: score, ceiling, spoiled, result = base, top_rating, false, clean
      - when: skill_bounds
        text: If you use a skill, raise a lower score to your experience in it.
        do: |
          ceiling = knowledge
          if experience > 0:
            score = max(score, experience)
      - when: components
        text: >
          If you need a damaged component, your score is at most {{ damaged_score }}. If you need a
          disabled one, you cannot boost, and you fail outright.
        do: |
          if condition == damaged:
            score = min(score, damaged_score)
          spoiled = condition == disabled
      - text: >
          You may **boost**{{ ", unless your score is zero or less" if no_boost_from_zero else "" }}.
          Add what the die is worth to your score.
        if: not spoiled and (score > 0 or not no_boost_from_zero)
        do: |
          enough = [
            pips for pips in faces if score + (boost_values[pips] if halved_boost else pips) >= aim]
          worthwhile = max(score, 0) < aim <= ceiling and len(enough) > 0
          if confirm(text("Your score is ", score, ". Boost?"), default=worthwhile, name=boosting):
            result, bonus, face = boost(stopping_face(min(enough, default=1)))
            score += bonus
            spoiled = result not in usable_results
      - text: >
          Your **rating** is your score, but no less than zero and no more than
          {{ top_rating }}{{ ", or than your knowledge of the skill" if skill_bounds else "" }}.
        do: rating = 0 if spoiled else clamp(score, 0, ceiling)
      - when: skill_bounds
        text: With a skill, you may hold back and take any lower rating.
        if: experience > 0 and rating > 0
        do: rating = choose(between(0, rating), "Which rating?", default=rating, name=held_to)

  # Where unattended play stops rolling. A player decides die by die.
  stopping_face:
    takes: {least: 1-6}
    gives: {until: 1-6}
    steps:
      - do: until = least
      - when: edition == health
        do: until = max(until, faces[1])
      - when: lowest_die
        do: until = faces[0]

  check:
    takes:
      base: -10..20
      difficulty: 0-12
      own_scale: {of: scales, default: baseline}
      task_scale: {of: scales, default: baseline}
    gives: {outcome: [passed, failed], rating: 0-10}
    steps:
      - do: |
          aim = difficulty
          if own_scale != task_scale and difficulty <= top_rating:
            aim = rating_needed(difficulty, task_scale, own_scale)
        roll: rate
      - if: own_scale != task_scale
        do: rating = convert_a_rating(rating, own_scale, task_scale)
      - do: outcome = passed if rating >= difficulty and not spoiled else failed

  intricacy:
    gives: {harder: 0-2}
    do: |
      harder = 0
      if moods[mood].intricacy > 0:
        if confirm("Is this intricate work?", name=intricate):
          harder = moods[mood].intricacy

  # A check made from the sheet, for the moves that have a difficulty.
  attempt:
    takes: {difficulty: 0-12, scaled: flag, usual: text}
    gives: {outcome: [passed, failed], rating: 0-10}
    steps:
      - roll: gather_modifiers
      - do: |
          task_scale = baseline
          if scaled and own_scale != baseline:
            task_scale = choose(scales, "On which scale is the task?", default=baseline)
        roll: check

moves:
  make_a_check:
    group: checks
    available: free_to_act()
    takes: {difficulty: {range: 0-10, default: 5}}
    gives: {outcome: [passed, failed], rating: 0-10}
    text: >
      When you try something that can only work or not, the storyteller sets a difficulty, and adds
      the scene's intricacy if the task is delicate. Rate your performance. If the task is on another
      scale than yours, convert your rating.
    steps:
      - roll: attempt(difficulty + intricacy(), true, "")
        text: ""
    by: outcome
    outcomes:
      passed: {text: Your rating meets or beats the difficulty. You do it.}
      failed: {text: "Your rating falls short, or the attempt failed outright."}

  show_your_skill:
    group: checks
    available: free_to_act()
    gives: {rating: 0-10}
    text: >
      When the question is how well you do, set no difficulty. Rate your performance, and let the
      storyteller describe work of that quality.
    steps:
      - roll: gather_modifiers("")
        text: ""
      - do: aim = clamp(base + fair_gain, 0, top_rating)
        roll: rate
        text: ""

labels:
  cha: CHa
  chb: CHb
  win: W
  loss: L
  remaining: Severity left

tables:
  severity:
    columns: [Losing spread, Severity, Called]
    rows:
      0-2: [1, Minor]
      3-4: [2, Serious]
      5+: [3, Severe]

  weak_fuse:
    title: Fuse after a weak hit
    columns: [Winning spread, Fuse]
    rows: {1-2: 1, 3-5: 2, 6+: 3}

  miss_fuse:
    title: Fuse after a miss
    columns: [Losing spread, Fuse]
    rows: {0-2: 1, 3-5: 2, 6+: 3}

  visibility:
    columns: [Visibility, Starting fuse, Severity shows at fuse, Family shows at fuse]
    rows:
      clear: [1, 1, 1]
      partial: [2, 2, 1]
      faint: [3, 0, 0]

  estimates:
    title: Severity estimates
    added: true
    columns: [Estimate, Least, Most]
    rows:
      light: [1, 2]
      heavy: [2, 3]

  budget:
    title: Severity budget
    columns: [Severity, Major, Minor, Or only minor]
    rows:
      1: [0, 1]
      2: [1, 0, 2]
      3: [1, 1]

lists:
  queue:
    text: The complications that are on their way to you, oldest first.
    fields:
      theme: {of: themes, text: The theme whose challenge die you lost to.}
      severity:
        range: 1+
        hidden: fuse > visibility.severity_shows_at_fuse
        text: How hard it will hit.
      fuse: {range: 0-3, text: How many actions you have before it does.}
      origin: {range: 1-10, text: What that challenge die showed. You face it again to dampen.}
      visibility:
        of: visibility
        default: clear
        text: How much you can tell in advance. The starting fuse sets it.
      estimate:
        of: text
        draw: estimate_severity(severity)
        hidden: fuse <= visibility.severity_shows_at_fuse
        quiet: true
        text: The range in which a hidden severity lies.
      family:
        of: consequences
        draw: draw([row for row in consequences if row.theme == theme])
        hidden: not revealed and fuse > visibility.family_shows_at_fuse
        text: The consequence that it is shaping up to be, drawn when you first see it.
      detail: {of: text, default: "", text: What it looks like in your story.}
      fresh: {of: flag, default: true, quiet: true, text: It does not tick at the end of this turn.}
      revealed:
        {of: flag, default: false, quiet: true, text: A forecast has shown its family early.}

turn:
  before: start_of_turn
  after: end_of_turn

procedures:
  queue_fallout:
    title: Queue the fallout
    takes:
      hit: [strong, weak, miss]
      first_theme: themes
      ch1: 1-10
      s1: number
      second_theme: themes
      ch2: 1-10
      s2: number
    by: hit
    outcomes:
      strong: {text: Nothing joins the queue.}
      weak:
        text: >
          Queue one complication on the theme that you lost. The losing spread, **L**, sets its
          severity. The winning spread, **W**, sets its fuse.
        do: |
          win, loss = max(s1, s2), abs(min(s1, s2))
          if s1 > 0:
            enqueue(second_theme, ch2, severity[loss], weak_fuse[win])
          else:
            enqueue(first_theme, ch1, severity[loss], weak_fuse[win])
      miss:
        numbers: {strain: 1}
        text: >
          Queue one complication on each theme, CH1 first. Its own losing spread sets both its
          severity and its fuse. Take {{ signed(strain) }} Pressure.
        do: |
          enqueue(first_theme, ch1, severity[abs(s1)], miss_fuse[abs(s1)])
          enqueue(second_theme, ch2, severity[abs(s2)], miss_fuse[abs(s2)])
          pressure += strain

  enqueue:
    takes: {theme: themes, origin: 1-10, weight: 1-3, fuse: 1-3}
    do: |
      seen = [row for row in visibility if row.starting_fuse == fuse][0]
      add(queue, theme=theme, severity=weight + echo, fuse=fuse, origin=origin, visibility=seen)
      echo = 0

  estimate_severity:
    takes: {weight: 1+}
    gives: {estimate: text}
    do: |
      capped = min(weight, max(estimates.most))
      guess = draw([row for row in estimates if row.least <= capped <= row.most])
      estimate = text(guess.least, "–", guess.most, "+" if weight > capped else "")

  start_of_turn:
    title: Resolve the queue
    do: |
      for item in [due for due in queue if due.fuse == 0]:
        resolve_complication(item)

  end_of_turn:
    numbers: {tick: 1}
    steps:
      - text: Shorten by {{ tick }} the fuse of every complication that is not fresh.
        do: |
          for item in queue:
            if not item.fresh:
              item.fuse -= tick
      - text: Nothing is fresh any longer.
        do: |
          for item in queue:
            item.fresh = false
      - text: Hindrances that applied this turn end. Those gained this turn apply to the next.
        do: |
          for hindrance in hindrances:
            if hindrance.fresh:
              hindrance.fresh = false
            else:
              remove(hindrance)

  resolve_complication:
    title: Resolve a complication
    takes: {item: queue}
    steps:
      - text: Reveal whatever is still hidden about it.
        do: |
          remaining = item.severity
          note(item.theme, " trouble arrives, at severity ", remaining, ".")
      - text: >
          You may try to dampen it. Pick any stat that fits what you do, and spend up to
          {{ dampen_roll.prep_spent.max }} Prep of its theme. The Prep is gone whatever you roll.
        do: |
          ready = min(prep[item.theme], dampen_roll.prep_spent.max)
          if confirm("Try to dampen it?", default=ready > 0, name=dampen):
            strongest = [each for each in stats if rating[each] == max(rating)][0]
            stat = choose(stats, "With which stat?", default=strongest)
            prep_spent = choose(between(0, ready), "Spend how much Prep?", default=ready)
            spend(prep[item.theme], prep_spent)
            remaining = dampen_roll(
              rating[stat], prep_spent, item.severity, item.origin, take_snag(stat))
      - text: If any severity is left, pay the price.
        do: |
          if remaining > 0:
            pay_the_price(item, remaining)
      - text: Strike it from the queue.
        do: remove(item)

  dampen_roll:
    takes:
      stat: 1-3
      prep_spent: 0-3
      severity: 1+
      origin: 1-10
      snagged: {range: 0+, default: 0, title: Snag}
    gives:
      remaining: 0+
      hit: [strong, weak, miss]
      score: number
      cha: number
      chb: number
    numbers: {base: 4, cap: 10, strong_relief: 2, weak_relief: 1, strain: 1}
    steps:
      - text: >
          Roll a {{ action_die }}. Add your stat and the Prep spent, and apply the Pressure
          penalty and any snag. Assets and Sparks do not help.
        do: score = roll(action_die) + stat + prep_spent + penalty[pressure] - snagged
      - text: >
          Do not roll challenge dice. **CHa** is {{ base }} plus the severity, and never more
          than {{ cap }}. **CHb** is the complication's origin.
        do: cha, chb = min(base + severity, cap), origin
      - text: Count the challenges that your score beats, as for an action.
        do: hit = hits[(score > cha) + (score > chb)]
    by: hit
    outcomes:
      strong:
        text: Lower the severity by {{ strong_relief }}, but not below zero.
        do: remaining = max(0, severity - strong_relief)
      weak:
        text: Lower the severity by {{ weak_relief }}.
        do: remaining = max(0, severity - weak_relief)
      miss:
        text: The severity stands. Take {{ signed(strain) }} Pressure.
        do: |
          remaining = severity
          pressure += strain

  pay_the_price:
    takes: {item: queue, weight: {range: 1+, title: Severity left}}
    steps:
      - text: >
          Find the severity in the budget. It tells you how many major and minor consequences
          you suffer. Each point above {{ max(budget.key) }} adds one more minor consequence.
        do: |
          row = min(weight, max(budget.key))
          majors, minors = budget[row].major, budget[row].minor + weight - row
          if budget[row].or_only_minor != none:
            tier = choose([major, minor], "Which kind of consequence?", default=item.family.tier)
            if tier == minor:
              majors, minors = 0, budget[row].or_only_minor
      - text: >
          Pick each from the complication's theme: whichever the story calls for. When nothing
          stands out, take its family if that is of the right tier, and otherwise pick at random.
        do: |
          foretold = item.family
          for tier in [major for each in range(majors)] + [minor for each in range(minors)]:
            fitting = [row for row in consequences if row.theme == item.theme and row.tier == tier]
            consequence = choose(
              fitting, "Which consequence?",
              default=foretold if foretold in fitting else draw(fitting))
            if foretold in fitting:
              foretold = none
            apply(consequences[consequence])

sets:
  actions: [prowl, sway, tinker]
  positions: [controlled, risky, desperate]
labels:
  critical: {text: Critical!, tone: good}
  success: {text: Full success, tone: good}
  partial: {text: Partial success, tone: mixed}
  failure: {text: Bad outcome, tone: bad}
tracks:
  rating: {per: actions, min: 0, max: 4}
  stress: 0-9
  alarm: 0-6
  coin: 0+
tables:
  danger:
    columns: [Position, Alarm]
    rows:
      controlled: 1
      risky: 2
      desperate: 3
procedures:
  pool_roll:
    takes: {dice: 0-6}
    gives: {result: [critical, success, partial, failure], best: number}
    steps:
      - text: Roll a d6 for each die in your pool. With zero dice, roll two and keep the lowest.
        do: |
          if dice == 0:
            pool = roll(2d6)
            best = lowest(pool)
          else:
            pool = roll(dice(dice, 6))
            best = highest(pool)
      - text: "Read the highest die: 6 is a success, 4 or 5 is partial, 1-3 a failure. Two sixes are a critical."
        do: |
          if dice > 0 and count(pool == 6) >= 2: result = critical
          elif best == 6: result = success
          elif best >= 4: result = partial
          else: result = failure
moves:
  act:
    text: When you try something risky, pick an action. Take 2 Stress to push for one more die.
    takes:
      action: actions
      position: {of: positions, default: risky}
      push: {of: flag, default: no}
    do: |
      if push: stress += 2
    roll: pool_roll(rating[action] + push)
    outcomes:
      critical: coin += 2
      success: coin += 1
      partial:
        text: +1 Coin, and half the Alarm for your position, rounded down.
        do: |
          coin += 1
          alarm += danger[position] // 2
      failure:
        text: Raise the Alarm by {{ ref(danger) }}.
        do: alarm += danger[position]
  resist:
    text: When you resist a consequence, take 6 stress minus your highest die.
    available: alarm > 0 and stress < 9
    takes: {action: actions}
    roll: pool_roll(rating[action])
    do: |
      stress += 6 - best
      alarm -= 1
    outcomes:
      critical: stress -= 1
characters:
  odile:
    has: {rating: {prowl: 2, sway: 1}}
policies:
  bold:
    character: odile
    turns: 8
    until: alarm >= 6
    moves: [act]
    choose: {action: prowl, push: stress <= 7}
    report: [coin, stress]

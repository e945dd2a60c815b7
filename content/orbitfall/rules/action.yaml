labels:
  strong: {text: Strong hit, tone: good}
  weak: {text: Weak hit, tone: mixed}
  miss: {text: Miss, tone: bad}
  ch1: CH1
  ch2: CH2

numbers:
  action_die: d6
  challenge_die: d10

tables:
  themes:
    columns: [Theme, What is at stake]
    rows:
      extraction: How the rock behaves under your tools, and how much ore comes out whole
      external: Contracts and the law, rivals, the market, and ships that want to stop you
      human: The crew's trust, nerve and loyalty, and the quarrels that wear them down
      systems: Hull, power, sensors, reactor and the software that ties them together
      void: Debris, radiation, anomalies, and things for which you have no name

  penalty:
    title: Pressure penalty
    columns: [Pressure, Score]
    rows: {0-4: 0, 5-7: -1, 8-10: -2}

  hits:
    columns: [Challenges beaten, Result]
    rows: {2: strong, 1: weak, 0: miss}

  orbit_die:
    title: The Orbit die
    added: true
    roll: d8
    columns: [Roll, What you notice]
    rows:
      1: The sun clears the rock, and every shadow moves at once.
      2: An old claim marker is still blinking. Its owner has been dead for years.
      3: Ice glitters where the survey promised bare stone.
      4: A voice on the open band is reading out a list of ships.
      5: The body tumbles a little faster than it did yesterday.
      6: Someone has left a tool here, neatly tethered.
      7: A drive flare lights up far behind you, and goes out.
      8: For one whole orbit, nothing at all goes wrong.

procedures:
  action_roll:
    takes:
      stat: 1-3
      assets: {range: 0-5, default: 0}
      sparks_spent: {range: 0+, default: 0}
      snagged: {range: 0+, default: 0, title: Snag}
    gives:
      hit: [strong, weak, miss]
      score: number
      ch1: 1-10
      ch2: 1-10
      s1: number
      s2: number
    steps:
      - text: >
          Roll the action die, a {{ action_die }}. Add your stat, the bonus of any assets that
          help, and the Sparks that you spend. Apply the Pressure penalty and any snag. This is
          your **action score**.
        do: score = roll(action_die) + stat + assets + sparks_spent + penalty[pressure] - snagged
      - text: Roll a {{ challenge_die }} for each of your themes, **CH1** and **CH2**.
        do: ch1, ch2 = roll(challenge_die), roll(challenge_die)
      - text: Take each challenge die from your score. These are the **spreads**, S1 and S2.
        do: s1, s2 = score - ch1, score - ch2
      - text: >
          You beat a challenge die if its spread is above zero; a tie loses. Beating both is a
          **strong hit**, beating one is a **weak hit**, and beating neither is a **miss**.
        do: hit = hits[(s1 > 0) + (s2 > 0)]

  take_snag:
    takes: {stat: stats}
    gives: {snagged: 0+}
    do: snagged, snag[stat] = snag[stat], 0

  roll_with_stat:
    takes:
      stat: stats
      sparks_spent: {range: 0+, max: sparks, default: 0}
    do: |
      bonus = 0
      for asset in kit:
        if asset.online and asset.stat == stat and not hindered(asset.name):
          if confirm(text("Use ", asset.name, "?"), default=true, name=use_asset):
            bonus += asset.bonus
      spend(sparks, sparks_spent)
    roll: action_roll(rating[stat], bonus, sparks_spent, take_snag(stat))

  themed_action:
    takes:
      stat: stats
      themes: {of: themes, count: 2}
    steps:
      - roll: roll_with_stat
      - do: queue_fallout(hit, themes[0], ch1, s1, themes[1], ch2, s2)

  prep_action:
    takes: {stat: stats}
    steps:
      - when: not prep_queues
        roll: roll_with_stat
      - when: prep_queues
        roll: themed_action
      - do: lockout = false

  hindered:
    takes: {target: text}
    gives: {barred: flag}
    do: barred = any(hindrance.target == target and not hindrance.fresh for hindrance in hindrances)

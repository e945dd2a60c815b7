labels:
  downtime: Scenes and rest

tracks:
  rested: {of: flag, title: Short rest taken}
  exited: {of: flag, title: Out of the scene}

moves:
  new_scene:
    title: Start a New Scene
    group: downtime
    added: true
    text: >
      When the story cuts to another time or place, leave any foe and any recursion behind. Rebase
      and the short rest are yours again, and so is every spent device but the Deus Ex Patch.
    available: at_ease() or (exited and coherence > 0)
    do: |
      recharge(each_scene)
      leave_recursion()
      rebased, rested, exited = false, false, false
      foe_coherence, foreshadowed, last_roll = 0, false, []

  short_rest:
    title: Take a Short Rest
    group: downtime
    numbers: {healing_die: d6, entropy_gain: 1}
    text: >
      Once a scene, when no foe is on you, regain {{ healing_die }} COHERENCE and
      {{ entropy_gain }} ENTROPY. Neither can rise above its starting value.
    available: at_ease() and not rested
    do: |
      coherence += roll(healing_die)
      entropy += entropy_gain
      rested = true

  long_rest:
    title: Take a Long Rest
    group: downtime
    text: >
      When you stop for a good while, or have collapsed, put COHERENCE and ENTROPY back to their
      starting values. Lose your stashes, your kept die and your cache. A spent Deus Ex Patch
      returns.
    available: at_ease() or coherence == 0
    do: |
      coherence, entropy = max_coherence, max_entropy
      stashes, kept_die, cache, last_roll = 0, 0, [], []
      foe_coherence, foreshadowed = 0, false
      recharge(after_long_rest)

  new_session:
    title: Start a New Session
    group: downtime
    added: true
    text: >
      When you sit down to play again, take a long rest and start a new scene. Then roll fresh
      stats, or import the old ones.
    available: not fighting()
    do: |
      long_rest()
      new_scene()
      find_stats()

procedures:
  recharge:
    takes: {occasion: recharges}
    do: |
      for device in devices:
        if gear[device] == spent and devices[device].returns == occasion:
          gear[device] = ready

  able:
    gives: {holds: flag}
    do: holds = coherence > 0 and not exited

  fighting:
    gives: {holds: flag}
    do: holds = able() and foe_coherence > 0

  at_ease:
    gives: {holds: flag}
    do: holds = able() and foe_coherence == 0

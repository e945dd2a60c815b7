labels:
  you: {text: You win, tone: good}
  foe: {text: Foe wins, tone: bad}
  tie: {text: Tie, tone: mixed}
  attack: Your Attack
  foe_attack: Foe Attack
  foe_dice: Foe's dice
  own_dice: Your dice
  use_stash: Hand in a stash

sets:
  sides: [you, tie, foe]

numbers:
  hit_damage: 2

tracks:
  foe_name: {title: Foe, of: text}
  foe_skill: {title: Foe SKILL, start: 8, min: 1, max: 14}
  foe_coherence: {title: Foe COHERENCE, min: 0, max: 24}

moves:
  face_a_foe:
    title: Face a Foe
    group: combat
    added: true
    text: >
      When a process turns against you, name it, and give it a SKILL of {{ foe_skill.min }} to
      {{ foe_skill.max }} and up to {{ foe_coherence.max }} COHERENCE.
    available: at_ease()
    numbers: {usual_coherence: 6}
    do: |
      foe_name = ask("What is the foe called?", default="A hostile process")
      foe_skill = choose(
        between(foe_skill.min, foe_skill.max), "What is its SKILL?", default=foe_skill.start)
      foe_coherence = choose(
        between(1, foe_coherence.max), "What is its COHERENCE?", default=usual_coherence)

  exchange:
    title: Trade Blows
    group: combat
    text: When you and a foe go at each other, play one exchange.
    available: fighting()
    gives: {winner: sides, attack: number, foe_attack: number}
    steps:
      - text: You may spend one attack device.
        do: bonus = attack_device()
      - text: >
          Roll {{ core_dice }} for each side, and bend the rolls if you wish. Add your SKILL and
          your device to get **your Attack**, and the foe's SKILL to get the **Foe Attack**.
        do: |
          foe_dice = roll(core_dice)
          facing = text(
            "You add ", skill + bonus, ", against a Foe Attack of ", foe_dice + foe_skill, ". ")
          attack = roll_the_dice(own_attack, facing) + skill + bonus
          facing = text("It adds ", foe_skill, ", against your Attack of ", attack, ". ")
          foe_pair, second_try = bend(foe_dice, foe_roll, facing)
          foe_attack = foe_pair + foe_skill
      - text: Now that you see both totals, you may spend Plot Armor, unless you used a Red Herring.
        do: |
          if second_try != red_herring:
            attack = defend(attack, foe_attack, bonus)
      - text: The higher Attack wins the exchange.
        do: winner = compare(attack, foe_attack)
    by: winner
    outcomes:
      you:
        text: The foe loses {{ hit_damage }} COHERENCE. You may spend a Callback Coupon.
        do: |
          foe_coherence -= hit_damage
          call_back()
      tie: {text: Nobody is hurt.}
      foe:
        text: You lose {{ hit_damage }} COHERENCE, unless you hand in a stash.
        do: |
          if stashes > 0 and confirm("Hand in a stash to ignore the hit?", true, name=use_stash):
            stashes -= 1
          else:
            lose_coherence(hit_damage)

  escape:
    group: combat
    numbers: {cost: 2}
    text: >
      When you break off a fight, lose {{ cost }} COHERENCE. The fight is over. No stash can pay
      this, and it can make you collapse.
    available: fighting()
    do: |
      lose_coherence(cost)
      foe_coherence, foreshadowed = 0, false

  fight:
    title: Fight It Out
    group: combat
    added: true
    text: >
      When only the ending matters, play exchanges until one side collapses. Use no device and no
      stash, and bend no roll.
    available: fighting()
    gives: {winner: [you, foe]}
    do: |
      require(foe_coherence > 0, "there is no foe: give it some `foe_coherence`")
      while coherence > 0 and foe_coherence > 0:
        ahead = plain_exchange()
        if ahead == you:
          foe_coherence -= hit_damage
        elif ahead == foe:
          coherence -= hit_damage
      winner = you if coherence > 0 else foe
      kept_die, last_roll, foreshadowed = 0, [], false

procedures:
  # It reads no COHERENCE, so the odds of a whole fight work it out only once.
  plain_exchange:
    gives: {winner: sides}
    do: |
      own_dice, foe_dice = roll(core_dice), roll(core_dice)
      winner = compare(own_dice + skill, foe_dice + foe_skill)

  compare:
    takes: {attack: 9-26, foe_attack: 3-26}
    gives: {winner: sides}
    do: winner = you if attack > foe_attack else foe if attack < foe_attack else tie

  lose_coherence:
    title: Collapse
    takes: {loss: {range: 1+, default: hit_damage, title: COHERENCE lost}}
    text: >
      A side whose COHERENCE falls to {{ coherence.min }} collapses, and the fight is over. If that
      would be you, a Cliffhanger Hook can still save you. Once you have collapsed, you can do
      nothing until you have taken a long rest.
    do: |
      if loss >= coherence and gear[cliffhanger_hook] == ready and confirm(
          "You are about to collapse. Spend your Cliffhanger Hook?", true, name=use_hook):
        gear[cliffhanger_hook] = spent
        coherence, exited = hook_coherence, true
      else:
        coherence -= loss
        if coherence == 0:
          note("You collapse.")

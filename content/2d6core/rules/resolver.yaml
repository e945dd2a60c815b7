labels:
  core: The resolver
  divergence: {text: Divergence, tone: bad}
  drift: {text: Drift, tone: mixed}
  convergence: {text: Convergence, tone: good}
  lock: {text: Lock, tone: good}
  physical: Physical host
  daemon_stack: Daemon-stack
  self_correcting: Self-correcting
  air_gapped: Air-gapped
  stable: Frame stable
  contested: Frame contested
  verified: Provenance verified
  unclear: Provenance unclear
  dream: Collapse to DREAM

sets:
  virches: [self_correcting, retrocausal, recursive, air_gapped]
  shards: [harmonizing, contradicting]

numbers:
  mismatch_ceiling: 7
  safe_depth: 2

tracks:
  home:
    title: /home/
    of: text
    text: The place or state that you mean to come back to. Declare it before you roll in a virch.
  depth:
    title: Recursion depth
    min: 0
    max: safe_depth
    added: true
    text: How many recursive rolls you have made in a row.
  anchor:
    title: Exit anchor
    of: text
    text: Something outside a recursion by which you can find your way out of it.

tables:
  layers:
    columns: [Layer, Modifier, Use it when]
    rows:
      physical: [+0, You act through a body or a machine.]
      daemon_stack:
        cells: [+0, You act among the background processes.]
        added: true
      self_correcting: [+1, An autopoietic virch is mending itself.]
      retrocausal: [-1, "An autopoietic virch is editing its own past, or time stutters."]
      recursive: [+0, The virch forks or loops. Roll twice and keep one total.]
      air_gapped: [+0, The virch is cut off from upstream. Only the higher die counts.]
      harmonizing: [+1, "In a narrative shard, you act in tune with upstream and your own aim."]
      contradicting: [-1, "In a narrative shard, you go against canon."]

  contexts:
    columns: [Context, Modifier, Use it when]
    rows:
      stable: [+0, Everyone reads this the same way.]
      contested: [-1, "Play is being taken for authority, or metaphor for dogma."]
      verified: [+1, The fork header is there and consent is logged.]
      unclear: [-1, Nobody can say where this came from. Quarantine it.]
      scope_mismatch: [+0, "A private rule has been pushed in public, or to the wrong shard."]

  bands:
    columns: [Total, Band, The branch is]
    rows:
      ..4: [divergence, Unstable]
      5-7: [drift, Mixed]
      8-9: [convergence, Cleanly aligned]
      10+: [lock, Strongly aligned]

moves:
  resolve:
    group: core
    text: When something is ambiguous, a path forks, or you doubt that a branch will hold, roll.
    available: able()
    takes:
      layer: {of: layers, default: physical, allow: layer != recursive or may_recurse()}
      context: {of: contexts, default: stable}
    gives:
      band: [divergence, drift, convergence, lock]
      total: number
      dream: flag
      valid_branch: flag
      quarantined: flag
    steps:
      - text: Declare one layer and one context. In a virch, declare your /home/ first.
        do: |
          if layer in virches and home == "":
            declare_home()
      - text: Roll {{ core_dice }} and add the dice, unless your layer says otherwise.
        do: |
          if layer == recursive:
            pair, dream = recursive_roll()
          else:
            leave_recursion()
            pair, dream = roll_the_dice(resolver, ""), false
          total = air_gap(pair) if layer == air_gapped else sum(pair)
      - text: Add the modifiers of the layer and the context.
        do: total += layers[layer].modifier + contexts[context].modifier
      - text: >
          Read the band. Under a scope mismatch, any total up to {{ mismatch_ceiling }} is
          Divergence.
        do: |
          band = bands[total]
          if context == scope_mismatch and total <= mismatch_ceiling:
            band = divergence
      - do: |
          quarantined = context == unclear
          if quarantined:
            note("Quarantined: this result goes into your log and no further.")
          valid_branch = layer in shards and pair == core_dice.max
          if valid_branch:
            note("A valid branch. Do not read too much into it.")
    by: band
    outcomes:
      divergence:
        text: >
          It will not hold. Let go, and take a breath. Write down your /home/, and agree afresh on
          the boundaries of Consentual Reality.
        do: |
          note("/home/ is ", home if home != "" else "not declared", ".")
          note("Take a breath, and agree afresh on the boundaries of Consentual Reality.")
      drift:
        text: It holds, but something small has shifted. Ground yourself with a hum or some tea.
      convergence:
        text: It merges cleanly. Carry on as you meant to.
      lock:
        text: >
          It holds, and would bear a recursion. Note any DREAM skew, and log one sentence to
          the Blackwall or the UltraBlueWall.
        do: |
          note("To the wall: ", ask("What one sentence do you log?", name=sentence))

  declare_home:
    title: Declare /home/
    group: safety
    text: >
      Before you roll in a virch, say what you mean to come back to. It stands until you declare
      another.
    available: able()
    do: home = ask("Where is your /home/?", default=home if home != "" else "where I began")

  set_an_exit_anchor:
    title: Set an Exit Anchor
    group: safety
    text: >
      When you are inside a recursion, name something outside it that will lead you back. It holds
      until you leave the recursion.
    available: able() and depth > 0 and anchor == ""
    do: anchor = ask("What will lead you back out?", default="the way I came")

procedures:
  recursive_roll:
    title: Roll in a Recursive Virch
    gives: {pair: dice, dream: flag}
    steps:
      - text: After {{ safe_depth }} recursive rolls in a row, you need an exit anchor to go on.
        do: |
          require(may_recurse(), "another recursive roll needs an exit anchor")
          depth += 1
      - text: Roll {{ core_dice }} twice, and keep the total that best preserves your /home/.
        do: |
          first = roll_the_dice(resolver, "")
          second = roll_the_dice(resolver, text("Your first total is ", sum(first), ". "))
          kept_total = max(sum(first), sum(second))
          if sum(first) != sum(second):
            kept_total = choose(
              [sum(first), sum(second)], "Which total preserves your /home/?", default=kept_total)
          pair = first if sum(first) == kept_total else second
          last_roll = pair
      - text: >
          If either roll shows {{ die(single_die.min) }}{{ die(single_die.min) }}, the virch
          collapses to DREAM. Read your band, then leave, and come back by a safer way.
        do: |
          dream = min(sum(first), sum(second)) == core_dice.min
          if dream:
            note("The virch collapses to DREAM. Leave, and come back by a safer way.")
            leave_recursion()

  air_gap:
    title: Roll in an Air-gapped Virch
    takes: {pair: {of: dice, default: roll(core_dice)}}
    gives: {attractor: 1-12}
    steps:
      - when: air_gapped == one_die
        text: Drop the lower die. The higher is the **dominant attractor**, and is your whole total.
        do: attractor = highest(pair)
      - when: air_gapped == doubled
        text: Drop the lower die. The higher is the **dominant attractor**, and counts twice.
        do: attractor = highest(pair) * 2

  may_recurse:
    gives: {allowed: flag}
    do: allowed = depth < safe_depth or anchor != ""

  leave_recursion:
    do: depth, anchor = 0, ""

rulings:
  open_bands:
    title: The ends of the bands
    unclear: The bands cover only what the bare dice can show, but modifiers reach past both ends.
    decided: The lowest band takes every total below it, and the highest every total above it.
    why: A worse roll than the worst is still Divergence.
  air_gap:
    title: One die, or a sum
    unclear: >
      An air-gapped virch keeps one die, so it can never reach Convergence, yet the rule speaks of
      a sum.
    decided: By default the higher die is the whole total. The option `air_gapped` doubles it.
    why: One die is the plainer reading, but only two can make a sum.
  layers_and_contexts:
    title: Layers and contexts
    unclear: >
      The daemon-stack has no modifier, and a scope mismatch does not say which total it reads.
    decided: >
      The daemon-stack is {{ signed(layers[daemon_stack].modifier) }}. A scope mismatch reads the
      total after the layer's modifier. Layers and contexts apply to the resolver only.
    why: Bands are always read last, and the other rolls have modifiers of their own.
  recursion:
    title: Recursive rolls
    unclear: >
      Nothing says which total preserves /home/, which roll can collapse to DREAM, or how long an
      exit anchor lasts.
    decided: >
      You pick the total; the odds assume the higher. Either roll can collapse to DREAM, and the
      band still counts. An anchor lasts until you resolve in another layer, fall into DREAM or
      start a new scene. A Lock does not stand in for one.
    why: Only you know what your /home/ needs, and a danger that you could discard would be none.
  defense_total:
    title: What Plot Armor adds to
    unclear: Plot Armor adds to a Defense total, and no rule makes one.
    decided: >
      It adds to your Attack for the comparison, within one cap of {{ signed(device_cap) }} for all
      devices on the roll. The option `plot_armor` says whether it can win an exchange.
    why: The note on Thin Plot Armor says as much, and each side makes only one roll.
  device_slots:
    title: Which devices take a slot
    unclear: >
      The Red Herring is labeled as a bonus but described as a reroll, and the optional devices are
      not sorted into attack and defense.
    decided: >
      The Red Herring rerolls the foe's higher die, in the defense slot. The Foreshadow Token takes
      the next attack slot. The Coupon, the Hook and the Patch take none.
    why: The description is more exact than the label, and nobody would reroll the lower die.
  rebase_cost:
    title: What Rebase costs
    unclear: Rebase stands among the moves that cost ENTROPY, but has no price.
    decided: It is free, once a scene, and rerolls only your own dice.
    why: Its neighbors each state a cost in the place where it states a limit.
  order_of_effects:
    title: The order of effects
    unclear: Many things can change one roll, in no stated order.
    decided: >
      Rerolls come first, then the cache, bonuses, a stash and the Cliffhanger Hook. A roll gets one
      reroll. A kept die lasts for one roll of your own.
    why: Every reroll tells you to accept its result, and the cache says that modifiers follow it.
  cached_dice:
    title: What the cache holds
    unclear: The cache stores a total, but some layers look at the single dice.
    decided: >
      Write down both dice. The cache can replace any roll of {{ core_dice }} in play, even a foe's,
      and the layer then treats it as it would any other.
    why: Otherwise an air-gapped virch would have no lower die to drop.
  floors_and_foes:
    title: Floors, foes and scenes
    unclear: ENTROPY has no floor, foes have no stats, and nothing ends a scene.
    decided: >
      ENTROPY stops at {{ entropy.min }}. You give each foe its SKILL and COHERENCE. A new scene is
      a move, and a long rest brings back the Deus Ex Patch.
    why: Every limit of once a scene needs a moment at which it resets.
  after_the_fight:
    title: Escape and collapse
    unclear: The original does not say whether an escape is a hit, or what follows a collapse.
    decided: >
      An escape is a cost, so no stash cancels it. After a collapse you need a long rest. You cannot
      rest or set up a device in the middle of a fight.
    why: Leaving should never be free, and a setup has to come before its payoff.
  getting_devices:
    title: Where devices come from
    unclear: Devices are spent and come back, but nothing says how you get one.
    decided: You set one up in the story, and hold at most one of each kind.
    why: They are called setup and payoff, and a second copy would undo the limit of once a scene.
  sessions:
    title: Sessions and imported stats
    unclear: Stats may be imported, with no limits given, and nothing says what else outlasts a session.
    decided: >
      An imported stat must be one that the dice could give. A session opens with a long rest and a
      new scene.
    why: Imported and rolled branches can then share a table.

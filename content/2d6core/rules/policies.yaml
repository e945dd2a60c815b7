labels:
  standing: Still standing

policies:
  bare_handed:
    title: Bare-handed
    text: Moth trades blows with her equal until one of them collapses.
    character: moth
    start: &duel {foe_name: A rival branch, foe_skill: 10, foe_coherence: 19}
    turns: 60
    moves: [exchange]
    report: &outcome {standing: coherence > 0}

  stash_first:
    title: Stash first
    text: The same fight, but she first turns all her ENTROPY into stashes.
    character: moth
    start: *duel
    turns: 60
    until: not fighting()
    moves: [stash, exchange]
    report: *outcome

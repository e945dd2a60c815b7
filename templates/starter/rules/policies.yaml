# Ways to play. `rulepress simulate` plays thousands of games under each, and compares them.
policies:
  careful:
    character: wren
    moves:
      - {move: delve, if: oil > 2}
    report: {got_out: oil > 0}
  greedy:
    character: wren
    moves:
      - {move: delve, if: loot < 8}
    report: {got_out: oil > 0}

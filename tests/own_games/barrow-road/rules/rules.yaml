sets:
  skills: [dig, spot hidden, first aid]
labels:
  critical: {tone: good}
  success: {tone: good}
  failure: {tone: mixed}
  fumble: {tone: bad}
tracks:
  skill: {per: skills, min: 1, max: 99, start: 25}
  hp: {title: Hit points, min: 0, max: 12, start: 12}
  silver: 0+
procedures:
  test:
    takes: {target: 1-99, difficulty: [normal, hard]}
    gives: {result: [critical, success, failure, fumble]}
    steps:
      - text: Halve your skill, rounding up, if the test is hard.
        do: |
          if difficulty is hard: target = (target + 1) // 2
      - text: Roll d% and compare it with your skill.
        do: roll = d%
      - text: A tenth of your skill or less is a critical; 96-00 is a fumble.
        do: |
          if roll >= 96: result = fumble
          elif roll <= target // 10: result = critical
          elif roll <= target: result = success
          else: result = failure
moves:
  open_a_barrow:
    text: When you break into a mound, test Dig.
    roll: test(skill[dig])
    outcomes:
      critical: {text: Roll twice on the hoard table., do: "roll(hoard); roll(hoard)"}
      success: {roll: hoard}
      failure: Nothing but mud.
      fumble: hp -= 1d6
  patch_up:
    text: When you bind your wounds, test First Aid.
    roll: test(skill["first aid"], normal)
    outcomes:
      critical: hp += 3
      success: hp += 1d3
      failure: The bandage will not stay on.
      fumble: hp -= 1
characters:
  aldith:
    has: {skill: {dig: 60, spot hidden: 45, first aid: 30}}
policies:
  digger:
    character: aldith
    turns: 10
    until: hp <= 0
    moves:
      - {move: patch_up, if: hp < 6}
      - {move: open_a_barrow}
    report: {rich: silver >= 100}

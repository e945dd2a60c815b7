sets:
  stats: [Calm, Sharp, Warm]
labels:
  10+: {tone: good}
  7-9: {tone: mixed}
  6-: {tone: bad}
tracks:
  stat: {per: stats, min: -1, max: 3, signed: yes}
  hold: {min: 0, max: 3, text: Spend it one for one to ask a question.}
  forward: 0-1
  fatigue: 0-5
  crisis_clock: 0-6
  dawn: 0-8
lists:
  patients:
    fields: {name: text, clock: [4, 6, 8], recovery: 0-8}
turn: {after: tick}
procedures:
  tick: dawn += 1
moves:
  read_the_chart:
    text: When you study a patient's chart, roll +Sharp.
    roll: 2d6 + stat[Sharp]
    outcomes:
      10+: {text: Hold 3., do: hold = 3}
      7-9: {text: Hold 1., do: hold = 1}
      6-: crisis_clock += 1
  ask_a_question:
    text: "When you spend 1 hold, take +1 forward and ask one of these:"
    available: hold > 0
    free: yes
    do: |
      spend(hold, 1)
      forward = 1
    choose:
      - What is about to go wrong?
      - Who is lying to me?
      - What do they need most?
  hold_steady:
    text: When you act under pressure, roll +Calm and use up your forward.
    roll: 2d6 + stat[Calm] + forward
    do: forward = 0
    outcomes:
      10+: You do it.
      7-9:
        text: You do it, at a cost.
        choose:
          tired: fatigue += 1
          late: crisis_clock += 1
      6-: crisis_clock += 2; fatigue += 1
  tend:
    text: When you sit with a patient, roll +Warm.
    takes: {patient: patients}
    roll: 2d6 + stat[Warm]
    outcomes:
      10+: patient.recovery += 2
      7-9: patient.recovery += 1
      6-: fatigue += 1
characters:
  imre:
    has:
      stat: {Calm: +1, Sharp: +2, Warm: -1}
      patients: [{name: Bed nine, clock: 4, recovery: 0}]

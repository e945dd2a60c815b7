# The rules that the chapters in docs/prose.md print.
options:
  edition: [full, short]
tracks:
  health: {start: 5, min: 0, max: 5}
tables:
  loot:
    columns: [Item, Tier, Effect]
    rows:
      rope: [minor, Climb anything.]
      crown: [major, Rule anyone.]
moves:
  strike:
    text: When you strike, it hurts.
    choose: {bleed: health -= 1}

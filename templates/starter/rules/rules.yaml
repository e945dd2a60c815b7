# Each number stands here once. Change it, and the book, the odds and the sheet all follow.

# Tracks are the numbers that change in play. They never leave their range.
tracks:
  wits: {start: 1, min: 0, max: 3, signed: true, text: What you add to your rolls.}
  oil: {start: 6, min: 0, max: 6, text: What is left in your lamp.}
  loot: {start: 0, min: 0, max: 10, text: What you have found so far.}

# How the book prints a word of the rules, and in which colour.
labels:
  strong: {text: Strong hit, tone: good}
  weak: {text: Weak hit, tone: mixed}
  miss: {text: Miss, tone: bad}

# A row's key is a number or a range, such as 3-4 or 5+.
tables:
  troubles:
    roll: d6
    columns: [d6, Trouble]
    rows:
      1-2: The roof groans and the way back is gone.
      3-4: Black water rises to your knees.
      5: Something follows just beyond the light.
      6: A voice ahead calls you by name.

# A move is what a player can do. `text` is for the reader, and `do` for the computer.
moves:
  delve:
    text: When you press on into the dark, see what it costs you.
    available: oil > 0
    numbers: {delve_dice: 2d6, good: 10, fair: 7}
    gives: {result: [strong, weak, miss], total: number}
    steps:
      - text: Roll {{ delve_dice }} and add your Wits.
        do: total = roll(delve_dice) + wits
      - text: A total of {{ good }} or more is a strong hit, and {{ fair }} or more a weak hit.
        do: result = strong if total >= good else weak if total >= fair else miss
    by: result
    # The book puts plain gains and losses into words by itself. Anything else needs `text`.
    outcomes:
      strong: loot += 2
      weak: |
        loot += 1
        oil -= 1
      miss:
        text: Lose {{ spill }} Oil, and roll on {{ ref(troubles) }}.
        numbers: {spill: 2}
        do: |
          oil -= spill
          roll(troubles)

characters:
  wren:
    has: {wits: 2}

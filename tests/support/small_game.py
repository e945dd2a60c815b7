"""A small game with something for each view of the preview server."""

from tests.support.games import write_game

GAME = """
format: 1
title: Ferry
options:
  rough: {choices: [false, true], title: Rough water}
labels:
  across: {text: Across, tone: good}
  adrift: {text: Adrift, tone: bad}
tracks:
  name: {of: text}
  fuel: {start: 3, min: 0, max: 5}
  fares: {min: 0}
  lamp: {of: flag}
lists:
  parcels:
    fields:
      sender: text
      opened: {of: flag, default: false}
      inside: {of: text, hidden: not opened}
setup: sign_on
procedures:
  sign_on:
    do: name = ask("What are you called?")
  crossing:
    takes: {skill: 0-3}
    gives: {result: [across, adrift], total: number}
    steps:
      - text: Roll two dice, and add your skill and your fuel.
        do: total = roll(2d6) + skill + fuel
      - when: rough
        text: Take two off.
        do: total -= 2
      - do: result = across if total >= 11 else adrift
moves:
  cross:
    text: When you push off, make a crossing.
    roll: crossing
    outcomes: {across: fares += 2, adrift: fuel -= 1}
  take_a_parcel:
    text: Someone hands you a parcel.
    do: add(parcels, sender="Miller", inside="Smuggled pearls")
  peek:
    text: Open every parcel.
    available: len(parcels) > 0
    do: |
      for parcel in parcels:
        parcel.opened = true
characters:
  wren: {has: {name: Wren}}
examples:
  first:
    steps:
      - {move: cross, with: {skill: 1}, says: {result: across, fares: 2}}
sheets:
  log: {parts: [{lines: 5}]}
"""
LONG = "\n\n".join(f"Paragraph {number} tells of the river." for number in range(120))
FILES = {
    "game.yaml": GAME,
    "book/1-river.md": f"# The River\n\n{LONG}\n\n::: when rough\nThe water is rough.\n:::\n",
    "book/2-rules.md": "# Rules\n\nA tank holds {{ fuel.max }}.\n\n{{ moves() }}\n",
}


def ferry(folder, changes=None):
    return write_game(folder / "ferry", FILES | (changes or {}))

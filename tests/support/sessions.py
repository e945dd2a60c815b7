"""A small game with a bit of everything, for tests of play."""

from textwrap import dedent

from rulepress.document.plain import PlainWords
from rulepress.play.session import Session
from tests.support.games import game_of

HEIST = dedent("""
    title: Heist
    options: {pace: [slow, fast]}
    sets: {skills: [climb, sneak]}
    tracks:
      name: {of: text}
      max_hp: {start: 6, min: 1}
      hp: {start: 6, min: 0, max: max_hp}
      gold: {start: 2, min: 0, max: 99}
      mood: {of: [calm, wary, wild]}
      skill: {per: skills, min: 0, max: 3}
    lists:
      threats:
        fields:
          who: text
          fuse: 0-3
          size: {range: 1000-9999, draw: roll(d9000) + 999, hidden: fuse > 1}
    turn: {before: wake, after: tick}
    setup: make_a_thief
    characters:
      wren: {has: {name: Wren, skill: {climb: 2}}}
    procedures:
      make_a_thief: {do: 'name = ask("Who are you?")'}
      wake:
        do: |
          for threat in threats:
            if threat.fuse == 0:
              if confirm("Bribe?", name=bribe):
                gold -= 1
              else:
                hp -= 1
              remove(threat)
      tick:
        do: |
          for threat in threats:
            threat.fuse -= 1
    moves:
      scale:
        steps:
          - do: total = roll(2d6) + skill[climb]
          - name: cost
            choose:
              hurt: hp -= 1
              seen: {text: You are seen., do: mood = wary}
          - do: gold += roll(d20)
      stir: {do: 'add(threats, who="Guard", fuse=3)'}
      wait: {do: pass}
      shop:
        free: true
        takes: {price: 1-5}
        do: spend(gold, price)
      heal: {available: hp < max_hp, do: hp += 1}
    """)


def heist(*changes, **options):
    """The game, with each (old, new) replaced in its text."""
    text = HEIST
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return game_of(text, **options)


def begin(path, game=None, **more):
    more = {"character": "wren", "seed": "1", **more}
    return Session.start(game or heist(), path, PlainWords, **more)


def tracks(session):
    return {track.key: track.value for track in session.view().tracks}


def moves(session):
    return [move.name for group in session.view().moves for move in group.moves]


def told(session):
    """Every line of the journal, and of the step under way."""
    entries = [*session.journal(), session.view().under_way]
    return [line.text for entry in entries if entry for line in entry.lines]

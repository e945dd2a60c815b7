"""The odds explorer. Its address holds all that was moved, so a view can be bookmarked."""

from collections.abc import Mapping
from contextlib import suppress

from markupsafe import Markup
from msgspec import Struct, field
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rulepress.analysis.odds import Odds, assumed, odds
from rulepress.diagnostics import GameError, Source
from rulepress.engine.answerers import SeededDice
from rulepress.engine.machine import Machine
from rulepress.engine.request import as_written
from rulepress.engine.state import new_state, with_stated
from rulepress.model.game import Game
from rulepress.model.load import blank_game, with_options
from rulepress.model.rules import steps_of
from rulepress.web import controls as c
from rulepress.web.figures import Figures, compared, single
from rulepress.web.pages import Pages, card

#: No name of a game has a colon, so these parameters are free.
_ROLL, _BY, _ACROSS, _WHO, _OPTION = ":roll", ":by", ":across", ":who", "option:"
_NOBODY = "-"


class Exploration(Struct):
    """Filled in step by step, so that a problem leaves the controls that can mend it."""

    roll: str = ""
    rolls: dict[str, list[c.Choice]] = field(default_factory=dict)
    by: str = ""
    results: list[c.Choice] = field(default_factory=list)
    groups: dict[str, list[c.Control]] = field(default_factory=dict)
    across: c.Control | None = None
    figures: Figures | None = None
    card: Markup = field(default_factory=Markup)


class Explorer:
    def __init__(self, pages: Pages) -> None:
        self._pages, self._workshop = pages, pages.workshop
        self.routes = [Route("/odds", self.show)]

    async def show(self, request: Request) -> Response:
        query = {name: text.strip() for name, text in request.query_params.items() if text.strip()}
        return await self._workshop.lane.run(lambda: self._page(query))

    def _page(self, query: Mapping[str, str]) -> Response:
        found, problems = Exploration(), Markup()
        try:
            explore(self._workshop.state.game or blank_game(), query, found)
        except GameError as failure:
            problems = self._pages.problems(failure.problems)
        return self._pages.page("odds", view="odds", found=found, problems=problems)


def explore(base: Game, query: Mapping[str, str], found: Exploration) -> None:
    options = _options(base, query)
    option_controls = c.option_controls(base, options, _OPTION)
    found.groups = {"Inputs": [], "Tracks": [], "Choices": [], "Options": option_controls}
    found.roll, found.rolls = query.get(_ROLL, ""), _rolls(base)
    game = with_options(base, as_written(options))
    found.rolls = _rolls(game)
    first = next((group[0].value for group in found.rolls.values()), "2d6")
    roll = found.roll = found.roll or first
    found.results = _results(game, roll)
    by = found.by = query.get(_BY, found.results[0].value if found.results else "")
    found.card = card(game, roll) if roll in (*game.routines, *game.rules.tables) else Markup()

    read = c.state_read(game, roll, by)
    characters = [c.Choice(str(n), game.title_of(n, s)) for n, s in game.rules.characters.items()]
    # Only a character has records, and a rule that reads them is of little interest without any.
    needs_one = characters and read & game.symbols.lists.keys()
    able = _able(game, roll) or [one.value for one in characters]
    who = query.get(_WHO, able[0] if needs_one else _NOBODY)
    if characters and (read or who != _NOBODY):
        offered = (c.Choice(_NOBODY, "A blank sheet"), *characters)
        found.groups["Tracks"].append(c.Control(_WHO, "Character", who, offered))
    state = new_state(game, None if who == _NOBODY else Source(who))
    tracks = list(c.track_controls(game, read, state))
    inputs = list(c.input_controls(game, roll, state, query))
    choices = list(c.choice_controls(game, roll, query))
    given = {one.name: query[one.name] for one in (*inputs, *tracks, *choices) if one.name in query}
    given |= {} if who == _NOBODY else {"character": who}
    shown = dict(given)
    with suppress(GameError):  # Working out the odds will report it.
        stated = {one.name: given[one.name] for one in tracks if one.name in given}
        tracks = list(c.track_controls(game, read, with_stated(game, state, as_written(stated))))
        shown |= assumed(game, roll, given)
    found.groups["Inputs"] = list(c.input_controls(game, roll, state, shown))
    found.groups["Tracks"] += [replace(one, value=given.get(one.name, one.value)) for one in tracks]
    found.groups["Choices"] = choices

    movable = {one.name: one for group in found.groups.values() for one in group if one.swept}
    across = movable.get(query.get(_ACROSS, ""))
    axes = (c.Choice("", "Nothing"), *(c.Choice(name, one.label) for name, one in movable.items()))
    found.across = c.Control(_ACROSS, "Compare across", across.name if across else "", axes)
    counted = game.label(by) if by else "Result"
    if not across:
        found.figures = single(game, roll, counted, odds(game, roll, given, by))
        return
    cases: dict[c.Choice, Odds] = {}
    refused = []
    for choice in across.swept:
        try:
            cases[choice] = _odds_at(game, roll, given, by, across.name, choice.value)
        except GameError as failure:
            refused += failure.problems
    if not cases:
        raise GameError(*refused[:1])
    found.figures = compared(game, roll, counted, across, cases)


def _odds_at(game: Game, roll: str, given: dict[str, str], by: str, name: str, value: str) -> Odds:
    if name.startswith(_OPTION):
        return odds(with_options(game, as_written(_options(game, {name: value}))), roll, given, by)
    changed = given | {"character" if name == _WHO else name: value}
    if name == _WHO and value == _NOBODY:
        del changed["character"]
    return odds(game, roll, changed, by)


def _options(game: Game, query: Mapping[str, str]) -> dict[str, str]:
    return {str(n): query[_OPTION + n] for n in game.info.options if _OPTION + n in query}


def _rolls(game: Game) -> dict[str, list[c.Choice]]:
    """Those that the book words come first."""
    rules = game.rules
    told = [name for name, p in rules.procedures.items() if any(s.text for s in steps_of(p))]
    groups: dict[str, list[str]] = {
        "Rolls": [name for name in told if _is_random(game, name)],
        "Moves": [name for name in rules.moves if _is_random(game, name)],
        "Tables": [name for name, table in game.symbols.tables.items() if table.dice],
        "Other procedures": [n for n in rules.procedures if n not in told and _is_random(game, n)],
    }
    groups["Rolls"].sort(key=lambda name: _prominence(game, name), reverse=True)
    groups = {key: [n for n in ns if _can_begin(game, n)] for key, ns in groups.items()}
    return {
        label: [c.Choice(str(name), game.label(name)) for name in names]
        for label, names in groups.items()
        if names
    }


def _takes_record(game: Game, name: str) -> bool:
    signature = game.symbols.procedures.get(name)
    return bool(signature and any(domain.kind.owner for domain in signature.takes.values()))


def _can_begin(game: Game, name: str) -> bool:
    """No control makes a record, so a rule that takes one needs a character who has it."""
    return not _takes_record(game, name) or bool(_able(game, name))


def _able(game: Game, name: str) -> list[str]:
    """The characters who have the records that a rule takes."""
    found = []
    for who in game.rules.characters if _takes_record(game, name) else ():
        with suppress(GameError):
            Machine(game, SeededDice(""), new_state(game, who), logging=False).run(name)
            found.append(str(who))
    return found


def _prominence(game: Game, name: str) -> tuple[bool, bool, bool]:
    """A game's main roll is likely to give good and bad results, and to need no record."""
    signature = game.symbols.procedures[name]
    words = next((domain.kind.words for domain in signature.gives.values()), ())
    plain = bool(signature.gives) and not _takes_record(game, name)
    return plain, any(game.tone(word) != "neutral" for word in words), bool(words)


def _is_random(game: Game, name: str) -> bool:
    return any(site.role in ("roll", "draw") for site in game.program.asked_in(name))


def _results(game: Game, roll: str) -> list[c.Choice]:
    """A procedure's own results, and then the tracks that it may change."""
    if not (signature := game.symbols.procedures.get(roll)):
        return []
    found = [c.Choice(str(name), game.label(name)) for name in signature.gives]
    changed = game.program.effects(roll).writes
    for name, track in game.symbols.tracks.items():
        if f"t_{name}" in changed and not track.domain.kind.owner:
            label = game.label(name)
            parts = [c.Choice(f"{name}[{w}]", f"{label}: {game.label(w)}") for w in track.per]
            found += parts or [c.Choice(str(name), label)]
    lists = (name for name in game.symbols.lists if f"t_{name}" in changed)
    return found + [c.Choice(f"len({name})", f"{game.label(name)}: how many") for name in lists]

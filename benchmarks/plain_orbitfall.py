"""Orbitfall under its `prep_when_warned` policy, written straight in Python as a yardstick.

It keeps the same state and tally as the simulator, but has only the moves that this policy makes
and the consequences of the two themes that it names.
"""

from collections import Counter
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct


class Consequence(NamedTuple):
    major: bool
    target: str
    amount: Any = 1


CONSEQUENCES = {
    "extraction": [
        Consequence(False, "cargo", -1),
        Consequence(False, "instability"),
        Consequence(False, "quality", -1),
        Consequence(False, "snag", "breach"),
        Consequence(True, "cargo", -2),
        Consequence(True, "instability", 2),
        Consequence(True, "asset", "breach"),
        Consequence(True, "reserve", -1),
    ],
    "external": [
        Consequence(False, "exposure"),
        Consequence(False, "tag", "obligation"),
        Consequence(False, "haircut", 10),
        Consequence(False, "rival_clock"),
        Consequence(True, "exposure", 2),
        Consequence(True, "tag", "hostile_clause"),
        Consequence(True, "tag", "scene"),
        Consequence(True, "faction_favor", -1),
    ],
}
THEMES = tuple(CONSEQUENCES)
RATINGS = {"survey": 3, "breach": 2, "process": 1, "haul": 1, "nerve": 2}
CEILINGS = {"pressure": 10, "haircut": 100}
FAMILY_SHOWS_AT = {1: 1, 2: 1, 3: 0}


class Complication(Struct):
    theme: str
    severity: int
    fuse: int
    origin: int
    starting_fuse: int
    fresh: bool = True
    revealed: bool = False


class Asset(Struct):
    name: str
    stat: str
    bonus: int
    online: bool = True


class Job:
    def __init__(self, random: Random) -> None:
        self.chance = random.random
        self.tracks = Counter(pressure=1, momentum=2, reserve=3, faction_favor=1)
        self.prep = dict.fromkeys(THEMES, 0)
        self.snag = dict.fromkeys(RATINGS, 0)
        self.assets = [Asset("Plasma cutter", "breach", 1)]
        self.queue: list[Complication] = []
        self.tags: list[str] = []
        #: Whether each is fresh, by its target.
        self.hindrances: dict[str, bool] = {}
        self.delivered = self.lockout = False
        self.made: Counter[tuple[str, int]] = Counter()

    def die(self, sides: int) -> int:
        return int(self.chance() * sides) + 1

    def change(self, track: str, amount: int) -> None:
        self.tracks[track] = max(0, min(CEILINGS.get(track, 10**9), self.tracks[track] + amount))

    def hindered(self, target: str) -> bool:
        return not self.hindrances.get(target, True)

    def score(self, stat: str, bonus: int) -> int:
        pressure = self.tracks["pressure"]
        snag, self.snag[stat] = self.snag[stat], 0
        return self.die(6) + RATINGS[stat] + bonus - snag - (pressure >= 5) - (pressure >= 8)

    def act(self, move: str, stat: str, queues: bool = True) -> int:
        helping = [a for a in self.assets if a.online and a.stat == stat]
        score = self.score(stat, sum(a.bonus for a in helping if not self.hindered(a.name)))
        dice = self.die(10), self.die(10)
        hits = (score > dice[0]) + (score > dice[1])
        self.made[move, hits] += 1
        if queues and hits < 2:
            for theme, die in zip(THEMES, dice, strict=True):
                if score <= die:
                    loss = die - score
                    spread = score - min(dice) if hits else loss
                    severity = 1 + (loss > 2) + (loss > 4) + self.tracks.pop("echo", 0)
                    fuse = 1 + (spread > 2) + (spread > 5)
                    self.queue.append(Complication(theme, severity, fuse, die, fuse))
            if not hits:
                self.change("pressure", 1)
        return hits

    def resolve(self, item: Complication) -> None:
        severity = item.severity
        if spent := min(3, self.prep[item.theme]):
            self.prep[item.theme] -= spent
            score = self.score(max(RATINGS, key=RATINGS.__getitem__), spent)
            hits = (score > min(10, 4 + severity)) + (score > item.origin)
            severity = max(0, severity - hits)
            if not hits:
                self.change("pressure", 1)
        if severity:
            self.pay_the_price(CONSEQUENCES[item.theme], severity)
        self.queue.remove(item)

    def pay_the_price(self, consequences: list[Consequence], severity: int) -> None:
        family: Consequence | None = consequences[self.die(len(consequences)) - 1]
        serious = [True] if family and family.major else [False, False]
        tiers = ([False], serious, [True, False])[min(severity, 3) - 1] + [False] * (severity - 3)
        for major in tiers:
            fitting = [c for c in consequences if c.major == major]
            if family in fitting:
                picked, family = family, None
            else:
                picked = fitting[self.die(len(fitting)) - 1]
            self.suffer(picked.target, picked.amount)

    def suffer(self, target: str, amount: Any) -> None:
        if target == "snag":
            self.snag[amount] += 1
        elif target == "tag":
            self.tags.append(amount)
        elif target != "asset":
            self.change(target, amount)
        elif working := [a for a in self.assets if a.online and a.stat == amount]:
            working[0].online = False
        else:
            self.change("repair_cost", 1)

    def forecast(self, theme: str) -> None:
        hits = self.act("forecast", "survey", queues=False)
        self.prep[theme] = min(4, self.prep[theme] + hits)
        self.lockout = False
        if not hits:
            self.change("pressure", 1)
        elif hits == 2 and self.queue:
            waiting = [q for q in self.queue if not q.revealed]
            unknown = [q for q in waiting if q.fuse > FAMILY_SHOWS_AT[q.starting_fuse]]
            (unknown or self.queue)[0].revealed = True

    def take_action(self) -> None:
        tracks = self.tracks
        warned = [q.theme for q in self.queue if q.fuse and self.prep[q.theme] < 2]
        if warned and not self.hindered("forecast"):
            self.forecast(warned[0])
        elif self.delivered and tracks["cargo"] and not self.hindered("close"):
            if hits := self.act("close", "nerve"):
                paid = max(0, (75, 100)[hits - 1] - tracks.pop("haircut", 0))
                self.change("credits", tracks.pop("cargo") * paid)
                self.delivered = False
            else:
                self.change("rival_clock", 1)
        elif tracks["cargo"] >= 4 and not self.delivered and not self.hindered("ride"):
            self.snag["haul"] += tracks.pop("travel_risk", 0)
            hits = self.act("ride", "haul")
            self.delivered = hits > 0
            self.change(("repair_cost", "exposure", "momentum")[hits], 1)
        elif not self.lockout and not self.hindered("fracture"):
            hits = self.act("fracture", "breach")
            self.change(*(("cargo", 2) if hits else ("reserve", -1)))
            self.change("quality" if hits == 2 else "instability", 1)
        else:
            self.forecast(THEMES[0])

    def play(self, turns: int = 20) -> Counter[str]:
        for _ in range(turns):
            for item in [due for due in self.queue if not due.fuse]:
                self.resolve(item)
            self.take_action()
            for item in self.queue:
                item.fuse -= not item.fresh
                item.fresh = False
            self.hindrances = {target: False for target, fresh in self.hindrances.items() if fresh}
        return self.tracks

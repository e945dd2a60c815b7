"""Orbitfall under its `prep_when_warned` policy, written straight in Python as a yardstick.

It plays Sera, who only ever names Extraction and External, so it has just their consequences.
"""

from collections import Counter
from dataclasses import dataclass
from random import Random

#: For each theme and tier, what each consequence adds to which tracks.
CONSEQUENCES = {
    ("extraction", False): [("cargo", -1), ("instability", 1), ("quality", -1), ("breach_snag", 1)],
    ("extraction", True): [("cargo", -2), ("instability", 2), ("rig", 0), ("reserve", -1)],
    ("external", False): [("exposure", 1), ("tags", 1), ("haircut", 10), ("rival_clock", 1)],
    ("external", True): [("exposure", 2), ("tags", 1), ("tags", 1), ("faction_favor", -1)],
}
THEMES = ("extraction", "external")


@dataclass
class Complication:
    theme: str
    severity: int
    fuse: int
    origin: int
    fresh: bool = True


class Job:
    def __init__(self, random: Random) -> None:
        self.chance = random.random
        self.tracks = Counter(pressure=1, momentum=2, reserve=3, faction_favor=1)
        self.prep = dict.fromkeys(THEMES, 0)
        self.queue: list[Complication] = []
        self.rig_online, self.delivered = True, False

    def die(self, sides: int) -> int:
        return int(self.chance() * sides) + 1

    def change(self, track: str, amount: int) -> None:
        most = {"pressure": 10, "haircut": 100}.get(track, 10**9)
        self.tracks[track] = max(0, min(most, self.tracks[track] + amount))

    def score(self, bonus: int) -> int:
        pressure = self.tracks["pressure"]
        return self.die(6) + bonus - (pressure >= 5) - (pressure >= 8)

    def act(self, bonus: int, queues: bool = True) -> int:
        score = self.score(bonus)
        dice = self.die(10), self.die(10)
        hits = (score > dice[0]) + (score > dice[1])
        if queues and hits < 2:
            for theme, die in zip(THEMES, dice, strict=True):
                if score <= die:
                    loss = die - score
                    spread = score - min(dice) if hits else loss
                    severity, fuse = 1 + (loss > 2) + (loss > 4), 1 + (spread > 2) + (spread > 5)
                    self.queue.append(Complication(theme, severity, fuse, die))
            if not hits:
                self.change("pressure", 1)
        return hits

    def resolve(self, item: Complication) -> None:
        severity = item.severity
        if spent := min(3, self.prep[item.theme]):
            self.prep[item.theme] -= spent
            score = self.score(3 + spent)
            hits = (score > min(10, 4 + severity)) + (score > item.origin)
            severity = max(0, severity - hits)
            if not hits:
                self.change("pressure", 1)
        if severity:
            # The family is an even draw, so all that it decides is the tier at severity 2.
            serious = [True] if self.die(2) == 1 else [False, False]
            for major in ([False], serious, [True, False])[severity - 1]:
                track, amount = CONSEQUENCES[item.theme, major][self.die(4) - 1]
                if track != "rig":
                    self.change(track, amount)
                elif self.rig_online:
                    self.rig_online = False
                else:
                    self.change("repair_cost", 1)
        self.queue.remove(item)

    def take_action(self) -> None:
        tracks = self.tracks
        if warned := [q.theme for q in self.queue if q.fuse and self.prep[q.theme] < 2]:
            hits = self.act(3, queues=False)
            self.prep[warned[0]] = min(4, self.prep[warned[0]] + hits)
            if not hits:
                self.change("pressure", 1)
        elif self.delivered and tracks["cargo"]:
            if hits := self.act(2):
                paid = max(0, (75, 100)[hits - 1] - tracks.pop("haircut", 0))
                self.change("credits", tracks.pop("cargo") * paid)
                self.delivered = False
            else:
                self.change("rival_clock", 1)
        elif tracks["cargo"] >= 4 and not self.delivered:
            hits = self.act(1)
            self.delivered = hits > 0
            self.change(("repair_cost", "exposure", "momentum")[hits], 1)
        else:
            hits = self.act(2 + self.rig_online - tracks.pop("breach_snag", 0))
            self.change(*(("cargo", 2) if hits else ("reserve", -1)))
            self.change("quality" if hits == 2 else "instability", 1)

    def play(self, turns: int = 20) -> Counter[str]:
        for _ in range(turns):
            for item in [due for due in self.queue if not due.fuse]:
                self.resolve(item)
            self.take_action()
            for item in self.queue:
                item.fuse -= not item.fresh
                item.fresh = False
        return self.tracks

"""Seeded English that reads like a rulebook from a distance.

Typst remembers the layout of what it has seen, so repeated filler would flatter it.
"""

from random import Random

_NOUNS = """anchor archive ambush bargain beacon bridge broker caravan cellar charter cistern
companion compass convoy courier crossing current debt distance engine envoy expedition favour
ferry forge fortress frontier garrison gate guide harbour harvest hazard hearth hunter island
journey keeper ladder lantern ledger lock map market marsh messenger mine navigator oath
obstacle orchard outpost passage patrol pilgrim promise quarry question ransom refuge relic
reputation ridge rival river road rope ruin rumour scout season secret sentinel shelter shrine
signal smuggler storm stranger supply threshold tide tower trail treaty tunnel valley vault
vessel village wager warden watch weather well wilderness winter witness workshop wound"""
_VERBS = """abandon accept answer approach avoid break carry challenge choose claim climb conceal
cross defend describe discover doubt escape examine face find follow gather guard hold ignore
inspect keep leave lose mark mend name negotiate offer open outrun protect question reach
recover refuse remember repair reveal risk search secure share spend study survive test
threaten trade trust uncover use watch weaken"""
_ADJECTIVES = """abandoned ancient bitter broken buried careful cold costly crowded dangerous deep
desperate distant drowned empty familiar fickle forgotten fragile frozen generous grey hidden
hollow honest hungry impatient last lonely loyal narrow nearest old open patient quiet reckless
restless rich ruined sacred shallow silent slow steady stubborn sudden tangled uncertain
unexpected wary weary wild"""
NOUNS, VERBS, ADJECTIVES = _NOUNS.split(), _VERBS.split(), _ADJECTIVES.split()
_SUBJECTS = ("you", "you may", "you must", "they", "the players", "you can", "the others will")
_PLACES = ("in", "at", "near", "beyond", "under", "before", "with", "without", "for", "from", "of")
_OPENERS = ("when", "if", "once", "unless", "as soon as", "whenever", "although", "after")


class Prose:
    def __init__(self, random: Random) -> None:
        self._random, self._pick = random, random.choice
        self._titles: set[str] = set()

    def title(self) -> str:
        """Never the same one twice."""
        title = f"{self._pick(ADJECTIVES)} {self._pick(NOUNS)}"
        while title in self._titles:
            title = f"{self._pick(VERBS)} the {self._pick(ADJECTIVES)} {self._pick(NOUNS)}"
        self._titles.add(title)
        return title.title().replace(" The ", " the ")

    def thing(self) -> str:
        adjective = f"{self._pick(ADJECTIVES)} " * (self._random.random() < 0.45)
        return f"{self._pick(('the', 'the', 'your', 'one', 'each'))} {adjective}{self._pick(NOUNS)}"

    def clause(self) -> str:
        place = f" {self._pick(_PLACES)} {self.thing()}" * (self._random.random() < 0.55)
        return f"{self._pick(_SUBJECTS)} {self._pick(VERBS)} {self.thing()}{place}"

    def sentence(self) -> str:
        form = self._pick(("{0}", "{0}", "{2} {0}, {1}", "{0}, and {1}", "{0} {2} {1}"))
        return form.format(self.clause(), self.clause(), self._pick(_OPENERS)).capitalize() + "."

    def sentences(self, least: int, most: int) -> str:
        return " ".join(self.sentence() for _ in range(self._random.randint(least, most)))

"""Values that are not picked until a rule looks at them.

A search starts with every input, track and field unknown. A rule can copy an unknown freely. Any
other use raises `Needed`, and the search then tries that step again with each possible value.
"""

from collections.abc import Callable
from typing import Any, NoReturn

from rulepress.language.compiled import Site
from rulepress.language.symbols import Domain


class Needed(Exception):
    """Holds the unknown that a rule has looked at and, for a pool, any test of its dice."""


class Unknown:
    __slots__ = ("domain", "label", "site", "slot", "usual")

    def __init__(
        self,
        label: str,
        domain: Domain | None,
        usual: Any = None,
        slot: str = "",
        site: Site | None = None,
    ) -> None:
        self.label = label
        #: None for a whole list of records.
        self.domain = domain
        #: The value to try first.
        self.usual = usual
        #: The track or list that it is a part of, or else the choice that it answers.
        self.slot = slot
        self.site = site

    __hash__ = object.__hash__

    def _needed(self, *_: object) -> NoReturn:
        raise Needed(self)

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __bool__ = _needed
    __add__ = __sub__ = __mul__ = __floordiv__ = __mod__ = __pow__ = __neg__ = __abs__ = _needed
    __radd__ = __rsub__ = __rmul__ = __rfloordiv__ = __rmod__ = __rpow__ = __index__ = _needed
    __len__ = __iter__ = __getitem__ = __contains__ = __str__ = __format__ = __getattr__ = _needed


def known(value: Any) -> Any:
    """The value, once no part of it is unknown."""
    for part in value if type(value) is tuple else ():
        known(part)
    if isinstance(value, Unknown):
        raise Needed(value)
    return value


Fill = Callable[[Any], tuple[Any, ...]]


def filler(holder: tuple[Any, ...], unknown: Unknown, met: dict[int, Fill | None]) -> Fill | None:
    """A function that gives the holder with a value in each place of the unknown, if it has any.

    States share most of their parts, so `met` keeps the answers for those, by identity.
    """
    direct, deeper = [], []
    for at, part in enumerate(holder):
        if part is unknown:
            direct.append(at)
        elif isinstance(part, tuple):
            if id(part) not in met:
                met[id(part)] = filler(part, unknown, met)
            if fill := met[id(part)]:
                deeper.append((at, fill))
    if not direct and not deeper:
        return None
    parts = list(holder)

    def filled(value: Any) -> tuple[Any, ...]:
        for at in direct:
            parts[at] = value
        for at, inner in deeper:
            parts[at] = inner(value)
        return tuple(parts)

    return filled

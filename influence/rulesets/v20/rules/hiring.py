"""Reading a hire: `contact 2, Underworld, Gangs`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.v20.rules import holdings, spelling
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Asset, World
from influence.text import names
from influence.text.arguments import UsageError, items

_KIND_AND_LEVEL = re.compile(
    r"(?:an? )?(?:(?:level )?(?P<before>[0-9]{1,2}) )?(?P<kind>spirit slave|[a-z-]+)"
    r"(?: (?:level )?(?P<after>[0-9]{1,2}))?(?: (?:in )?(?P<area>.+))?",
    re.IGNORECASE,
)


class Wanted(NamedTuple):
    kind: str
    level: int | None = None
    area: str = ""
    expertise: Sequence[str] = ()


def read_hire(world: World, owner: str, name: str, typed: str) -> Asset:
    return new_hire(world, owner, name, read_wanted(typed))


def read_wanted(typed: str) -> Wanted:
    first, *rest = items(typed[:400]) or [""]
    parts = _KIND_AND_LEVEL.fullmatch(" ".join(first.split()))
    if parts is None:
        raise UsageError("Say what to hire, and at what level.")
    rest = [parts["area"], *rest] if parts["area"] else rest
    level = parts["before"] or parts["after"]
    return Wanted(parts["kind"], int(level) if level else None, "".join(rest[:1]), rest[1:])


def new_hire(world: World, owner: str, name: str, wanted: Wanted) -> Asset:
    """Checks it. Without a level it is the best that the money buys."""
    name = limits.one_line(name, limits.NAME_LENGTH, "The hire's name")
    kind, rules = spelling.kind(wanted.kind), world.rules
    areas = (spelling.area(wanted.area, rules),) if wanted.area else ()
    expertise = tuple(dict.fromkeys(spelling.expertise(e, areas, rules) for e in wanted.expertise))
    options = holdings.hire_options(world.characters[owner], rules)
    best = max((level for way in options for level in way), default=1)
    level = best if wanted.level is None else wanted.level
    hire = Asset(f"new:{name}", owner, name, kind, level, areas, expertise, hired=True)
    faults = list(holdings.asset_faults(world, hire))
    if faults:
        raise Refusal(f"{name} was not hired.", faults)
    return hire


def areas_in(text: str, rules: Rules) -> list[str]:
    """The areas that prose names, whole or by either half of a name like Arts & Community."""
    folded, found = names.fold(text), {}
    for area in rules.areas:
        halves = "|".join(map(re.escape, names.fold(area).split(" and ")))
        if match := re.search(rf"\b(?:{halves})", folded):
            found[area] = match.start()
    return sorted(found, key=found.__getitem__)

"""Lists of merits or rites, with the dots of each."""

from collections.abc import Iterable

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.groups.rules.state import MOST_DOTS
from influence.text import names
from influence.text.arguments import number_between, pairs

_MOST_RATED = 40


def with_dots(held: dict[str, int], changes: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Sets each one's dots. One with none is removed."""
    held = dict(held)
    for name, dots in changes:
        held[spelled(name, held)] = dots
    if len(held) > _MOST_RATED:
        raise Refusal(f"A sheet holds {_MOST_RATED} of those. Remove some, with 0 dots.")
    return {name: dots for name, dots in held.items() if dots}


def listed_in(text: str) -> list[tuple[str, int]]:
    """Reads a storyteller's list, such as "Haven 2, Herd 0"."""
    return [(name, number_between(dots, "the dots", 0, MOST_DOTS)) for name, dots in pairs(text)]


def spelled(typed: str, held: dict[str, int]) -> str:
    name = limits.one_line(typed, limits.NAME_LENGTH, "The name")
    same = (each for each in held if names.fold(each) == names.fold(name))
    return next(same, name.title() if name.islower() else name)


def rated(held: dict[str, int]) -> str:
    return ", ".join(f"{name} {dots}" for name, dots in held.items())

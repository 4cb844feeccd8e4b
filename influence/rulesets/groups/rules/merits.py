"""Lists of merits or rites, with the dots of each."""

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.groups.rules.state import MOST_DOTS
from influence.text import names
from influence.text.arguments import UsageError, items, number_between

_MOST_RATED = 40


def with_dots(held: dict[str, int], typed: str) -> dict[str, int]:
    """Applies a list such as "Haven 2, Herd 0"."""
    held = dict(held)
    for item in items(typed) or [""]:
        name, dots = name_and_dots(item, held)
        held[name] = dots
    if len(held) > _MOST_RATED:
        raise Refusal(f"A sheet holds {_MOST_RATED} of those. Remove some, with 0 dots.")
    return {name: dots for name, dots in held.items() if dots}


def name_and_dots(typed: str, held: dict[str, int]) -> tuple[str, int]:
    name, _, dots = typed.rpartition(" ")
    if not name:
        raise UsageError("Give a name, and then its dots.")
    return spelled(name, held), number_between(dots, "the dots", 0, MOST_DOTS)


def spelled(typed: str, held: dict[str, int]) -> str:
    name = limits.one_line(typed, limits.NAME_LENGTH, "The name")
    same = (each for each in held if names.fold(each) == names.fold(name))
    return next(same, name.title() if name.islower() else name)


def rated(held: dict[str, int]) -> str:
    return ", ".join(f"{name} {dots}" for name, dots in held.items())

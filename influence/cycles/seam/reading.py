"""Reading the parts of an order that several rulesets have in common."""

from collections.abc import Collection
from typing import Any

from influence.cycles.seam.records import Person
from influence.cycles.seam.turn import Turn
from influence.text import names
from influence.text.arguments import number, split

# The shape of a new total, or of a change such as +1.
TOTAL_OR_CHANGE = r"[+-]?[0-9]+"


def subject(turn: Turn[Any], typed: str, then: str) -> tuple[Person, str]:
    """Reads a storyteller's `<character>/<the rest>`. `then` says what the rest should be."""
    name, rest = split(typed, "/", f"Give a character, a slash, and {then}.")
    return judged(turn, name), rest


def judged(turn: Turn[Any], typed: str) -> Person:
    """Finds a character whom a storyteller's verb names, and so concerns."""
    turn.concerns(who := turn.find(typed))
    return who


def set_or_changed(old: int, typed: str, what: str) -> int:
    """A bare number takes the place of the old one, and a signed one is added to it."""
    return number(typed, what) + (old if typed.startswith(("+", "-")) else 0)


def traits(typed: str, known: Collection[str]) -> tuple[str, ...]:
    """Reads a pool of traits, as in "Charisma + Socialize"."""
    named = map(str.strip, typed.split("+"))
    return tuple(names.pick_name(name, known, "There is no trait") for name in named)

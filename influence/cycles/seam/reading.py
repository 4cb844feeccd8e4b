"""Reading the parts of an order that several rulesets have in common."""

from collections.abc import Collection
from typing import Any

from influence.cycles.seam.records import Person
from influence.cycles.seam.turn import Turn
from influence.text import names
from influence.text.arguments import number, split


def subject(turn: Turn[Any], typed: str, then: str) -> tuple[Person, str]:
    """Reads a storyteller's `<character>/<the rest>`. `then` says what the rest should be."""
    name, rest = split(typed, "/", f"Give a character, a slash, and {then}.")
    who = turn.find(name)
    turn.concerns(who)
    return who, rest


def set_or_changed(old: int, typed: str, what: str) -> int:
    """A bare number takes the place of the old one, and a signed one is added to it."""
    return number(typed, what) + (old if typed.startswith(("+", "-")) else 0)


def traits(typed: str, known: Collection[str]) -> tuple[str, ...]:
    """Reads a pool of traits, as in "Charisma + Socialize"."""
    named = map(str.strip, typed.split("+"))
    return tuple(names.pick_name(name, known, "There is no trait") for name in named)

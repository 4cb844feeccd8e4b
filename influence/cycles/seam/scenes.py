"""Reading the pool that a player types for +roll."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from influence.core import limits
from influence.cycles.seam.turn import Turn
from influence.text import names, words
from influence.text.arguments import UsageError, as_number, number_between

_LONGEST = 300
_AGAINST = re.compile(
    r"(?: (?:vs\.?|against|at|diff(?:iculty)?|tn)(?![a-z]))+ ?(.*)|(?<![+-]) ([0-9]+)$", re.I
)
_TERM = re.compile(r"\+|(?=-\s?[0-9])")
_DICE = re.compile(r"(?<=[0-9]) ?(?:d(?:6|10)?|dice|die)\b", re.IGNORECASE)


@dataclass(frozen=True)
class TypedPool:
    parts: tuple[tuple[int, str], ...]  # dice, each with its trait or with "" for a plain number
    against: str = ""  # what followed "vs"

    @property
    def dice(self) -> int:
        return sum(dice for dice, _ in self.parts)

    @property
    def seen_as(self) -> str:
        return " + ".join(why or str(dice) for dice, why in self.parts).replace("+ -", "- ")

    def plus(self, dice: int, why: str) -> "TypedPool":
        return TypedPool((*self.parts, (dice, why)), self.against)

    def __str__(self) -> str:
        if len(self.parts) == 1 and not self.parts[0][1]:
            return words.dice(self.dice)
        made_up = words.added_up((dice, why or "extra") for dice, why in self.parts)
        return f"{words.dice(self.dice)} ({made_up})"


def read_pool(turn: Turn[Any], typed: str, traits: Collection[str] = ()) -> TypedPool:
    """Reads "Wits + Lore + 2 vs 3" against the actor's sheet. "5 3" is five dice against 3."""
    line = _DICE.sub("", " ".join(limits.within(typed, _LONGEST, "The roll").split()))
    against = _AGAINST.search(line)
    terms = _TERM.split(line[: against.start()] if against else line)
    parts = tuple(_part(turn, term, traits) for term in map(str.strip, terms) if term)
    if not parts:
        raise UsageError("Say what to roll.")
    pool = TypedPool(parts, (against[1] or against[2] or "") if against else "")
    number_between(str(max(pool.dice, 0)), "the dice", 0, limits.DICE_IN_A_POOL)
    return pool


def _part(turn: Turn[Any], term: str, traits: Collection[str]) -> tuple[int, str]:
    if (dice := as_number(term.replace(" ", ""))) is not None:
        return dice, ""
    fix = f"Give a number of dice{', or ' + words.listed(traits, 'or') if traits else ''}."
    trait = names.pick_name(term, traits, "These rules have no trait", fix)
    return turn.trait(turn.actor, trait), trait

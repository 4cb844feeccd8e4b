"""What a ruleset hands back from a cycle: codes and facts, which are worded when shown."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from influence.text.screens import Fields, Span, Tone

# A code and its values, such as ("success", 2). `Ruleset.phrase` puts one into words.
Finding = Sequence[Any]

SCENE = ("scene",)  # the verdict on an order that is held for live play


def pack(findings: Iterable[Finding]) -> str:
    """Makes a column of findings, one to a line, so that no findings make an empty string."""
    return "\n".join(map(json.dumps, findings))


def unpack(column: str | None) -> list[Finding]:
    return [json.loads(line) for line in (column or "").splitlines()]


class Lapse(StrEnum):
    """Why an order does not count. These values are stored."""

    ILLEGAL = "illegal"
    UNAPPROVED = "unapproved"
    UNREAD = "unread"
    UNSUBMITTED = "unsubmitted"
    VOID = "void"


class Lapsed(NamedTuple):
    """`reason` is a storyteller's own words, or the fault as the order's owner was told it."""

    code: str
    reason: str = ""

    def __str__(self) -> str:
        match self.code:
            case Lapse.UNAPPROVED:
                return "Its asset was still waiting for a storyteller's approval."
            case Lapse.UNREAD:
                return "No storyteller read it in time, so it was never rolled."
            case Lapse.UNSUBMITTED:
                return "It was given in time, but never submitted."
            case Lapse.VOID:
                return f"A storyteller voided it{f': {self.reason}' if self.reason else '.'}"
        return self.reason


class Row(NamedTuple):
    label: str
    text: str
    tone: Tone = "plain"


class Entry(NamedTuple):
    """One part of one reader's report. `order` is theirs, if it is about one."""

    heading: str
    rows: Sequence[Row]
    order: str = ""


@dataclass(frozen=True, slots=True)
class OrderResult:
    """One order's result, for storytellers."""

    verdict: Finding
    facts: Any  # JSON data for `Ruleset.account`
    success: bool = False
    needs_answer: bool = False
    effects: Sequence[Finding] = ()
    met: Sequence[Finding] = ()  # each defender, and how they fared
    reveals: Sequence[str] = ()  # other orders that its answer may tell of
    shown_faces: Sequence[int] = ()  # the roll that its owner can verify
    flags: Sequence[Finding] = ()
    doubtful: bool = False  # it does harm, and may have passed guards by being badly aimed
    decided: bool = False  # by a storyteller's word, and not by the dice
    cast: Sequence[str] = ()  # the characters who are called to its scene

    @property
    def gist(self) -> str:
        """Identifies what came of the order. An answer is held back if a recount changes this."""
        return pack([self.verdict, *self.effects, *self.reveals])


@dataclass(frozen=True, slots=True)
class Draft:
    results: Mapping[str, OrderResult]  # by order
    reports: Mapping[str, Any]  # by reader, JSON data for `Ruleset.report`


class Change(NamedTuple):
    """One effect that an amendment adds, undoes, or cannot undo."""

    fate: Literal["new", "undone", "left"]
    effect: Finding
    key: str = ""  # what it changes: see `Ruleset.relies_on`
    until: datetime | None = None  # when the effect would have ended


def as_fields(rows: Sequence[Sequence[str]], indent: int = 0) -> Fields:
    """Takes rows as they are made, or as they come back from JSON."""
    return Fields([(label, Span._make(rest)) for label, *rest in rows], indent)


# The rulings that settle an order in place of its dice, each with its label.
OUTCOMES = {
    **{f"succeeds {grade}": f"It succeeds by {grade}" for grade in range(1, 8)},
    "fails": "It fails",
    "roll": "The dice decide",
    "scene": "Hold it for a scene",
}

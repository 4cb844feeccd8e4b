"""What a ruleset hands back from a cycle, as plain data that can be stored and shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from influence.text.screens import Fields, Span, Tone

# The one kind of lapse that is not its owner's doing, and that a storyteller can undo.
UNAPPROVED = "Its asset was still waiting for a storyteller's approval."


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
    """For storytellers. An answer written under one `gist` is stale under another."""

    verdict: str
    account: Sequence[Row]
    success: bool = False
    needs_answer: bool = False
    effects: Sequence[str] = ()
    reveals: Sequence[str] = ()  # other orders that its answer may tell of
    shown_faces: Sequence[int] = ()  # the roll that its owner can verify
    flags: Sequence[str] = ()
    doubtful: bool = False  # it does harm, and may have passed guards by being badly aimed

    @property
    def gist(self) -> str:
        return "\n".join([self.verdict, *self.effects, *self.reveals])


@dataclass(frozen=True, slots=True)
class Draft:
    results: Mapping[str, OrderResult]  # by order
    reports: Mapping[str, Sequence[Entry]]  # by reader


def as_fields(rows: Sequence[Sequence[str]], indent: int = 0) -> Fields:
    """Takes rows as they are made, or as they come back from JSON."""
    return Fields([(label, Span._make(rest)) for label, *rest in rows], indent)

"""What a ruleset hands back from a cycle, as plain data that can be stored and shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from influence.text.screens import Fields, Span, Tone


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
    """For storytellers. An answer written under one `verdict` is stale under another."""

    verdict: str
    account: Sequence[Row]
    needs_answer: bool
    involved: frozenset[str]  # every character by, against or opposed by whom it is


@dataclass(frozen=True, slots=True)
class Draft:
    results: Mapping[str, OrderResult]  # by order
    reports: Mapping[str, Sequence[Entry]]  # by reader
    effects: Sequence[Row]


def as_fields(rows: Sequence[Sequence[str]], indent: int = 0) -> Fields:
    """Takes rows as they are made, or as they come back from JSON."""
    return Fields([(label, Span._make(rest)) for label, *rest in rows], indent)

"""A reply as plain data. Renderers do all the escaping, and show the spans of text/marks.py."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from influence.errors import Refusal
from influence.text.marks import advice

Tone = Literal["plain", "frame", "title", "label", "good", "bad", "warn", "hint"]


class Span(NamedTuple):
    text: str
    tone: Tone = "plain"


Cell = str | Span


@dataclass(frozen=True, slots=True)
class Text:
    """One of our own paragraphs. `label` hangs in the margin, as a bullet or number does."""

    text: str
    tone: Tone = "plain"
    label: str = ""
    indent: int = 0


@dataclass(frozen=True, slots=True)
class Quote:
    """A user's prose. Each line gets a gutter, so none can pass for one of ours."""

    text: str
    indent: int = 0


@dataclass(frozen=True, slots=True)
class Verbatim:
    """Text to copy and paste back, which is never wrapped. Show it only to its author or staff."""

    text: str


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Fields:
    rows: Sequence[tuple[str, Cell]]
    indent: int = 0


@dataclass(frozen=True, slots=True)
class Table:
    """The widest columns wrap when the rows do not fit; nothing is cut."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True, slots=True)
class Chart:
    """Outcomes, each with its chance."""

    rows: Sequence[tuple[str, Fraction]]


Block = Text | Quote | Verbatim | Heading | Fields | Table | Chart

GAP = Text("")


@dataclass(frozen=True, slots=True)
class Screen:
    """With a title it is framed. `paste` asks the way in to collect the next lines."""

    blocks: Sequence[Block]
    title: str = ""
    refused: bool = False
    paste: bool = False
    code: str = ""  # of the refusal


def hint(text: str) -> Text:
    """What to do next. It is left out for a reader who cannot use a command that it mentions."""
    return Text(advice(text), "hint")


def bullet(text: str, tone: Tone = "plain", indent: int = 0) -> Text:
    return Text(text, tone, label="-", indent=indent)


def reply(*parts: str | Block) -> Screen:
    """A short unframed answer. Empty strings are left out."""
    return Screen([Text(part) if isinstance(part, str) else part for part in parts if part])


def refusal_screen(refusal: Refusal) -> Screen:
    blocks: list[Block] = [Text(refusal.message, "bad"), *map(bullet, refusal.faults)]
    if refusal.hint:
        blocks += map(hint, refusal.hint.split("\n"))
    return Screen(blocks, refused=True, code=refusal.code)

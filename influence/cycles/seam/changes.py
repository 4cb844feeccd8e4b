"""What a turn reads from, and what it would change."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol, TypeVar

from influence.cycles.results import Row
from influence.cycles.seam.records import Person, Record
from influence.text.screens import Block

R = TypeVar("R", bound=Record)


class Source(Protocol):
    """The game as it stood when the turn began."""

    def records(self, kind: type[R], prefix: str) -> Mapping[str, R]: ...

    def waiting(self, kind: type[R], prefix: str) -> Mapping[str, tuple[R, datetime | None]]:
        """Timers and questions, with when each is due."""

    def find(self, typed: str) -> Person: ...

    def name(self, person: Person) -> str: ...

    def in_play(self, person: Person) -> bool: ...

    def is_npc(self, person: Person) -> bool: ...

    def trait(self, person: Person, name: str) -> int: ...

    def off_limits(self) -> Collection[int]:
        """The acting storyteller's own characters."""

    def may_rule_on(self, people: Collection[int]) -> bool: ...

    def stream(self, roller: Person | None, sides: int) -> "Stream": ...


class Stream(Protocol):
    @property
    def receipt(self) -> str: ...

    def first(self, dice: int) -> Sequence[int]:
        """Asking for more gives the same faces, and then others."""


@dataclass(frozen=True)
class Question:
    """A question for one player, or with no `to` for the storytellers. It may have options."""

    text: str
    options: tuple[str, ...] = ()
    to: Person | None = None
    default: str | None = None
    concerns: tuple[Person, ...] = ()


@dataclass(frozen=True)
class Pending:
    event: Record
    due: datetime | None
    question: Question | None = None


@dataclass(frozen=True)
class Told:
    """An entry in one reader's report, or with no reader in the news."""

    reader: Person | None
    heading: str
    rows: Sequence[Row] = ()
    prose: str = ""


@dataclass
class Drawn:
    """Dice being rolled. Call it with a number for that many more faces."""

    roller: Person | None
    why: str
    sides: int
    stream: Stream
    faces: list[int] = field(default_factory=list)

    def __call__(self, dice: int) -> tuple[int, ...]:
        more = tuple(self.stream.first(len(self.faces) + dice)[len(self.faces) :])
        self.faces += more
        return more


@dataclass
class Changes:
    """All that a turn would change. In `records` and `pending`, None removes an entry."""

    records: dict[tuple[type[Record], str], Record | None] = field(default_factory=dict)
    pending: dict[tuple[type[Record], str], Pending | None] = field(default_factory=dict)
    told: list[Told] = field(default_factory=list)
    for_staff: list[tuple[str, tuple[Person, ...]]] = field(default_factory=list)
    rolls: list[Drawn] = field(default_factory=list)
    reply: list[Block] = field(default_factory=list)
    concerned: list[Person] = field(default_factory=list)
    read: set[tuple[type[Record], str]] = field(default_factory=set)  # each a kind and a prefix
    final: bool = False  # its player cannot undo it
    undone_by: str = ""  # the order with which its player undoes it, if that takes one

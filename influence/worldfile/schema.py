"""The keys that every world file has. Where one is None, an import leaves what the game has."""

from dataclasses import field
from datetime import datetime
from functools import partial
from typing import Annotated, Any, Literal

from influence.core import limits
from influence.text.documents import Document, between
from influence.text.escapes import printable


def _name(text: str) -> str:
    name = " ".join(printable(text).split())
    if not name or len(name) > limits.NAME_LENGTH or set(name) & set("/=:"):
        raise ValueError(f"a name has 1 to {limits.NAME_LENGTH} characters, and none of / = : .")
    return name


def _title(text: str) -> str:
    title = " ".join(printable(text).split())
    if not title or len(title) > limits.TITLE_LENGTH:
        raise ValueError(f"this takes 1 to {limits.TITLE_LENGTH} characters.")
    return title


def _prose(most: int, text: str) -> str:
    if len(text) > most:
        raise ValueError(f"this is over {most:,} characters. Shorten it.")
    return printable(text).strip()


Name = Annotated[str, _name]
Names = tuple[str, ...]
Title = Annotated[str, _title]
Prose = Annotated[str, partial(_prose, limits.ORDER_TEXT_LENGTH)]
NoteText = Annotated[str, partial(_prose, limits.TEXT_LENGTH)]
When = str  # a day, or a day and time: read once the time zone is known
Face = Annotated[int, between(1, 10)]


class History(Document):
    """A note's number, and who wrote and judged it. These are named as the note's columns are."""

    number: Annotated[int, between(1, 1_000_000)] | None = None
    written_by: Title = ""
    written_at: datetime | None = None
    approved_by: Title = ""
    approved_at: datetime | None = None
    pending_since: datetime | None = None
    returned_by: Title = ""


class NoteEntry(Document):
    category: Name = "General"
    text: NoteText | None = None
    pending: NoteText | None = None
    returned: NoteText | None = None
    reason: NoteText = ""
    history: History = field(default_factory=History)
    visibility: Literal["public", "private"] | None = None


class ShownEntry(Document):
    """A copy of another's note, as it was shown."""

    owner: str
    title: Title
    text: NoteText
    category: Name = "General"
    approved_by: Title = ""
    approved_at: datetime | None = None
    shown_at: datetime | None = None


class Words(Document):
    """Something that a storyteller wrote."""

    text: NoteText
    by: Title = "Storyteller"
    at: datetime | None = None


class ReportEntry(Words):
    to: str = ""  # with no reader, it is news


class PersonEntry(Document):
    npc: bool | None = None
    secret: bool | None = None
    status: Literal["active", "frozen", "retired"] | None = None
    away_until: When = ""
    alt_of: str = ""
    has_read_orders: bool = False
    shown: tuple[ShownEntry, ...] = ()
    notes: dict[Title, NoteEntry] = field(default_factory=dict)
    staff_notes: dict[Title, NoteEntry] = field(default_factory=dict)


class WindowEntry(Document):
    cycle: Annotated[int, between(1, 100_000)] | None = None
    opens: When = ""
    deadline: When = ""
    held: bool = False


class GameDocument(Document):
    """A windowed ruleset extends this and `PersonEntry` with keys of its own."""

    characters: dict[Name, PersonEntry]
    rules: Any = None  # checked apart, as house rules
    window: WindowEntry | None = None
    entries: tuple[ReportEntry, ...] = ()
    state: dict[str, Any] = field(default_factory=dict)  # ledger rulesets check their own
    about: Any = None
    expect: Any = None
    dice: dict[str, tuple[Face, ...]] = field(default_factory=dict)

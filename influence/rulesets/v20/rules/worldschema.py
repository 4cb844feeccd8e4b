"""The keys of a world file. Where one is None, an import leaves what the game has."""

from dataclasses import field
from functools import partial
from typing import Annotated, Any, Literal

from influence import limits
from influence.rulesets.v20.rules.tables import Count, Difficulty, Dots
from influence.rulesets.v20.rules.world import Stance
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


class AssetEntry(Document):
    type: str
    level: int
    area: Names = ()
    expertise: Names = ()
    merits: dict[str, Dots] = field(default_factory=dict)
    stats: dict[str, Dots] = field(default_factory=dict)
    specialties: dict[str, Name] = field(default_factory=dict)
    sees_spirits: bool = False
    animal: bool = False
    ghoul_age: Count | None = None
    hired: bool = False
    renews: bool | None = None
    approved: bool = True
    gone: bool = False
    disabled_until: When = ""
    destroyed_until: When = ""
    note: NoteText = ""


class NoteEntry(Document):
    category: Name = "General"
    text: NoteText | None = None
    pending: NoteText | None = None
    returned: NoteText | None = None
    reason: NoteText = ""


class ClueEntry(Document):
    """A dossier entry as it was learned, which may no longer be the truth."""

    about: str
    kind: Literal["asset", "resources", "place", "area"] | None = None
    name: Title = ""
    detail: Prose = ""
    owner: str = ""
    owner_known: bool = True
    learned: When = ""
    source: Title = "known before"


class ResourcesLost(Document):
    dots: Annotated[int, between(0, 100)]
    next_back: When = ""


class Brokered(Document):
    area: str = ""
    dice: Dots
    spent: Dots = 0


class CharacterEntry(Document):
    stats: dict[str, int] = field(default_factory=dict)
    specialties: dict[str, Name] = field(default_factory=dict)
    areas: Names | None = None
    stance: Stance | None = None
    sees_spirits: bool | None = None
    npc: bool | None = None
    status: Literal["active", "frozen", "retired"] | None = None
    knows: tuple[str | ClueEntry, ...] = ()
    brokered: Brokered | None = None
    spent_in_scenes: Dots | None = None
    resources_lost: ResourcesLost | None = None
    submitted: bool = True
    assets: dict[Name, AssetEntry] = field(default_factory=dict)
    notes: dict[Title, NoteEntry] = field(default_factory=dict)
    staff_notes: dict[Title, NoteEntry] = field(default_factory=dict)


class OrganisationEntry(Document):
    members: Names = ()


class PlaceEntry(Document):
    owners: Names = ()
    guests: Names = ()
    size: Count = 0
    countermeasures: Dots = 0
    vigilance: Dots = 0
    secret: bool = False
    dots: dict[str, Count] | None = None


class OrderEntry(Document):
    asset: str
    action: str
    number: Annotated[int, between(1, limits.ORDERS_PER_CYCLE)] | None = None
    target: str = ""
    at: str = ""
    target_as_typed: Title = ""
    at_as_typed: Title = ""
    influence: Dots = 0
    expertise: str = ""
    lethal: bool = False
    standing: bool = False
    text: Prose = ""
    difficulty: Difficulty | None = None
    modifier: Annotated[int, between(-20, 20)] = 0
    target_expertise: str = ""
    pool: str = ""
    ruling: Prose = ""
    answer: Prose = ""


class RumorEntry(Document):
    about: str
    text: Prose
    grade: Annotated[int, between(1, 20)] = 1
    false: bool = False
    heard_by: Names = ()


class WindowEntry(Document):
    cycle: Annotated[int, between(1, 100_000)] | None = None
    opens: When = ""
    deadline: When = ""
    held: bool = False


class WorldDocument(Document):
    characters: dict[Name, CharacterEntry]
    rules: Any = None  # checked apart, as house rules
    window: WindowEntry | None = None
    organisations: dict[Name, OrganisationEntry] = field(default_factory=dict)
    places: dict[Name, PlaceEntry] = field(default_factory=dict)
    orders: dict[Name, tuple[OrderEntry, ...]] = field(default_factory=dict)
    rumors: tuple[RumorEntry, ...] = ()
    state: dict[str, Any] = field(default_factory=dict)  # other rulesets', which check their own
    about: Any = None
    expect: Any = None
    dice: dict[str, tuple[Face, ...]] = field(default_factory=dict)

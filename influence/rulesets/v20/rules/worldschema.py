"""V20's keys in a world file. Where one is None, an import leaves what the game has."""

from dataclasses import field
from typing import Annotated, Literal

from influence.core import limits
from influence.rulesets.v20.rules.projects import MOST_NEEDED
from influence.rulesets.v20.rules.tables import Count, Difficulty, Dots
from influence.rulesets.v20.rules.world import Stance
from influence.text.documents import Document, between
from influence.worldfile.schema import (
    GameDocument,
    History,
    Name,
    Names,
    NoteText,
    PersonEntry,
    Prose,
    Title,
    When,
    Words,
)

OrderNumber = Annotated[int, between(1, limits.ORDERS_PER_CYCLE)]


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
    shared_with: Names = ()
    note: NoteText = ""
    history: History = field(default_factory=History)  # of that note


class ClueEntry(Document):
    """A dossier entry as it was learned, which may no longer be the truth."""

    about: str
    kind: Literal["asset", "resources", "place", "area", "character", "organisation"] | None = None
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


class ProjectEntry(Document):
    needs: Annotated[int, between(0, MOST_NEEDED)] = 0
    progress: Annotated[int, between(0, 10 * MOST_NEEDED)] | None = None
    text: Prose = ""
    veiled: bool = False
    closed: bool = False
    partners: Names = ()
    rivals: Names = ()


class FaultyEntry(Document):
    number: OrderNumber
    words: NoteText
    faults: tuple[NoteText, ...] = ()
    asset: str = ""


class FormEntry(Document):
    text: NoteText = ""
    awaits_brokering: bool = False
    faulty: tuple[FaultyEntry, ...] = ()


class CharacterEntry(PersonEntry):
    stats: dict[str, int] = field(default_factory=dict)
    specialties: dict[str, Name] = field(default_factory=dict)
    areas: Names | None = None
    stance: Stance | None = None
    sees_spirits: bool | None = None
    knows: tuple[str | ClueEntry, ...] = ()
    brokered: Brokered | None = None
    spent_in_scenes: Dots | None = None
    resources_lost: ResourcesLost | None = None
    submitted: bool = True
    remarks: NoteText = ""
    form: FormEntry | None = None
    assets: dict[Name, AssetEntry] = field(default_factory=dict)
    projects: dict[Name, ProjectEntry] = field(default_factory=dict)


class OrganisationEntry(Document):
    members: Names = ()
    secret: bool | None = None


class PlaceEntry(Document):
    owners: Names = ()
    guests: Names = ()
    size: Count = 0
    countermeasures: Dots = 0
    vigilance: Dots = 0
    secret: bool = False
    dots: dict[str, Count] | None = None


class ReadingEntry(Document):
    action: str
    target: str = ""
    at: str = ""
    target_as_typed: Title = ""
    at_as_typed: Title = ""
    lethal: bool = False
    standing: bool = False


class OrderEntry(ReadingEntry):
    asset: str
    number: OrderNumber | None = None
    influence: Dots = 0
    expertise: str = ""
    text: Prose = ""
    readings: tuple[ReadingEntry, ...] = ()
    toward: str = ""
    against: str = ""
    helps: str = ""
    helped_by: Names = ()
    difficulty: Difficulty | None = None
    modifier: Annotated[int, between(-20, 20)] = 0
    target_expertise: str = ""
    pool: str = ""
    ruling: Prose = ""
    answer: NoteText = ""
    answered_by: Title = "Storyteller"
    concerns: Names = ()


class RumorEntry(Document):
    about: str
    text: Prose
    grade: Annotated[int, between(1, 20)] = 1
    false: bool = False
    heard_by: Names = ()


class PlotEntry(Words):
    about: str


class WorldDocument(GameDocument):
    characters: dict[Name, CharacterEntry]  # type: ignore[assignment]
    organisations: dict[Name, OrganisationEntry] = field(default_factory=dict)
    places: dict[Name, PlaceEntry] = field(default_factory=dict)
    orders: dict[Name, tuple[OrderEntry, ...]] = field(default_factory=dict)
    rumors: tuple[RumorEntry, ...] = ()
    plots: tuple[PlotEntry, ...] = ()

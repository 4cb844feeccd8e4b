"""The keys of a world file."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from influence import limits
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import Count, Difficulty, Dots
from influence.rulesets.v20.rules.world import Stance
from influence.text.arguments import items
from influence.text.documents import Document
from influence.text.escapes import printable


def _name(text: str) -> str:
    name = " ".join(printable(text).split())
    if not name or len(name) > limits.NAME_LENGTH or set(name) & set("/=:"):
        raise ValueError(f"a name has 1 to {limits.NAME_LENGTH} characters, and none of / = : .")
    return name


def _as_list(value: Any) -> Any:
    return items(value) if isinstance(value, str) else value


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


Name = Annotated[str, AfterValidator(_name)]
Names = Annotated[tuple[str, ...], BeforeValidator(_as_list)]
Prose = Annotated[str, Field(max_length=limits.ORDER_TEXT_LENGTH), AfterValidator(printable)]
Face = Annotated[int, Field(ge=1, le=10)]


class AssetEntry(Document):
    type: str
    level: int
    area: Names = ()
    expertise: Names = ()
    merits: dict[str, Dots] = {}
    stats: dict[str, Dots] = {}
    specialties: dict[str, Name] = {}
    sees_spirits: bool = False
    animal: bool = False
    ghoul_age: Count | None = None
    hired: bool = False
    note: Prose = ""


class Brokered(Document):
    area: str
    dice: Dots


class CharacterEntry(Document):
    stats: dict[str, int] = {}
    areas: Names = ()
    stance: Annotated[Stance, BeforeValidator(_lowered)] = "evade"
    sees_spirits: bool = False
    npc: bool = False
    knows: Names = ()
    brokered: Brokered | None = None
    assets: dict[Name, AssetEntry] = {}


class OrganisationEntry(Document):
    members: Names = ()


class PlaceEntry(Document):
    owners: Names = ()
    guests: Names = ()
    size: Count = 0
    countermeasures: Dots = 0
    vigilance: Dots = 0
    secret: bool = False


class OrderEntry(Document):
    asset: str
    action: str
    target: str = ""
    at: str = ""
    influence: Dots = 0
    expertise: str = ""
    lethal: bool = False
    standing: bool = False
    text: Prose = ""
    difficulty: Difficulty | None = None
    modifier: int = Field(0, ge=-20, le=20)
    target_expertise: str = ""
    pool: str = ""
    answer: Prose = ""


class WorldDocument(Document):
    characters: dict[Name, CharacterEntry]
    rules: Rules = Field(default_factory=Rules)
    organisations: dict[Name, OrganisationEntry] = {}
    places: dict[Name, PlaceEntry] = {}
    orders: dict[Name, tuple[OrderEntry, ...] | None] = {}
    about: Any = None
    expect: Any = None
    dice: dict[str, tuple[Face, ...]] = {}

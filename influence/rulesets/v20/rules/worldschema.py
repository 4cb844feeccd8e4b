"""The keys of a world file."""

from dataclasses import field
from typing import Annotated, Any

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


def _prose(text: str) -> str:
    if len(text) > limits.ORDER_TEXT_LENGTH:
        raise ValueError(f"this is over {limits.ORDER_TEXT_LENGTH:,} characters. Shorten it.")
    return printable(text).strip()


Name = Annotated[str, _name]
Names = tuple[str, ...]
Prose = Annotated[str, _prose]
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
    note: Prose = ""


class Brokered(Document):
    area: str
    dice: Dots


class CharacterEntry(Document):
    stats: dict[str, int] = field(default_factory=dict)
    areas: Names = ()
    stance: Stance = "evade"
    sees_spirits: bool = False
    npc: bool = False
    knows: Names = ()
    brokered: Brokered | None = None
    assets: dict[Name, AssetEntry] = field(default_factory=dict)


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
    modifier: Annotated[int, between(-20, 20)] = 0
    target_expertise: str = ""
    pool: str = ""
    answer: Prose = ""


class RumorEntry(Document):
    about: str
    text: Prose
    grade: Annotated[int, between(1, 20)] = 1
    false: bool = False


class WorldDocument(Document):
    characters: dict[Name, CharacterEntry]
    rules: Any = None  # checked apart, as house rules
    organisations: dict[Name, OrganisationEntry] = field(default_factory=dict)
    places: dict[Name, PlaceEntry] = field(default_factory=dict)
    orders: dict[Name, tuple[OrderEntry, ...]] = field(default_factory=dict)
    rumors: tuple[RumorEntry, ...] = ()
    about: Any = None
    expect: Any = None
    dice: dict[str, tuple[Face, ...]] = field(default_factory=dict)

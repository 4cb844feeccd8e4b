"""Backing's numbers and records."""

from collections.abc import Iterator
from dataclasses import field
from datetime import datetime
from typing import Annotated

from influence.cycles.seam import Person, Record, Ruleset, Turn
from influence.text.documents import Document, between, holding
from influence.text.names import fold
from influence.text.words import listed

TOP = 5

ByDots = Annotated[tuple[Annotated[int, between(0, 100)], ...], holding(TOP, TOP)]


class Background(Document):
    loan: bool = False
    dots: Annotated[tuple[str, ...], holding(0, TOP)] = ()


class Rarity(Document):
    multiplier: Annotated[int, between(1, 20)]
    most: Annotated[tuple[Annotated[int, between(0, TOP)], ...], holding(TOP, TOP)]
    granted: ByDots
    refused: ByDots


class Charter(Document):
    pool: tuple[str, ...] = ()
    rarities: dict[str, str] = field(default_factory=dict)


class Numbers(Document):
    pool: Annotated[tuple[str, ...], holding(1)]
    target: Annotated[int, between(2, 10)]
    loan_days: Annotated[int, between(1, 366)]
    backgrounds: Annotated[dict[str, Background], holding(1)]
    rarities: Annotated[dict[str, Rarity], holding(1)]
    organisations: dict[str, Charter]

    def __post_init__(self) -> None:
        for name, charter in self.organisations.items():
            for what, rarity in charter.rarities.items():
                where = f"organisations/{name}/rarities/{what}"
                if fold(what.partition(":")[0]) not in map(fold, self.backgrounds):
                    raise ValueError(f"{where}: the backgrounds are {listed(self.backgrounds)}.")
                if rarity not in self.rarities:
                    raise ValueError(f"{where}: this should be {listed(self.rarities, 'or')}.")

    def traits(self) -> Iterator[str]:
        yield from self.pool
        yield from (trait for charter in self.organisations.values() for trait in charter.pool)


class Organisation(Record):
    """One that storytellers have added in play."""

    identity = ("name",)
    name: str


class Ruling(Record):
    """How rare a thing is in an organisation. It outranks the tables."""

    identity = ("organisation", "what")
    organisation: str
    what: str
    rarity: str


class Standing(Record):
    identity = ("character", "organisation")
    character: Person
    organisation: str
    backing: Annotated[int, between(0, TOP)] = 0
    history: Annotated[int, between(0, 10_000)] = 0
    refused: tuple[str, ...] = ()  # backgrounds that cannot be asked for again this week
    next_pool: tuple[str, ...] = ()  # a storyteller's, for one request
    next_dice: int = 0


class Request(Record):
    """One that waits for a rarity."""

    identity = ("character", "organisation", "what")
    character: Person
    organisation: str
    what: str
    dots: Annotated[int, between(1, TOP)]
    purpose: str = ""

    @property
    def background(self) -> str:
        return self.what.partition(":")[0]

    def __str__(self) -> str:
        return f"{self.organisation}/{self.what} {self.dots}"


class Loan(Record):
    identity = ("character", "number")
    character: Person
    number: int
    organisation: str
    what: str
    dots: Annotated[int, between(1, TOP)]
    due: datetime | None = None

    def __str__(self) -> str:
        return f"{self.organisation}/{self.what} {self.dots}"


RULESET = Ruleset(
    "backing",
    "Backing",
    Numbers,
    records=[Organisation, Ruling, Standing, Request, Loan],
    traits=Numbers.traits,
    defaults=__package__,
)

Backing = Turn[Numbers]

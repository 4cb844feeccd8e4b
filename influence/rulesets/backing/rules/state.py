"""Backing's numbers and records."""

from dataclasses import field
from datetime import datetime
from typing import Annotated

from influence.cycles.seam import Person, Record, Ruleset, Turn
from influence.text.documents import Document, between, holding
from influence.text.names import fold
from influence.text.words import listed

TOP = 5

ByDots = Annotated[tuple[Annotated[int, between(0, 100)], ...], holding(TOP, TOP)]


class Terms(Document):
    loan: bool = False
    of: str = ""  # what a request must name after a colon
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
    backgrounds: Annotated[dict[str, Terms], holding(1)]
    rarities: Annotated[dict[str, Rarity], holding(1)]
    organisations: dict[str, Charter]
    other_traits: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        terms = {fold(name): each for name, each in self.backgrounds.items()}
        for name, charter in self.organisations.items():
            for what, rarity in charter.rarities.items():
                where = f"organisations/{name}/rarities/{what}"
                background, _, qualifier = what.partition(":")
                if fold(background) not in terms:
                    raise ValueError(f"{where}: the backgrounds are {listed(self.backgrounds)}.")
                if (of := terms[fold(background)].of) and not qualifier:
                    raise ValueError(f'{where}: name the {of}, as in "{background}:<{of}>".')
                if rarity not in self.rarities:
                    raise ValueError(f"{where}: this should be {listed(self.rarities, 'or')}.")

    def traits(self) -> list[str]:
        chartered = (trait for charter in self.organisations.values() for trait in charter.pool)
        return [*dict.fromkeys((*self.pool, *chartered, *self.other_traits))]


class Organisation(Record):
    """An organisation that storytellers have added in play."""

    identity = ("name",)
    name: str


class Background(Record):
    """A background that storytellers have made available in play."""

    identity = ("name",)
    name: str
    loan: bool = False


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
    """A requisition that waits for a storyteller to give its rarity."""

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
    records=[Organisation, Background, Ruling, Standing, Request, Loan],
    traits=Numbers.traits,
    defaults=__package__,
    undo=True,
)

Backing = Turn[Numbers]

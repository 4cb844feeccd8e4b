"""The records."""

from dataclasses import field
from datetime import datetime
from typing import Annotated, Literal

from influence.cycles.seam import Person, Record, Ruleset, Turn
from influence.rulesets.groups.rules.numbers import Numbers
from influence.rulesets.groups.rules.track import Track
from influence.text.documents import Document, between

Attribute = Literal["power", "finesse", "resistance"]
Type = Literal["cult", "coterie", "colony", "pack", "krewe"]
Venue = Literal["mortal", "vampire", "werewolf", "sin-eater"]
Rating = Annotated[int, between(1, 10)]

ATTRIBUTES: tuple[Attribute, ...] = ("power", "finesse", "resistance")
VENUE_OF: dict[Type, Venue] = {
    "cult": "mortal",
    "coterie": "vampire",
    "colony": "vampire",
    "pack": "werewolf",
    "krewe": "sin-eater",
}
DOCTRINES = ("doctrine 1", "doctrine 2", "doctrine 3")
NEEDED_DETAILS = ("concept", "territory", *DOCTRINES, "aspiration", "virtue", "creed")
DETAILS = (*NEEDED_DETAILS, "initiation", "totem", "regalia", "notes")

CASUALTIES, DIMINISHED, SHAKEN_FAITH = "Casualties", "Diminished", "Shaken Faith"
COUP, HERESY = "Coup d'Etat", "Heresy"
BASE_CONGREGATION = 5
MOST_DOTS = 5
MOST_COMPLEXITY = 10


class Loss(Document):
    """A dot that a schism has suspended."""

    attribute: Attribute
    until: datetime


class Condition(Document):
    note: str = ""  # the injured, or the heretical Doctrine
    tally: int = 0  # Shaken Faith's successes, or the Willpower that a Heresy has yielded
    new: bool = False  # gained in this chapter
    agreed: tuple[Person, ...] = ()  # those who accept the death of the injured


class Group(Record):
    """`id` is never shown, so that a name can be proposed without learning if it is taken."""

    identity = ("id",)
    id: str
    name: str
    type: Type
    proposed: bool = False
    npc: bool = False
    secret: bool = False
    members: tuple[Person, ...] = ()
    details: dict[str, str] = field(default_factory=dict)
    power: Rating = 1
    finesse: Rating = 1
    resistance: Rating = 1
    esotery: Rating = 2
    merits: dict[str, int] = field(default_factory=dict)
    rites: dict[str, int] = field(default_factory=dict)
    takes_dots: bool = False  # a coterie that chose merit dots over rites
    free_dots: int = 0
    totem_points: int = 0
    experience: int = 0
    dedicated: bool = False  # its experience is kept for replacing lent dots
    bonds: tuple[str, ...] = ()
    knows: tuple[str, ...] = ()
    conditions: dict[str, Condition] = field(default_factory=dict)
    losses: tuple[Loss, ...] = ()
    track: Track = field(default_factory=Track)
    mending: str | None = None  # the kind of damage whose timer is running
    schism_since: datetime | None = None
    held: bool = False  # by a supernatural power
    bleeding_skipped: int = 0
    begun: int = 0  # actions, in this story
    acted: bool = False  # in this chapter
    last_action: int = 0
    last_question: int = 0

    def __post_init__(self) -> None:
        if not self.track.is_legal(self.boxes):
            raise ValueError(
                f"track: keep it within {self.boxes} boxes, with no more frozen than lethal."
            )

    def dots(self, attribute: str) -> int:
        lost = sum(loss.attribute == attribute for loss in self.losses)
        return max(0, int(getattr(self, attribute)) - lost)

    @property
    def sort(self) -> str:
        """As in "proposed secret coterie"."""
        marks = {"proposed": self.proposed, "secret": self.secret}
        return " ".join([*(mark for mark, applies in marks.items() if applies), self.type])

    @property
    def boxes(self) -> int:
        return BASE_CONGREGATION + self.dots("resistance")


class Nature(Record):
    """A character's venue, which half-templates share. Without one they are mortal."""

    identity = ("character",)
    character: Person
    venue: Venue = "mortal"


class Member(Record):
    identity = ("character",)
    character: Person
    group: str
    rank: Rating = 1
    lent: dict[str, int] = field(default_factory=dict)
    away_since: datetime | None = None
    obsessed: bool = False


class Invitation(Record):
    identity = ("character", "group")
    character: Person
    group: str


class DoctrineUse(Record):
    """Kept apart from Member, so that leaving and joining again does not renew the bonus."""

    identity = ("character",)
    character: Person
    unrolled: bool = False  # their next +roll takes the bonus


class Task(Document):
    text: str
    attribute: Attribute
    days: float
    after: tuple[int, ...] = ()
    modifiers: dict[str, int] = field(default_factory=dict)
    leader: Person | None = None
    own_pool: int = 0  # the leader's, in place of the group's
    opposed: int = 0  # dice, which players never see
    parallel: bool = False
    scene: bool = False
    state: Literal["waiting", "running", "done", "failed"] = "waiting"
    due: datetime | None = None


class Action(Record):
    """A project, or with `enemy` a war. Its tasks are numbered from 1."""

    identity = ("group", "number")
    group: str
    number: int
    title: str
    goal: str = ""
    complexity: int = 0
    ally: str = ""
    enemy: str = ""
    state: Literal["draft", "offered", "submitted", "running"] = "draft"
    sponsor: Person | None = None
    tasks: tuple[Task, ...] = ()
    task_limit: int = 0
    effort: int = 0
    heresy_effort: int = 0
    failures: int = 0
    toppled: bool = False  # the war has brought its coup

    @property
    def other(self) -> str:
        return self.ally or self.enemy

    @property
    def running(self) -> int:
        return sum(task.state == "running" for task in self.tasks)


class Part(Record):
    """Another group's action, under the number by which its ally or its target knows it."""

    identity = ("group", "number")
    group: str
    number: int
    owner: str
    action: int
    committed: bool = False  # it has spent one of its own actions on this


RULESET = Ruleset(
    "groups",
    "Groups",
    Numbers,
    records=[Group, Nature, Member, Invitation, DoctrineUse, Action, Part],
    defaults=__package__,
    undo=True,
)

Groups = Turn[Numbers]

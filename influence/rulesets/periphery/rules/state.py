"""The records, and the questions that wait for a storyteller."""

from dataclasses import field
from typing import Literal

from influence.cycles.seam import Person, Record, Ruleset, Turn
from influence.rulesets.periphery.rules.numbers import Count, Numbers, Positive

Verb = Literal["attack", "block", "boost", "cultivate", "utility"]
Scope = Literal["public", "secret"]
Nature = Literal["ordinary", "default", "unstoppable"]

MOST = 100  # points, weeks or progress
ALWAYS_COMPLEX = ("attack", "cultivate")


class Sphere(Record):
    """A sphere that storytellers have added in play."""

    identity = ("name",)
    name: str
    secret: bool = False


class Standing(Record):
    identity = ("character",)
    character: Person
    # An emptied sphere stays at 0, which shows that the starting points have been had.
    points: dict[str, Count] = field(default_factory=dict)
    strain: Count = 0
    peak: Count = 0  # the month's highest multitasking penalty
    barred: bool = False  # from cultivating, until the next upkeep
    pools: dict[str, tuple[str, ...]] = field(default_factory=dict)  # a storyteller's, by roll

    @property
    def held(self) -> dict[str, int]:
        return {sphere: points for sphere, points in sorted(self.points.items()) if points}


class Action(Record):
    identity = ("character", "number")
    character: Person
    number: int
    verb: Verb
    sphere: str
    frame: str = ""
    # A favour is spent once rolled, and Cultivate is paused while it is barred.
    state: Literal["waiting", "running", "paused", "spent"] = "running"
    complex: bool = False
    wanted: Count = 0  # set aside for it, whether or not they are mobilised yet
    mobilised: Count = 0
    source: int = 0  # the action from which points are being retasked
    moving: Count = 0  # how many of those are still to come
    banked: Count = 0
    event: str = ""  # an Event's ref
    title: str = ""  # of an Event that it would start
    target: Person | None = None
    aim: str = ""  # the sphere attacked (if one was named) or cultivated, or a favour's grade
    pool: tuple[str, ...] = ()  # to mobilise with
    defence: str = ""  # the ability with which its target resists
    stale: bool = False
    new_frame: str = ""
    revision: int = 0


class Event(Record):
    """A secret one's number is never shown: each who knows of it has a letter of their own."""

    identity = ("scope", "number")
    scope: Scope = "public"
    number: int
    title: str = ""
    about: str = ""
    mover: Person | None = None
    nature: Literal["ordinary", "default", "unstoppable", "attack"] = "ordinary"
    # One that is due waits for a storyteller. Only an attack is kept when over, to be traced.
    state: Literal["open", "due", "over"] = "open"
    progress: int = 0
    goal: Positive = 10
    weeks_left: Count | None = None
    banked: Count = 0  # Block successes towards a delay, or an attack's towards a Base point
    target: Person | None = None
    weeks_run: Count = 0
    circle: tuple[Person, ...] = ()  # all who have acted on it, or been told of it

    @property
    def ref(self) -> str:
        return f"{self.scope} {self.number}"

    @property
    def people(self) -> tuple[Person, ...]:
        return tuple(filter(None, dict.fromkeys((self.mover, self.target, *self.circle))))


class Tally(Record):
    identity = ("scope",)
    scope: Scope
    last: int = 0


class Lead(Record):
    """Someone's knowledge of a secret Event."""

    identity = ("character", "number")
    character: Person
    number: Positive
    event: str
    traced: bool = False
    named: bool = False  # a storyteller has told them who is behind the attack


class Trace(Record):
    """A victim's one attempt against an attacker."""

    identity = ("victim", "attacker")
    victim: Person
    attacker: Person
    found: bool = False


class Review(Record):
    """A changed Frame is a new question, so no one approves words that they have not read."""

    identity = ("character", "number", "revision")
    character: Person
    number: int
    revision: int = 0

    @classmethod
    def of(cls, action: Action) -> "Review":
        return cls(character=action.character, number=action.number, revision=action.revision)


class Ending(Record):
    identity = ("event",)
    event: str


class Fallout(Record):
    """What a botched upkeep does to running actions."""

    identity = ("character",)
    character: Person


RULESET = Ruleset(
    "periphery",
    "Base and Periphery",
    Numbers,
    records=[Sphere, Standing, Action, Event, Tally, Lead, Trace],
    traits=Numbers.traits,
    defaults=__package__,
    undo=True,
)

Periphery = Turn[Numbers]

"""Timers and questions. Each belongs to one group, and ends with it."""

from typing import ClassVar

from influence.cycles.seam import Person, Record


class Event(Record):
    identity: ClassVar[tuple[str, ...]] = ("group",)
    group: str
    other_groups: tuple[str, ...] = ()  # that a question also concerns


class Numbered(Event):
    """A group can wait on several of one kind."""

    identity = ("group", "number")
    number: int


class Charter(Event):
    """Asks whether the group may be founded."""


class Amendment(Event):
    identity = ("group", "detail")
    detail: str
    text: str


class Plan(Numbered):
    """Asks whether an action may begin."""


class TaskDue(Event):
    """A task's timer, or for a scene the question of how it went."""

    identity = ("group", "action", "task")
    action: int
    task: int


class Complication(Numbered):
    """Asks which complication the group suffers."""

    @classmethod
    def of_coup(cls, group: str) -> "Complication":
        """A coup's question always has number 0, so each chapter's replaces the last."""
        return cls(group=group, number=0)


class Split(Numbered):
    """How many of a bonded pair's complications does the leading group take?"""

    ally: str
    total: int
    cause: str


class Wound(Numbered):
    """Asks how much damage a complication deals."""


class NewCondition(Numbered):
    """Asks which Condition the group gains."""


class Telling(Numbered):
    """A storyteller's words, for the members."""

    heading: str
    ally: str = ""


class Naming(Event):
    """Who is injured, or what does the Heresy teach?"""

    identity = ("group", "condition")
    condition: str


class Crisis(Event):
    """Asks whether the group suffers a coup or a Heresy."""

    identity = ("group", "cause")
    cause: str


class Conversion(Event):
    """Which Doctrine does the Heresy replace?"""


class Mending(Event):
    """A box heals."""


class Bleeding(Event):
    """Another day of schism has passed."""


class Thaw(Event):
    """The power that held the group ends."""


class Ending(Event):
    """Asks whether the group disbands."""


class Claim(Event):
    identity = ("group", "claimant", "what")
    claimant: Person
    what: str
    involved: tuple[Person, ...]


class Purchase(Event):
    identity = ("group", "sort", "name")
    sort: str
    name: str
    dots: int


class Lending(Event):
    identity = ("group", "lender")
    lender: Person
    merit: str
    dots: int

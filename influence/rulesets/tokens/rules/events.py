"""The timers and questions that hang on an effect or a war."""

from typing import ClassVar

from influence.cycles.seam import Person, Record
from influence.rulesets.tokens.rules.state import Matter, OfPool


class About(Record):
    """An event about one matter."""

    identity: ClassVar[tuple[str, ...]] = ("character", "number")
    character: Person
    number: int


class Fit(About):
    """For the desk: does the sphere suit the effect? Only games stored by 0.2.0 have these."""


class Ready(About):
    """An effect has been arranged."""


class Result(About):
    """For the desk: what does the effect bring?"""


class JobOver(About):
    """A burn's unused checks are wasted."""


class Weaken(About):
    """For the desk: does a drawn contest cost the effect a tier?"""


class BidsClose(About):
    """Silence has closed the bidding. It is filed under the challenger's side."""


class Showdown(About):
    """A war comes to its roll. It is filed under the challenger's side."""


class Repaid(About):
    """For the desk: is a debt settled? `asker` is its owner, or someone who helped."""

    identity = ("character", "number", "asker")
    asker: Person


class Offer(OfPool):
    """For the desk: is this a good reason for one pool to help another?"""

    identity = ("owner", "target", "character", "serial")
    owner: Person
    target: int
    serial: int
    tokens: int
    weight: int


def about(kind: type[About], matter: Matter) -> About:
    return kind(character=matter.character, number=matter.number)

"""What one reader learns. Their report is written from these facts alone.

Facts are stored by class name and field name, so renaming either needs a migration.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, get_args

from influence.dice.pools import Roll
from influence.rulesets.v20.rules import lasting
from influence.rulesets.v20.rules.contests import Alert, Layer
from influence.rulesets.v20.rules.pools import Hand
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Clue, Harm, Order
from influence.text.documents import STORAGE


@dataclass(frozen=True, slots=True)
class Fight:
    """What could be seen of a fight: with whom, and whether either side was hurt."""

    layer: Layer
    gave: bool
    took: bool


@dataclass(frozen=True, slots=True)
class Tried:
    order: Order
    asset: str
    hand: Hand
    roll: Roll
    success: bool
    fights: tuple[Fight, ...]
    dealt: Harm | None
    found: tuple[Clue, ...]
    heard: tuple[str, ...]
    lent: int = 0  # the successes that helpers added
    counted: int = 0  # those that went to a project, or to another's order


@dataclass(frozen=True, slots=True)
class Guarded:
    order: Order
    asset: str
    hand: Hand


@dataclass(frozen=True, slots=True)
class Noticed:
    """`post` is the reader's guard order, if one noticed it. `subject` is theirs too."""

    layer: Layer
    post: str
    subject: str
    fight: Fight | None
    culprit: Clue | None


@dataclass(frozen=True, slots=True)
class Harmed:
    asset: str
    harm: Harm
    until: datetime | None = None  # when it returns, or its slot reopens


@dataclass(frozen=True, slots=True)
class Wounded:
    lethal: int
    bashing: int


@dataclass(frozen=True, slots=True)
class Impoverished:
    dots: int
    left: int
    until: datetime | None = None  # when a dot returns


Fact = Tried | Guarded | Noticed | Harmed | Wounded | Impoverished
_BY_NAME = {kind.__name__: kind for kind in get_args(Fact)}

BRAWLS: tuple[Layer, ...] = ("fight", "bodyguard", "attack")


def dated(fact: Fact, since: datetime | None, rules: Rules) -> Fact:
    """Adds to a loss the time at which it ends, if there is a calendar to count `since`."""
    if since and isinstance(fact, Harmed):
        return replace(fact, until=lasting.harm_ends(fact.harm, since, rules))
    if since and isinstance(fact, Impoverished):
        return replace(fact, until=lasting.months_later(since, 1, rules))
    return fact


def stored(fact: Fact) -> tuple[str, Any]:
    if isinstance(fact, Tried | Guarded):
        fact = replace(fact, order=replace(fact.order, text=""))  # the order's row keeps that
    return type(fact).__name__, STORAGE.unstructure(fact)


def restored(name: str, data: Any) -> Fact:
    fact: Fact = STORAGE.structure(data, _BY_NAME[name])
    return fact


def noticed(alerts: Iterable[Alert], place: str, culprit: Clue) -> list[tuple[str, Noticed]]:
    """(reader, fact). A guard who spots an intruder and then fights it reports once."""
    merged: dict[tuple[str, str, str], Noticed] = {}
    for alert in alerts:
        side = alert.defender
        post = side.post.id if side and side.post else ""
        key = (alert.reader, post, "" if post else alert.layer)
        named = alert.named or (key in merged and merged[key].culprit is not None)
        fight = Fight(alert.layer, alert.margin < 0, alert.margin > 0)
        merged[key] = Noticed(
            layer=alert.layer,
            post=post,
            subject=place if side is None else side.asset.name if side.asset else "",
            fight=fight if alert.layer in BRAWLS else None,
            culprit=culprit if named else None,
        )
    return [(reader, fact) for (reader, _, _), fact in merged.items()]

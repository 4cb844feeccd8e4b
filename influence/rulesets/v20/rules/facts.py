"""What one reader learns. A report is written from these alone, so they hold nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass

from influence.dice.pools import Roll
from influence.rulesets.v20.rules.contests import Alert, Layer
from influence.rulesets.v20.rules.pools import Hand
from influence.rulesets.v20.rules.world import Clue, Harm, Order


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


@dataclass(frozen=True, slots=True)
class Wounded:
    lethal: int
    bashing: int


@dataclass(frozen=True, slots=True)
class Impoverished:
    dots: int
    left: int


Fact = Tried | Guarded | Noticed | Harmed | Wounded | Impoverished

BRAWLS: tuple[Layer, ...] = ("fight", "bodyguard", "attack")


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

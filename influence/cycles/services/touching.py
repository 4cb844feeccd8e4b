"""Which orders touch a set of characters. It is the rule by which a storyteller stands aside."""

from typing import NamedTuple

from influence.cycles.models import Topic

_OPPOSITE: dict[str, str] = {Topic.Tie.AIMS: Topic.Tie.GUARDS, Topic.Tie.GUARDS: Topic.Tie.AIMS}


class Party(NamedTuple):
    """One player's characters, and the topics in which they have a stake, themselves included."""

    own: frozenset[int]
    stakes: frozenset[str]


class Scope(NamedTuple):
    """The orders in these cycles, of these characters or else of everyone."""

    cycles: frozenset[int]
    whose: frozenset[int] | None = None


def orders(party: Party, scope: Scope) -> dict[int, int]:
    """Those by or against them, and those that meet their orders or guards; each with its owner."""
    topics = Topic.objects.filter(cycle_id__in=scope.cycles)
    theirs = topics.filter(character_id__in=party.own, tie__in=Topic.OPPOSED)
    meeting = {
        (cycle, key, _OPPOSITE[tie])
        for cycle, key, tie in theirs.values_list("cycle_id", "key", "tie")
    }
    near = topics.filter(key__in=party.stakes | {key for _, key, _ in meeting})
    if scope.whose is not None:
        near = near.filter(character_id__in=scope.whose)
    return {
        order: owner
        for order, owner, cycle, key, tie in near.values_list(
            "order_id", "character_id", "cycle_id", "key", "tie"
        )
        if key in party.stakes or (cycle, key, tie) in meeting
    }


def ever(party: Party) -> bool:
    return Topic.objects.filter(key__in=party.stakes).exists()

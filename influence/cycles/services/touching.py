"""Which orders touch a set of characters. It is the rule by which a storyteller stands aside."""

from typing import NamedTuple

from influence.cycles.models import Topic


class Party(NamedTuple):
    """One player's characters, and the topics in which they have a stake, themselves included."""

    own: frozenset[int]
    stakes: frozenset[str]


class Scope(NamedTuple):
    """The orders in these cycles, of these characters or else of everyone."""

    cycles: frozenset[int]
    whose: frozenset[int] | None = None


def orders(party: Party, scope: Scope) -> dict[int, int]:
    """By order, its owner: those by or against them, and those on anything that theirs are on.

    That takes in a rival's order on the same target, whose account would show the same guards.
    """
    topics = Topic.objects.filter(cycle_id__in=scope.cycles)
    theirs = topics.filter(character_id__in=party.own, tie__in=Topic.OPPOSED)
    meeting = set(theirs.values_list("cycle_id", "key"))
    near = topics.filter(key__in=party.stakes | {key for _, key in meeting})
    if scope.whose is not None:
        near = near.filter(character_id__in=scope.whose)
    return {
        order: owner
        for order, owner, cycle, key, tie in near.values_list(
            "order_id", "character_id", "cycle_id", "key", "tie"
        )
        if key in party.stakes or (tie in Topic.OPPOSED and (cycle, key) in meeting)
    }


def ever(party: Party) -> bool:
    return Topic.objects.filter(key__in=party.stakes).exists()

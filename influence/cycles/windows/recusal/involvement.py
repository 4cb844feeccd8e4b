"""Which orders a storyteller who plays must stand aside from. The rule has three lines:

1. You see and rule on no order by your characters, or aimed at or naming anything of theirs.
2. While you have an order against someone, you see and rule on none of theirs, nor on any other
   that is aimed at or names them. A guard of yours likewise hides the orders that it could meet.
3. You rule on no guard and no lent action, since either may sway an order on you (conflicts.py).
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q

from influence.cycles.windows.models import Cycle, Order, Topic


@dataclass(frozen=True)
class Interests:
    """One player's characters, and the topics in which they have a stake, themselves included."""

    own: frozenset[int]
    stakes: frozenset[str]
    _aims: dict[frozenset[int], list[tuple[int, str, str, bool]]] = field(default_factory=dict)

    def aims(self, cycles: frozenset[int]) -> list[tuple[int, str, str, bool]]:
        """What their orders aim at or guard, in these cycles and any that is unpublished.

        Each row is a cycle, a topic, its tie, and whether that cycle is unpublished.
        """
        if cycles not in self._aims:
            undecided = Cycle.objects.exclude(state=Cycle.State.PUBLISHED).values("pk")
            theirs = Topic.objects.filter(character_id__in=self.own, tie__in=Topic.OPPOSED)
            theirs = theirs.filter(Q(cycle_id__in=cycles) | Q(cycle_id__in=undecided))
            marked = theirs.annotate(waits=Q(cycle_id__in=undecided))
            self._aims[cycles] = list(marked.values_list("cycle_id", "key", "tie", "waits"))
        return self._aims[cycles]


class Scope(NamedTuple):
    """The orders in these cycles, of these characters or else of everyone."""

    cycles: frozenset[int]
    whose: frozenset[int] | None = None

    def covers(self, other: "Scope") -> bool:
        has_them = self.whose is None or (other.whose is not None and other.whose <= self.whose)
        return self.cycles == other.cycles and has_them


def orders(interests: Interests, scope: Scope) -> dict[int, int]:
    """Maps each order that involves these characters, by the first two lines, to its owner."""
    always, against, guarded = set(interests.stakes), set[tuple[int, str]](), set[tuple[int, str]]()
    for cycle, key, tie, waits in interests.aims(scope.cycles):
        (against if tie == Topic.Tie.AIMS else guarded).add((cycle, key))
        if tie == Topic.Tie.AIMS and waits:
            always.add(key)  # a ruling in any cycle could still sway this order
    keys = always | {key for _, key in against | guarded}
    near = Topic.objects.filter(cycle_id__in=scope.cycles, key__in=keys)
    if scope.whose is not None:
        near = near.filter(character_id__in=scope.whose)
    found = {
        order: owner
        for order, owner, cycle, key, tie in near.values_list(
            "order_id", "character_id", "cycle_id", "key", "tie"
        )
        if key in always
        or (cycle, key) in against
        or ((cycle, key) in guarded and tie != Topic.Tie.BY)
    }
    # Two of an asset's three orders would show the third as a gap in their addresses.
    for same in of_busy_assets(Scope(scope.cycles, frozenset(found.values()))) if found else ():
        if (hidden := found.keys() & same) and len(same) - len(hidden) > 1:
            found |= dict.fromkeys(same, found[hidden.pop()])
    return found


def of_busy_assets(scope: Scope) -> list[list[int]]:
    """For each asset that has several orders in a cycle, their ids in turn."""
    given = Order.objects.filter(cycle_id__in=scope.cycles).order_by("number")
    if scope.whose is not None:
        given = given.filter(character_id__in=scope.whose)
    by_asset = defaultdict(list)
    for row in given.values_list("pk", "cycle_id", "character_id", "asset_name"):
        by_asset[row[1:]].append(row[0])
    return [ids for ids in by_asset.values() if len(ids) > 1]


def ever(interests: Interests) -> bool:
    return Topic.objects.filter(key__in=interests.stakes).exists()

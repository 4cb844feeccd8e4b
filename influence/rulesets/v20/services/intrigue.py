"""A whole cycle as moves against people and places, for a storyteller."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from django.db import transaction

from influence.core.actor import Actor
from influence.cycles.windows.models import Cycle, Result, Topic
from influence.cycles.windows.services import desk
from influence.cycles.windows.services.items import Item
from influence.rulesets.v20.rules import accounts


class Subject(NamedTuple):
    kind: str  # character, place, organisation, or unplaced for a name kept as typed
    name: str

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"


@dataclass(frozen=True)
class Move:
    item: Item
    by: Subject
    against: Sequence[Subject]
    opposed_by: Sequence[str]  # each defender, and how they fared

    @property
    def was_stopped(self) -> bool:
        return self.item.verdict is not None and self.item.verdict[0] == "stopped"


@dataclass(frozen=True)
class Intrigue:
    cycle: Cycle
    moves: Sequence[Move]
    guards: Mapping[Subject, Sequence[Item]]


@transaction.atomic
def of_cycle(actor: Actor, number: int | None) -> Intrigue:
    """Draws on the orders that count and that this storyteller may see."""
    overview = desk.overview(actor, number, "the conflicts")
    cycle, live = overview.cycle, [item for item in overview.items if not item.lapsed]
    topics = Topic.objects.filter(cycle_id=cycle.number, current=True, tie__in=Topic.OPPOSED)
    touched = defaultdict(list)
    for order, key, label in topics.order_by("pk").values_list("order_id", "key", "label"):
        touched[order].append(Subject(key.partition(":")[0], label))
    results = Result.objects.filter(order__cycle=cycle, order__guard=False)
    details = dict(results.values_list("pk", "details"))
    moves, guards = [], defaultdict(list)
    for item in live:
        by = Subject("character", item.owner)
        if item.guard:
            for party in touched[item.pk]:
                guards[party].append(item)
        elif against := [party for party in touched[item.pk] if party != by]:
            moves.append(Move(item, by, against, _defenders(details.get(item.pk))))
    return Intrigue(cycle, moves, dict(guards))


def _defenders(details: str | None) -> list[str]:
    """Each with its contest, since one guard may be slipped past and then lose the fight."""
    stored = json.loads(details) if details else {"met": []}
    contests = (stored.get("facts") or {}).get("contests", ())
    layers = [each["layer"] for each in contests for _ in each.get("defences", ())]
    return [
        f"{layer.title()}: met {accounts.phrase(met)}" if layer else f"Met {accounts.phrase(met)}"
        for met, layer in zip_longest(stored["met"], layers)
    ]

"""A whole cycle as moves against people and places, for a storyteller."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction

from influence.actor import Actor
from influence.cycles.models import Cycle, Result, Topic
from influence.cycles.services import desk
from influence.cycles.services.items import Item


class Party(NamedTuple):
    kind: str  # character, place, organisation, or unplaced for a name kept as typed
    name: str

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"


@dataclass(frozen=True)
class Move:
    item: Item
    by: Party
    against: Sequence[Party]
    opposed_by: Sequence[str]  # each defender, and how they fared

    @property
    def was_stopped(self) -> bool:
        return "stopped" in (self.item.verdict or "")


@dataclass(frozen=True)
class Intrigue:
    cycle: Cycle
    moves: Sequence[Move]
    guards: Mapping[Party, Sequence[Item]]


@transaction.atomic
def of_cycle(actor: Actor, number: int | None) -> Intrigue:
    """Only the orders in the storyteller's sight, and of those the ones that count."""
    overview = desk.overview(actor, number, "the conflicts")
    cycle, live = overview.cycle, [item for item in overview.items if not item.lapsed]
    topics = Topic.objects.filter(cycle_id=cycle.number, current=True, tie__in=Topic.OPPOSED)
    touched = defaultdict(list)
    for order, key, label in topics.order_by("pk").values_list("order_id", "key", "label"):
        touched[order].append(Party(key.partition(":")[0], label))
    results = Result.objects.filter(order__cycle=cycle, order__guard=False)
    details = dict(results.values_list("pk", "details"))
    moves, guards = [], defaultdict(list)
    for item in live:
        by = Party("character", item.owner)
        if item.guard:
            for party in touched[item.pk]:
                guards[party].append(item)
        elif against := [party for party in touched[item.pk] if party != by]:
            moves.append(Move(item, by, against, _defenders(details.get(item.pk))))
    return Intrigue(cycle, moves, dict(guards))


def _defenders(details: str | None) -> list[str]:
    """From the rows that rules/accounts.py writes, less each defender's pool."""
    account = json.loads(details)["account"] if details else ()
    return [text.rpartition(", on ")[0] for label, text, _ in account if label.strip() == "against"]

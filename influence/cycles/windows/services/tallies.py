"""How far along a cycle is, in names and counts. It tells no order, so it is not a logged read."""

from collections.abc import Sequence
from dataclasses import dataclass

from influence.core.actor import Actor
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.services import cycles, items, orders


@dataclass(frozen=True)
class Tally:
    cycle: Cycle
    names: Sequence[str]  # of those who have submitted
    orders: int
    to_do: int


def of(actor: Actor, number: int | None = None) -> Tally:
    desk = visibility.of(actor)
    cycle = cycles.oldest_unpublished() if number is None else cycles.numbered(number)
    owners = desk.orders(cycle).order_by("character__key").values_list("character__name", flat=True)
    likely = orders.submitted(cycle)
    likely = likely.filter(result__owed=True) if cycle.is_published else items.maybe_in_need(likely)
    needs = (item.need(published=cycle.is_published) for item in items.of(desk, likely, 0))
    return Tally(cycle, list(dict.fromkeys(owners)), len(owners), sum(map(bool, needs)))

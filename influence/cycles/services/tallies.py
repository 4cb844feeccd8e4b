"""How far along a cycle is, in names and counts. It tells no order, so it is not a logged read."""

from collections.abc import Sequence
from dataclasses import dataclass

from influence.actor import Actor
from influence.cycles.models import Cycle
from influence.cycles.services import cycles, items, sight


@dataclass(frozen=True)
class Tally:
    cycle: Cycle
    names: Sequence[str]  # of those who have submitted
    orders: int
    to_do: int


def of(actor: Actor, number: int | None = None) -> Tally:
    desk = sight.of(actor)
    cycle = cycles.oldest_unpublished() if number is None else cycles.numbered(number)
    found = items.of(desk, desk.orders(cycle), cycle.number)
    to_do = sum(item.need(published=cycle.is_published) is not None for item in found)
    return Tally(cycle, list(dict.fromkeys(item.owner for item in found)), len(found), to_do)

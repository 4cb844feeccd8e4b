"""The storyteller's desk: what needs a person, and who has what in hand."""

from django.db import transaction

from influence.characters import services as characters
from influence.core.actor import Actor, Role
from influence.cycles.windows.models import Cycle, Order, Result
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.recusal.visibility import Visibility
from influence.cycles.windows.services import cycles, items, orders
from influence.cycles.windows.services.cases import Case, open_case
from influence.cycles.windows.services.items import Item, Listing, Need


@transaction.atomic
def overview(actor: Actor, number: int | None = None, what: str = "the orders") -> Listing:
    desk = visibility.of(actor)
    current = cycles.oldest_unpublished()
    cycle = current if number is None else cycles.numbered(number)
    desk.record_overview(what, cycle)
    return Listing(cycle, items.of(desk, orders.submitted(cycle), current.number))


@transaction.atomic
def queue(actor: Actor) -> tuple[Cycle, list[tuple[Need, Item]], dict[int, str]]:
    """Lists what needs a person, and by order the name of any colleague who has it in hand."""
    desk = visibility.of(actor)
    cycle = cycles.oldest_unpublished()
    desk.record_overview("the queue", cycle)
    needs = _queue(desk, cycle)
    held = {item.pk: other for _, item in needs if (other := item.holder(actor))}
    names = characters.names_of(set(held.values()))
    return cycle, needs, {pk: names[other] for pk, other in held.items()}


def owed(actor: Actor, cycle: Cycle) -> int:
    return visibility.of(actor).orders(cycle).filter(result__owed=True).count()


@transaction.atomic
def view(actor: Actor, typed: str) -> list[Case]:
    desk = visibility.of(actor)
    found = items.addressed(desk, typed)
    current = cycles.oldest_unpublished() if "@" in typed else found.cycle
    return [open_case(desk, found.cycle, item, current.number) for item in found.items]


@transaction.atomic
def take_next(actor: Actor) -> tuple[Cycle, Case | None]:
    desk = visibility.of(actor)
    cycle = cycles.oldest_unpublished(lock=True)
    return cycle, following(desk, cycle)


def following(desk: Visibility, current: Cycle) -> Case | None:
    """Claims the next order in the queue that no one else has. Those passed over come last."""
    actor = desk.actor
    free = [item for _, item in _queue(desk, current) if item.holder(actor) is None]
    if not free:
        release(actor)
        return None
    return _take(desk, min(free, key=_last_taken), current)


@transaction.atomic
def claim(actor: Actor, typed: str) -> Case:
    desk = visibility.of(actor)
    _, item = items.one(desk, typed)
    return _take(desk, item, cycles.oldest_unpublished())


def release(actor: Actor) -> None:
    actor.require(Role.STORYTELLER)
    Order.objects.filter(claimed_by_id=actor.id).update(claimed_by=None)


def _last_taken(item: Item) -> tuple[bool, float]:
    return item.claimed_by_id is not None, item.claimed_at.timestamp() if item.claimed_at else 0


def _take(desk: Visibility, item: Item, current: Cycle) -> Case:
    actor = desk.actor
    release(actor)
    Order.objects.filter(pk=item.pk).update(claimed_by_id=actor.id, claimed_at=actor.now)
    cycle = current if item.cycle_id == current.number else cycles.numbered(item.cycle_id)
    return open_case(desk, cycle, item, current.number)


def _queue(desk: Visibility, cycle: Cycle) -> list[tuple[Need, Item]]:
    late = Order.objects.filter(pk__in=Result.objects.filter(owed=True).values("pk"))
    needs = [
        (item.need(published=False), item)
        for item in items.of(desk, items.maybe_in_need(orders.submitted(cycle)), cycle.number)
    ]
    needs += (
        [(Need.OWED, item) for item in items.of(desk, late, cycle.number)]
        if cycle.number > 1
        else []
    )
    return sorted(((need, item) for need, item in needs if need), key=lambda pair: pair[0])

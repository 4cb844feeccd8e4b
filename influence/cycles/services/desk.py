"""The storyteller's desk: what needs a person, and everything needed to deal with it."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum

from django.db import transaction
from django.db.models import QuerySet

from influence.actor import Actor
from influence.characters import services as characters
from influence.cycles.models import Addendum, Cycle, Order, PlotNote, Result, Topic
from influence.cycles.ruleset import ruleset
from influence.cycles.services import cycles, sight
from influence.cycles.services.sight import Sight
from influence.errors import Refusal
from influence.text.arguments import UsageError
from influence.text.screens import Block
from influence.text.words import listed

CLAIM_LASTS = timedelta(hours=2)

_ADDRESS = re.compile(r"([^/@]{1,200}?)(?:\s*/\s*#?([0-9]{1,4}))?(?:\s*@\s*([0-9]{1,6}))?")
_AIMED = (Topic.Tie.AIMS, Topic.Tie.GUARDS)
_MOST_RELATED = 8
_MOST_RECALLED = 3


class Need(IntEnum):
    """Most urgent first."""

    READ = 1
    RECHECK = 2
    CALL = 3
    ANSWER = 4
    OWED = 5


@dataclass(frozen=True)
class Item:
    """An order as one storyteller sees it. `address` is what they type for it."""

    order: Order
    address: str

    @property
    def result(self) -> Result | None:
        return getattr(self.order, "result", None)

    @property
    def flags(self) -> list[str]:
        return (self.result.flags if self.result else self.order.flags).splitlines()

    @property
    def is_stale(self) -> bool:
        order, result = self.order, self.result
        if not order.answer or order.answer_holds(result):
            return False
        return order.answer_basis != order.basis or bool(order.answer_verdict)

    def need(self, *, published: bool = False) -> Need | None:
        order, result = self.order, self.result
        if published:
            return Need.OWED if result and result.owed else None
        if order.lapsed:
            return None
        if order.unread:
            return Need.READ
        if self.is_stale:
            return Need.RECHECK
        if result and result.needs_answer and not order.answer_holds(result):
            return Need.ANSWER
        return Need.CALL if self.flags and not order.seen else None


@dataclass(frozen=True)
class Overview:
    cycle: Cycle
    items: Sequence[Item]


@dataclass(frozen=True)
class Case:
    """One order, whole."""

    cycle: Cycle
    item: Item
    briefing: Sequence[Block]
    may_tell: Sequence[Item]
    related: Sequence[Item]
    more_related: int
    told_before: Sequence[tuple[int, str]]
    plot_notes: Sequence[PlotNote]
    late_entries: Sequence[Addendum]


def items(desk: Sight, shown: Iterable[Order], current: int) -> list[Item]:
    """`current` is the cycle that an address means when it names none."""
    ordered = sorted(shown, key=lambda o: (o.cycle_id, o.character.key, o.character_id, o.number))
    numbers = desk.numbers(ordered)
    return [
        Item(
            order,
            f"{order.character.name}/{numbers[order.pk]}"
            + (f"@{order.cycle_id}" if order.cycle_id != current else ""),
        )
        for order in ordered
    ]


def addressed(desk: Sight, typed: str, *, lock: bool = False, to_answer: bool = False) -> Overview:
    """The orders that "Bob", "Bob/2" or "Bob/2@1" names.

    With `to_answer`, a published order comes before one that has not been rolled, if it is
    still owed its answer or has no rival.
    """
    parts = _ADDRESS.fullmatch(typed.strip())
    if parts is None:
        raise UsageError("Name an order as <character>/<number>, like Mack/1.")
    character = characters.find(parts[1], retired=True)
    current = cycles.oldest_unpublished(lock=lock)

    def within(cycle: Cycle) -> Overview:
        return Overview(
            cycle, items(desk, desk.orders(cycle).filter(character=character), current.number)
        )

    def named(theirs: Overview) -> list[Item]:
        wanted = f"{character.name}/{int(parts[2] or 0)}"
        return [
            each
            for each in theirs.items
            if not parts[2] or each.address.rsplit("@", 1)[0] == wanted
        ]

    theirs = within(cycles.numbered(int(parts[3])) if parts[3] else current)
    if to_answer and not parts[3] and not current.is_rolled and (last := cycles.latest_published()):
        before = named(earlier := within(last))
        if before and (not named(theirs) or before[0].need(published=True)):
            theirs = earlier
    if found := named(theirs):
        return Overview(theirs.cycle, found)
    if theirs.items:
        have = listed(each.address for each in theirs.items)
        raise Refusal(
            f"{character.name} has no order {parts[2]} in {theirs.cycle}. There is {have}."
        )
    other = f" For an earlier cycle, add @ and its number, as in {character.name}/1@1."
    raise Refusal(
        f"{character.name} has no submitted orders in {theirs.cycle}."
        + other * (theirs.cycle.number > 1)
    )


def one(desk: Sight, typed: str, *, to_answer: bool = False) -> tuple[Cycle, Item]:
    """For a change. With no address, the order that this storyteller has in hand."""
    if not typed:
        mine = Order.objects.filter(claimed_by_id=desk.actor.id).exclude(pk__in=desk.hidden)
        held = items(desk, mine.select_related("character"), 0)
        if not held:
            raise UsageError("Name an order, like Mack/1, or take one up with +cycle/next.")
        typed = held[0].address
    found = addressed(desk, typed, lock=True, to_answer=to_answer)
    if len(found.items) > 1:
        raise UsageError(
            f"Say which order: {listed((each.address for each in found.items), 'or')}."
        )
    return found.cycle, found.items[0]


@transaction.atomic
def overview(actor: Actor, number: int | None = None, what: str = "the orders") -> Overview:
    desk = sight.of(actor)
    current = cycles.oldest_unpublished()
    cycle = current if number is None else cycles.numbered(number)
    desk.record_overview(what, cycle)
    return Overview(
        cycle,
        items(desk, desk.orders(cycle).defer("given", "ruled", "result__details"), current.number),
    )


@transaction.atomic
def queue(actor: Actor) -> tuple[Cycle, list[tuple[Need, Item]]]:
    desk = sight.of(actor)
    cycle = cycles.oldest_unpublished()
    desk.record_overview("the queue", cycle)
    return cycle, _queue(desk, cycle)


def owed(actor: Actor, cycle: Cycle) -> int:
    return sight.of(actor).orders(cycle).filter(result__owed=True).count()


@transaction.atomic
def view(actor: Actor, typed: str) -> list[Case]:
    desk = sight.of(actor)
    found = addressed(desk, typed)
    return [case(desk, found.cycle, item) for item in found.items]


@transaction.atomic
def take_next(actor: Actor) -> tuple[Cycle, Case | None]:
    desk = sight.of(actor)
    cycle = cycles.oldest_unpublished(lock=True)
    return cycle, following(desk, cycle)


def following(desk: Sight, cycle: Cycle) -> Case | None:
    """Claims the next order in the queue that no one else has, going on from the one in hand."""
    actor = desk.actor
    free = [item for _, item in _queue(desk, cycle) if holder(item.order, actor) is None]
    in_hand = next((n for n, item in enumerate(free) if item.order.claimed_by_id == actor.id), -1)
    release(actor)
    if not free:
        return None
    item = free[(in_hand + 1) % len(free)]
    _claim(actor, item.order)
    return case(desk, cycle if item.order.cycle_id == cycle.number else item.order.cycle, item)


@transaction.atomic
def claim(actor: Actor, typed: str) -> Case:
    desk = sight.of(actor)
    cycle, item = one(desk, typed, to_answer=True)
    release(actor)
    _claim(actor, item.order)
    return case(desk, cycle, item)


def release(actor: Actor) -> None:
    Order.objects.filter(claimed_by_id=actor.id).update(claimed_by=None)


def holder(order: Order, actor: Actor) -> int | None:
    """The other storyteller who has it in hand, if any."""
    fresh = order.claimed_at is not None and actor.now < order.claimed_at + CLAIM_LASTS
    return order.claimed_by_id if fresh and order.claimed_by_id != actor.id else None


def case(desk: Sight, cycle: Cycle, item: Item) -> Case:
    order, result = item.order, item.result
    desk.record("read", "read", order)
    if item.flags and not order.seen:
        Order.objects.filter(pk=order.pk).update(seen=True)
    aimed = Topic.objects.filter(tie__in=_AIMED, current=True)
    keys = list(aimed.filter(order_id=order.pk).values_list("key", flat=True))
    near = aimed.filter(key__in=keys).exclude(order_id=order.pk)
    related = desk.orders(cycle).filter(
        pk__in=near.filter(cycle_id=cycle.number).values("order_id"), lapsed=""
    )
    reveals = [int(pk) for pk in json.loads(result.details)["reveals"]] if result else []
    current = cycle.number if "@" not in item.address else cycles.oldest_unpublished().number
    others = items(desk, related, current) if keys else []
    return Case(
        cycle=cycle,
        item=item,
        briefing=ruleset().briefing(order, rolled=result is not None),
        may_tell=items(desk, desk.orders(cycle).filter(pk__in=reveals), current) if reveals else [],
        related=others[:_MOST_RELATED],
        more_related=len(others[_MOST_RELATED:]),
        told_before=_told_before(
            desk, order, near.filter(character_id=order.character_id) if keys else None
        ),
        plot_notes=list(PlotNote.objects.filter(topic__in=set(keys) - desk.stakes).order_by("pk")),
        late_entries=list(Addendum.objects.filter(order=order).order_by("pk"))
        if cycle.is_published
        else [],
    )


def _queue(desk: Sight, cycle: Cycle) -> list[tuple[Need, Item]]:
    owed = Order.objects.filter(pk__in=Result.objects.filter(owed=True).values("pk"))
    owed = owed.exclude(pk__in=desk.hidden).select_related("character", "result")
    present = desk.orders(cycle).defer("given", "ruled")
    needs = (
        (item.need(published=item.order.cycle_id < cycle.number), item)
        for item in items(desk, [*present, *owed], cycle.number)
    )
    return sorted(((need, item) for need, item in needs if need), key=lambda pair: pair[0])


def _claim(actor: Actor, order: Order) -> None:
    Order.objects.filter(pk=order.pk).update(claimed_by_id=actor.id, claimed_at=actor.now)


def _told_before(
    desk: Sight, order: Order, same_topic: QuerySet[Topic] | None
) -> list[tuple[int, str]]:
    """This player's latest answers about the same target; or, with no target, about anything."""
    earlier = Order.objects.filter(character_id=order.character_id, cycle_id__lt=order.cycle_id)
    earlier = earlier.exclude(pk__in=desk.hidden).filter(cycle__state=Cycle.State.PUBLISHED)
    if same_topic is not None:
        earlier = earlier.filter(pk__in=same_topic.values("order_id"))
    if order.cycle_id == 1:
        return []
    latest = earlier.exclude(answer="").select_related("result").order_by("-pk")[:_MOST_RECALLED]
    told = [(o.cycle_id, o.answer) for o in latest if o.answer_holds(getattr(o, "result", None))]
    late = Addendum.objects.filter(order__in=earlier).order_by("-pk")[:_MOST_RECALLED]
    return sorted(
        [*told, *((each.cycle_id, each.text) for each in late)], key=lambda pair: pair[0]
    )[-_MOST_RECALLED:]

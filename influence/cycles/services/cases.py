"""One order whole, with everything that a storyteller would otherwise look up."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from influence.cycles.models import Addendum, Cycle, Order, PlotNote, Topic
from influence.cycles.ruleset import ruleset
from influence.cycles.services import items
from influence.cycles.services.items import Item
from influence.cycles.services.sight import Sight
from influence.text.screens import Block

_AIMED = (Topic.Tie.AIMS, Topic.Tie.GUARDS)
_MOST_RELATED = 8
_MOST_RECALLED = 3


@dataclass(frozen=True)
class Case:
    cycle: Cycle
    item: Item
    order: Order
    briefing: Sequence[Block]
    may_tell: Sequence[tuple[Item, str]]  # each with its text
    related: Sequence[Item]
    more_related: int
    told_before: Sequence[tuple[int, str]]
    plot_notes: Sequence[PlotNote]
    late_entries: Sequence[Addendum]


def open_case(desk: Sight, cycle: Cycle, item: Item, current: int) -> Case:
    """Logs the read, and counts the order's checks as seen."""
    order = item.row()
    order.cycle = cycle
    desk.record("read", "read", item)
    if item.checks and not item.seen:
        Order.objects.filter(pk=item.pk).update(seen=True)

    aimed = Topic.objects.filter(tie__in=_AIMED, current=True)
    keys = list(aimed.filter(order_id=item.pk).values_list("key", flat=True))
    near = aimed.filter(key__in=keys, cycle_id=cycle.number).exclude(order_id=item.pk)
    live = desk.orders(cycle).filter(lapsed="")
    related = items.of(desk, live.filter(pk__in=near.values("order_id")), current) if keys else []
    reveals = json.loads(order.result.details)["reveals"] if item.verdict else []
    late = Addendum.objects.filter(order=order).order_by("pk") if cycle.is_published else ()
    return Case(
        cycle=cycle,
        item=item,
        order=order,
        briefing=ruleset().briefing(order, rolled=item.verdict is not None),
        may_tell=_with_texts(desk, live.filter(pk__in=reveals), current) if reveals else [],
        related=related[:_MOST_RELATED],
        more_related=len(related[_MOST_RELATED:]),
        told_before=_told_before(desk, order, keys) if cycle.number > 1 else [],
        plot_notes=list(PlotNote.objects.filter(topic__in=set(keys) - desk.stakes).order_by("pk")),
        late_entries=list(late),
    )


def _with_texts(desk: Sight, orders: QuerySet[Order], current: int) -> list[tuple[Item, str]]:
    texts = dict(orders.values_list("pk", "text"))
    return [(item, texts[item.pk]) for item in items.of(desk, orders, current)]


def _told_before(desk: Sight, order: Order, keys: Sequence[str]) -> list[tuple[int, str]]:
    """This player's latest answers about the same target; or, with no target, about anything."""
    earlier = Order.objects.filter(
        character_id=order.character_id,
        cycle_id__lt=order.cycle_id,
        cycle__state=Cycle.State.PUBLISHED,
    ).exclude(pk__in=desk.hidden)
    if keys:
        same = Topic.objects.filter(character_id=order.character_id, key__in=keys, tie__in=_AIMED)
        earlier = earlier.filter(pk__in=same.values("order_id"))
    latest = earlier.exclude(answer="").select_related("result").order_by("-pk")[:_MOST_RECALLED]
    late = Addendum.objects.filter(order__in=earlier).order_by("-pk")[:_MOST_RECALLED]
    told = [(each.cycle_id, each.answer) for each in reversed(latest) if each.is_answered]
    told += [(each.cycle_id, each.text) for each in reversed(late)]
    return sorted(told, key=lambda pair: pair[0])[-_MOST_RECALLED:]

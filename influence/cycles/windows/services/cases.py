"""One order whole, with everything that a storyteller would otherwise look up."""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from django.db.models import Q, QuerySet

from influence.core.filtering import filtered
from influence.cycles.windows.models import Addendum, Cycle, Order, PlotNote, Topic
from influence.cycles.windows.recusal.visibility import Visibility
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import items, orders, unanswered
from influence.cycles.windows.services.items import Item
from influence.text.screens import Block

M = TypeVar("M", Order, Addendum)

_AIMED_NOW = Q(tie__in=Topic.OPPOSED, current=True)
_MOST_RELATED = 8
_MOST_RECALLED = 3


@dataclass(frozen=True)
class Case:
    cycle: Cycle
    item: Item
    order: Order
    added: str  # what its owner wrote on their submission afterwards, with no answer yet
    choices: Sequence[str]  # the readings of an order that is still a question
    briefing: Sequence[Block]
    may_tell: Sequence[tuple[Item, str]]  # each with its text
    related: Sequence[Item]
    more_related: int
    told_before: Sequence[tuple[int, str]]
    plot_notes: Sequence[PlotNote]
    late_entries: Sequence[Addendum]


def open_case(desk: Visibility, cycle: Cycle, item: Item, current: int) -> Case:
    """Logs the read, and counts the order's checks as seen."""
    order = item.row()
    order.cycle = cycle
    desk.record("read", "read", item)
    if item.checks and not item.seen:
        Order.objects.filter(pk=item.pk).update(seen=True)

    keys = [key for (key,) in _aims_of(item.pk)]
    near = [pk for (pk,) in _aimed_at(keys, cycle.number) if pk != item.pk]
    live = orders.submitted(cycle).filter(lapsed="")
    related = items.of(desk, live.filter(pk__in=near), current) if near else []
    reveals = json.loads(order.result.details)["reveals"] if item.verdict else []
    late = Addendum.objects.filter(order=order).order_by("pk") if cycle.is_published else ()
    return Case(
        cycle=cycle,
        item=item,
        order=order,
        added=unanswered.beside(desk, order),
        choices=ruleset().choices(order) if item.unread and not item.lapsed else (),
        briefing=ruleset().briefing(desk.actor, order, rolled=item.verdict is not None),
        may_tell=_with_texts(desk, live.filter(pk__in=reveals), current) if reveals else [],
        related=related[:_MOST_RELATED],
        more_related=len(related[_MOST_RELATED:]),
        told_before=_told_before(desk, order, keys) if cycle.number > 1 else [],
        plot_notes=desk.readable(_plot_notes(desk, order, keys)),
        late_entries=list(late),
    )


def _with_texts(desk: Visibility, rows: QuerySet[Order], current: int) -> list[tuple[Item, str]]:
    texts = dict(rows.values_list("pk", "text"))
    return [(item, texts[item.pk]) for item in items.of(desk, rows, current)]


def _told_before(desk: Visibility, order: Order, keys: Sequence[str]) -> list[tuple[int, str]]:
    """Finds this player's latest answers about the same target, or with none to that asset."""
    earlier = Order.objects.filter(
        character_id=order.character_id,
        cycle_id__lt=order.cycle_id,
        cycle__state=Cycle.State.PUBLISHED,
    )
    if keys:
        same = Topic.objects.filter(
            character_id=order.character_id, key__in=keys, tie__in=Topic.OPPOSED
        )
        earlier = earlier.filter(pk__in=same.values("order_id"))
    else:
        earlier = earlier.filter(asset_name=order.asset_name)
    answered = earlier.exclude(answer="").select_related("result")
    latest = _latest_in_sight(desk, answered, lambda order: order.pk)
    added = Addendum.objects.filter(reader_id=order.character_id, order__in=earlier)
    late = _latest_in_sight(desk, added, lambda entry: entry.order_id or 0)
    told = [(each.cycle_id, each.answer) for each in reversed(latest) if each.is_answered]
    told += [(each.cycle_id, each.text) for each in reversed(late)]
    return sorted(told, key=lambda pair: pair[0])[-_MOST_RECALLED:]


def _latest_in_sight(desk: Visibility, rows: QuerySet[M], order_of: Callable[[M], int]) -> list[M]:
    def unhidden(batch: list[M]) -> list[M]:
        hidden = desk.hidden_among(list(map(order_of, batch)))
        return [row for row in batch if order_of(row) not in hidden]

    shown = filtered(rows.order_by("-pk"), unhidden, _MOST_RECALLED)
    return list(islice(shown, _MOST_RECALLED))


def _aims_of(order: int) -> list[tuple[str]]:
    return list(Topic.objects.filter(_AIMED_NOW, order_id=order).values_list("key"))


def _aimed_at(keys: Collection[str], cycle: int) -> list[tuple[int]]:
    return list(
        Topic.objects.filter(_AIMED_NOW, key__in=keys, cycle_id=cycle).values_list("order_id")
    )


def _plot_notes(desk: Visibility, order: Order, aims: Collection[str]) -> list[PlotNote]:
    about = Q(topic__in=aims) | Q(topic__in=ruleset().factions(order.character_id))
    return list(PlotNote.objects.filter(about).exclude(topic__in=desk.stakes).order_by("pk"))

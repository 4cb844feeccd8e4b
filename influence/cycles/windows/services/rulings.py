"""Rulings, before or after the roll. The same faces are recounted; nothing is rerolled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from influence.core import limits
from influence.core.actor import Actor
from influence.cycles.results import Finding, Lapse
from influence.cycles.windows.models import Cycle, Order
from influence.cycles.windows.recusal import conflicts, visibility
from influence.cycles.windows.recusal.visibility import Visibility
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import cycles, drafts, items, orders
from influence.cycles.windows.services.items import Item
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text.marks import mention

_VOID = re.compile(r"void\b[\s:,=-]*(.*)", re.IGNORECASE | re.DOTALL)
_CLEAR = ("clear", "none", "undo", "unvoid")


@dataclass(frozen=True)
class Ruled:
    cycle: Cycle
    item: Item
    order: Order
    verdict_before: Finding | None
    swayed: Sequence[Item]  # the others in sight whose verdict it changed


@transaction.atomic
def rule(actor: Actor, address: str, typed: str) -> Ruled:
    seen = visibility.of(actor)
    cycle, item = items.one(seen, address)
    if cycle.is_published:
        raise Refusal(
            f"Cycle {cycle.number} is published. Staff can correct it with "
            f"{mention(f'+cycle/amend {item.full_address}=<ruling>')}.",
            code="published",
        )
    earlier = drafts.Earlier.of(cycle, [item.row()]) if cycle.is_rolled else None
    apply(seen, cycle, item, typed)
    cycles.revise()
    others = set(drafts.recount(cycle, earlier) if earlier else ()) - {item.pk}
    swayed = items.of(seen, Order.objects.filter(pk__in=others), cycle.number) if others else []
    return Ruled(cycle, items.refreshed(seen, item), item.row(), item.verdict, swayed)


def apply(seen: Visibility, cycle: Cycle, item: Item, typed: str) -> None:
    """Changes the order, and logs that. Any ruling but "void" revives an order that has lapsed."""
    actor, order = seen.actor, item.row()
    typed = limits.within(typed.strip(), limits.ORDER_TEXT_LENGTH, "The ruling")
    void, clear = _VOID.fullmatch(typed), typed.lower() in _CLEAR
    has_lapsed = bool(order.lapsed) and not order.voided
    if void and has_lapsed:
        raise Refusal(f"{item.address} has lapsed, so there is nothing to void.")
    if order.voided and not (void or clear):
        raise Refusal(f'{item.address} is void. Restore it first, with the ruling "clear".')
    seen.record("ruling", "amended" if cycle.is_published else "ruled on", item, f": {typed}")
    if order.lapsed and cycle.is_rolled and not void:
        snapshot = drafts.snapshot_of(cycle)
        if (revived := ruleset().revive(cycle, snapshot, order)) != snapshot:
            drafts.set_snapshot(cycle, revived)
    if void:
        _void(actor, cycle, order, void[1])
    else:
        _change(cycle, order, "" if clear else typed)
    if has_lapsed and not cycle.is_published:
        drafts.tell_revived([order], actor.now)
    order.seen, order.shed = True, False
    order.save()
    conflicts.require_may_rule(actor, item, order)


def _void(actor: Actor, cycle: Cycle, order: Order, reason: str) -> None:
    order.lapsed, order.lapse_reason = Lapse.VOID, reason
    if cycle.state == Cycle.State.OPEN:
        text = f"Order {order.number} ({order.summary}) no longer counts. {order.why_lapsed}"
        notices.tell(NoticeKind.ORDERS, order.character_id, text, actor.now)


def _change(cycle: Cycle, order: Order, typed: str) -> None:
    snapshot = drafts.snapshot_of(cycle) if cycle.is_rolled else None
    others = Order.objects.filter(cycle=cycle, character_id=order.character_id, lapsed="")
    plan = ruleset().rule(cycle, snapshot, order, list(others.exclude(pk=order.pk)), typed)
    order.ruled = None if plan.content == order.given else plan.content
    order.lapsed = order.lapse_reason = ""
    if plan.unread and cycle.is_published:
        order.lapsed = Lapse.UNREAD
    orders.follow(order, plan)
    orders.retire_topics([order])
    orders.file_topics([(order, plan)])

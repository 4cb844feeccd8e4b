"""Rulings, before or after the roll. The same faces are recounted; nothing is rerolled."""

import re
from dataclasses import dataclass

from django.db import transaction

from influence import limits
from influence.actor import Actor
from influence.characters import notices
from influence.cycles.models import Cycle, Order, Snapshot
from influence.cycles.ruleset import ruleset
from influence.cycles.services import drafts, items, orders, sight, swaying
from influence.cycles.services.items import Item
from influence.errors import Refusal

_VOID = re.compile(r"void\b[\s:,=-]*(.*)", re.IGNORECASE | re.DOTALL)
_CLEAR = ("clear", "none", "undo", "unvoid")


@dataclass(frozen=True)
class Ruled:
    cycle: Cycle
    item: Item
    order: Order
    verdict_before: str | None


@transaction.atomic
def rule(actor: Actor, address: str, typed: str) -> Ruled:
    seen = sight.of(actor)
    cycle, item = items.one(seen, address)
    order = item.row()
    if cycle.is_published:
        raise Refusal(
            f"Cycle {cycle.number} is published, and its dice stand. Add a correction with "
            "+cycle/answer, or have staff reverse an effect with +assets/state."
        )
    void = _VOID.fullmatch(typed.strip())
    if item.awaits_approval and not void:
        snapshot = ruleset().with_approval(cycle, drafts.snapshot_of(cycle), order)
        Snapshot.objects.filter(cycle=cycle).update(content=snapshot)
        counts = f"Order {order.number} for {cycle} ({order.summary}) counts after all."
        notices.tell(order.character_id, counts, actor.now)
    elif order.lapsed and not order.voided:
        raise Refusal(f"{item.address} has lapsed, so there is nothing to rule on.")

    typed = limits.within(typed, limits.ORDER_TEXT_LENGTH, "The ruling")
    seen.record("ruling", "ruled on", item, f": {typed}")
    if void:
        _void(actor, cycle, order, void[1])
    elif order.voided and typed.lower() not in _CLEAR:
        raise Refusal(f"{item.address} is void. Restore it with +cycle/rule {item.address}=clear.")
    else:
        _amend(cycle, order, "" if typed.lower() in _CLEAR else typed)
    swaying.ruled_on(actor, item)
    order.seen, order.shed = True, False
    order.save()
    if cycle.is_rolled:
        drafts.recount(cycle)
    if order.pk in sight.afresh(actor).hidden_in(cycle.number, order.character_id):
        raise Refusal("That would turn the order on your own character. Ask another storyteller.")
    return Ruled(cycle, items.refreshed(seen, item), item.row(), item.verdict)


def _void(actor: Actor, cycle: Cycle, order: Order, reason: str) -> None:
    order.voided, order.lapsed = True, f"A storyteller voided it{f': {reason}' if reason else '.'}"
    if cycle.state == Cycle.State.OPEN:
        text = f"Order {order.number} ({order.summary}) no longer counts. {order.lapsed}"
        notices.tell(order.character_id, text, actor.now)


def _amend(cycle: Cycle, order: Order, typed: str) -> None:
    snapshot = drafts.snapshot_of(cycle) if cycle.is_rolled else None
    others = Order.objects.filter(cycle=cycle, character_id=order.character_id, lapsed="")
    plan = ruleset().rule(cycle, snapshot, order, list(others.exclude(pk=order.pk)), typed)
    order.ruled = None if plan.content == order.given else plan.content
    order.voided, order.lapsed = False, ""
    orders.follow(order, plan)
    orders.retire_topics([order])
    orders.file_topics([(order, plan)])

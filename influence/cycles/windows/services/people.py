"""Keeps orders and the desk in step as people are renamed, leave, or stop being storytellers."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from influence.characters.models import Character
from influence.core import clock
from influence.cycles.windows.models import Addendum, Amendment, Cycle, Order, PlotNote, Topic
from influence.cycles.windows.ruleset import character_topic, ruleset
from influence.cycles.windows.services import cycles, orders
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.requests.models import Request
from influence.text.marks import mention


def renamed(sender: Character, old: str, byline: str | None, **_: Any) -> None:
    name, key = sender.name, character_topic(sender.pk)
    Topic.objects.filter(key=key).exclude(label="").update(label=name)
    PlotNote.objects.filter(topic=key).update(label=name)
    filed = Request.objects.filter(owner=sender, kind=orders.REQUEST_KIND)
    filed.update(title=orders.request_title(name))
    if byline:
        Order.objects.filter(answered_by=byline).update(answered_by=name)
        for table in (Addendum, PlotNote):
            table.objects.filter(author_name=byline).update(author_name=name)
    aimed = Topic.objects.filter(key=key, tie__in=Topic.OPPOSED).values("order_id")
    if affected := list(Order.objects.filter(pk__in=aimed)):
        with suppress(Refusal):  # faulty house rules must not stop the game's own rename
            ruleset().relabel(affected, old, name)


def demoted(sender: Character, **_: Any) -> None:
    Order.objects.filter(claimed_by=sender).update(claimed_by=None, claimed_at=None)
    Amendment.objects.filter(author=sender, applied_at=None).delete()


def left(sender: Character, **_: Any) -> None:
    cycles.revise()
    with suppress(Refusal):
        offer_to_aim_again(character_topic(sender.pk), sender.name, clock.now())


def offer_to_aim_again(topic: str, name: str, now: datetime) -> None:
    """Tells the owners of unrolled orders that their target has gone.

    Only an owner who knew what they were aiming at is told. Otherwise the notice would give away
    whose asset it was, or where a storyteller had pointed the order.
    """
    unrolled = [cycle.number for cycle in cycles.unpublished() if not cycle.is_rolled]
    aimed = Topic.objects.filter(key=topic, cycle_id__in=unrolled, tie__in=Topic.OPPOSED)
    given = Order.objects.filter(pk__in=aimed.values("order_id"), lapsed="").select_related("cycle")
    letters = [
        (order.character_id, _advice(order, name))
        for order in given
        if character_topic(order.character_id) != topic and ruleset().knows_aim(order, topic)
    ]
    notices.send(NoticeKind.ORDERS, letters, now)


def _advice(order: Order, name: str) -> str:
    news = f"{name} has gone, so order {order.number} ({order.summary}) would come to nothing."
    if order.cycle.state == Cycle.State.OPEN:
        return f"{news} Aim it again with {mention(f'+influence/edit {order.number}=<action>')}"
    return (
        f"{news} The window for {order.cycle} has closed, but until it is rolled a storyteller "
        f"can aim it again for you: {mention('+request <title>=<text>')}"
    )

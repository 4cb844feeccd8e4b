"""Orders that are held for live play, and the requests that call people to those scenes.

Each person gets a request of their own, so that a victim does not learn who is coming.
"""

import json
from collections.abc import Collection, Sequence
from datetime import datetime

from django.db.models import QuerySet

from influence.characters import players
from influence.characters import services as characters
from influence.core.actor import Actor
from influence.cycles.results import SCENE, pack
from influence.cycles.windows.models import Cycle, Order, SceneCall
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.services import items, orders
from influence.cycles.windows.services.items import Item
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.requests.models import Request
from influence.requests.services import filing as requests
from influence.requests.services.kinds import RequestKind
from influence.text.marks import mention
from influence.text.screens import Block, Screen, Text, hint

_INVITATION = "A storyteller would like to play out a scene with you. Say here when you are free."


def waiting(actor: Actor) -> list[Item]:
    """Lists the published orders that are still held, of those that the actor may see."""
    called = _held().filter(pk__in=SceneCall.objects.values("order_id"))
    return items.of(visibility.of(actor), called, 0)


def follow(cycle: Cycle, now: datetime) -> None:
    """Files and closes requests, to match a cycle that has just been published or amended."""
    wanted = {
        (order.pk, int(character)): order
        for order in _held().filter(cycle=cycle).select_related("result").order_by("pk")
        for character in json.loads(order.result.details)["cast"]
    }
    calls = SceneCall.objects.filter(order__cycle=cycle, settled=False)
    filed = {row[:2]: row[2] for row in calls.values_list("order", "request__owner", "request")}
    over = [request for key, request in filed.items() if key not in wanted]
    requests.close_many(over, "The scene is settled.", now)
    calls.filter(request__in=over).update(settled=True)
    for (pk, character), order in wanted.items():
        if (pk, character) not in filed:
            _call(order, character, now)


def _held() -> QuerySet[Order]:
    return Order.objects.filter(result__verdict=pack([SCENE]))


def _call(order: Order, character: int, now: datetime) -> None:
    name = characters.names_of([character])[character]
    title, text = f"A scene for {name}", _INVITATION
    if character == order.character_id:
        text += f" It will decide your order to {order.asset_name} in cycle {order.cycle_id}."
    request = requests.file_for(SceneRequests.key, character, name, title, text, orders.BUCKET, now)
    SceneCall.objects.create(request=request, order=order)
    news = f"A storyteller would like a scene with you: {mention(f'+myjob {request.number}')}"
    notices.tell(NoticeKind.REQUEST, character, news, now)


class SceneRequests(RequestKind):
    """Only `follow` files these, and they take comments as any request does."""

    key = "scene"

    def claims(self, actor: Actor, title: str, text: str) -> bool:
        return False

    def near_miss(self, actor: Actor, request: Request) -> str:
        return ""

    def file(self, actor: Actor, title: str, text: str) -> Screen:
        raise NotImplementedError

    def add(self, actor: Actor, request: Request, text: str) -> Screen | None:
        return None

    def end(self, actor: Actor, request: Request, status: str, *, insist: bool) -> None:
        """Ending the request undoes nothing: its order stays in the queue until it is settled."""

    def hidden_from(self, actor: Actor, numbers: Collection[int]) -> Collection[int]:
        calls = SceneCall.objects.filter(request__in=numbers)
        others = calls.exclude(request__owner__in=players.own_ids(actor))
        orders_by_request = dict(others.values_list("request", "order"))
        hidden = visibility.of(actor).hidden_among(set(orders_by_request.values()))
        return [request for request, order in orders_by_request.items() if order in hidden]

    def details(self, actor: Actor, request: Request) -> Sequence[Block]:
        if not actor.is_storyteller:
            return []
        held = _held().filter(pk__in=SceneCall.objects.filter(pk=request.pk).values("order"))
        return [
            block
            for item in items.of(visibility.of(actor), held, 0)
            for block in (
                Text(item.desk_summary, label=item.address),
                hint(f"Afterwards: {mention(f'+cycle/settle {item.address}=succeeds')}, or fails."),
            )
        ]

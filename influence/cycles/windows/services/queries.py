"""A player's dispute of a published result. Each is a request, tied to the order in question."""

from collections.abc import Collection

from django.db import transaction

from influence.characters import players
from influence.core import limits
from influence.core.actor import Actor
from influence.cycles.windows.models import Cycle, Order, Query
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.services import orders, reports
from influence.errors import Refusal
from influence.requests.models import Request
from influence.requests.services import entries, filing
from influence.text import names
from influence.text.arguments import as_number
from influence.text.marks import mention

REQUEST_KIND = "query"


@transaction.atomic
def ask(actor: Actor, number: int | None, which: str, text: str) -> Request:
    """`which` is an order's number or asset, or blank. A second question joins the first."""
    cycle = reports.published(number)
    order = _own_order(actor, cycle, which) if which else None
    same = Query.objects.filter(cycle=cycle, order=order, request__owner_id=actor.id)
    if earlier := same.filter(request__closed=None).select_related("request").first():
        return filing.reply(actor, earlier.request.number, text).request
    title = f"Query on {order.asset_name + ' in' if order else 'the report for'} {cycle}"
    text = limits.within(text, limits.TEXT_LENGTH, "The text")
    request = filing.file_for(
        REQUEST_KIND, actor.id, actor.name, title, text, orders.BUCKET, actor.now
    )
    request.due = filing.usual_due(actor.now)
    request.save(update_fields=["due"])
    Query.objects.create(request=request, cycle=cycle, order=order)
    entries.tell_storytellers(actor, request, "filed", [actor.id])
    return request


def waiting(actor: Actor) -> list[Request]:
    """Lists the open queries that this storyteller may take up."""
    open_ones = Request.objects.filter(kind=REQUEST_KIND, closed=None).exclude(owner_id=actor.id)
    found = list(open_ones.order_by("pk").defer("text"))
    hidden = hidden_from(actor, [each.pk for each in found]) if found else ()
    return [each for each in found if each.pk not in hidden]


def hidden_from(actor: Actor, request_ids: Collection[int]) -> set[int]:
    """A query is hidden with its order, or if it names the storyteller's character.

    One on a whole report may be about anything that its reader noticed or lost, so it is left to
    a storyteller who does not play, where there is one.
    """
    desk = visibility.of(actor)
    others = Query.objects.filter(request_id__in=request_ids).exclude(request__owner_id=actor.id)
    found = list(others.select_related("request"))
    withheld = desk.hidden_orders(
        {each.cycle_id for each in found}, {each.request.owner_id for each in found}
    )
    leaves_reports = players.also_plays(actor) and players.has_neutral_colleague(actor)

    def is_hidden(query: Query) -> bool:
        if query.order_id:
            return query.order_id in withheld.hidden
        owner = query.request.owner_id
        theirs = desk.hidden_orders([query.cycle_id], [owner]).hidden.values()
        return leaves_reports or owner in theirs or owner in players.off_limits(actor)

    unnamed = visibility.not_about_them(actor, found, [each.request.text for each in found])
    return {each.pk for each in found if each not in unnamed or is_hidden(each)}


def _own_order(actor: Actor, cycle: Cycle, which: str) -> Order:
    mine = list(orders.submitted(cycle).filter(character_id=actor.id))
    assets = names.matches(which, {order.asset_name for order in mine})
    found = [each for each in mine if each.number == as_number(which) or each.asset_name in assets]
    if len(found) != 1:
        raise Refusal(
            f"{names.quoted(which)} names {'several' if found else 'none'} of your orders in "
            f"{cycle}. Give its number from {mention(f'+influence/report {cycle.number}')}.",
            code="ambiguous" if found else "not-found",
        )
    return found[0]

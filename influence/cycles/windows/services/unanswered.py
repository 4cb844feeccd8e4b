"""What players wrote on their submissions that no storyteller has answered."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime

from django.db.models import Q, QuerySet

from influence.core.actor import Actor
from influence.cycles.windows.models import Cycle, Order, Query, Submission
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.recusal.visibility import Visibility
from influence.cycles.windows.services import orders, queries
from influence.requests.models import Request, RequestEntry
from influence.requests.services import filing


def to_read(actor: Actor, cycle: Cycle) -> list[Request]:
    """The submissions with such words, or with a faulty action.

    A storyteller who plays sees none, since any may be aimed at them.
    """
    if not visibility.of(actor).sees_everything:
        return []
    filed = Submission.objects.filter(cycle=cycle, active=True).exclude(request=None)
    wanted = filed.filter(~Q(held=[]) | Q(request_id__in=_words(cycle)))
    return list(Request.objects.filter(pk__in=wanted.values("request_id")).order_by("owner_name"))


def carry_over(cycle: Cycle, now: datetime) -> None:
    """Submissions close with their cycle, so each open question goes on as a query."""
    asked = {pk: text for pk, text in _words(cycle).items() if "?" in text}
    askers = Request.objects.filter(pk__in=asked).values_list("pk", "owner_id", "owner_name")
    title = f"Asked with the orders for {cycle}"
    entries = [(owner, name, title, asked[pk]) for pk, owner, name in askers.order_by("pk")]
    filed = filing.file_many(queries.REQUEST_KIND, entries, orders.BUCKET, now)
    Query.objects.bulk_create(Query(request=request, cycle=cycle) for request in filed)


def beside(desk: Visibility, order: Order) -> str:
    """What its owner has added since submitting, which may correct the order."""
    theirs = Submission.objects.filter(cycle=order.cycle_id, character=order.character_id)
    added = "".join(_with_replies(theirs, {}).values())
    return added if added and desk.sees_everything else ""


def _words(cycle: Cycle) -> dict[int, str]:
    """By request: remarks that ask something, and replies, since a storyteller last wrote."""
    filed = Submission.objects.filter(cycle=cycle, active=True).exclude(request=None)
    asking = filed.filter(remarks__contains="?").values_list("request_id", "remarks")
    return _with_replies(filed, dict(asking))


def _with_replies(filed: QuerySet[Submission], remarks: Mapping[int, str]) -> dict[int, str]:
    waiting = defaultdict(list, {pk: [text] for pk, text in remarks.items()})
    said = RequestEntry.objects.filter(
        request__in=filed.values("request_id"), private=False, fixed=False
    ).exclude(Q(author_name="") | Q(text=""))
    columns = "request_id", "request__owner_name", "author_name", "text"
    for pk, owner, author, text in said.order_by("pk").values_list(*columns):
        if author == owner:
            waiting[pk].append(text)
        else:
            waiting.pop(pk, None)
    return {pk: "\n\n".join(texts) for pk, texts in waiting.items()}

"""Listing, searching and reading requests, each in a fixed number of queries."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from influence import limits
from influence.actor import Actor, Role
from influence.characters import players
from influence.characters import services as characters
from influence.prepared import chainable
from influence.requests import access, buckets, kinds, pages
from influence.requests.access import Thread
from influence.requests.models import OPEN, Request, RequestEntry, RequestReader
from influence.requests.pages import Page
from influence.sifting import sifted
from influence.text.screens import Block

Filter = Literal[
    "current",
    "all",
    "closed",
    "unread",
    "mine",
    "overdue",
    "bucket",
    "bucket all",
    "from",
    "search",
]


@dataclass(frozen=True)
class Listing:
    """`desk` is everyone's requests, as opposed to those that the actor is a party to."""

    page: Page[Request]
    unread: set[int]
    desk: bool
    term: str


@dataclass(frozen=True)
class Reading:
    thread: Thread
    entries: Page[RequestEntry]  # the latest first
    details: list[Block]


def listing(actor: Actor, which: Filter, term: str, page: int, *, desk: bool) -> Listing:
    if which in ("from", "overdue"):
        actor.require(Role.STORYTELLER)
        desk = True
    desk = desk and actor.is_storyteller
    requests, term = _selected(actor, which, term, desk)
    sift = partial(access.unhidden, actor) if actor.is_storyteller else None
    found = pages.fetch(requests.defer("text"), page, sift)
    shown = Request.objects.filter(pk__in=[each.pk for each in found.rows])
    unread = _unread(shown, actor.id, _own_characters(actor)).values_list("pk", flat=True)
    return Listing(found, set(unread), desk, term)


def read(actor: Actor, number: int, page: int = 1) -> Reading:
    thread = access.find(actor, number)
    request, reader = thread.request, thread.reader(actor.id)
    entries = pages.fetch(_entries(thread).order_by("-pk"), page)
    kind = next((kind for kind in kinds.registered if kind.key == request.kind), None)
    details = list(kind.details(actor, request)) if kind else []
    if reader is None or reader.unread or (thread.handled and reader.unread_remarks):
        _mark_read(actor, [request])
    return Reading(thread, entries, details)


def read_next(actor: Actor, *, desk: bool) -> Reading | None:
    """The oldest request with something unread."""
    requests, _ = _selected(actor, "unread", "", desk and actor.is_storyteller)
    oldest = next(sifted(requests.order_by("pk"), partial(access.unhidden, actor), 2), None)
    return None if oldest is None else read(actor, oldest.pk)


@transaction.atomic
def catch_up(actor: Actor, number: int | None, *, desk: bool) -> int:
    """Marks one request, or all, as read, and says how many."""
    if number is not None:
        requests = [access.find(actor, number).request]
    else:
        unread, _ = _selected(actor, "unread", "", desk and actor.is_storyteller)
        requests = access.unhidden(actor, list(unread.only("closed", "kind")))
    _mark_read(actor, requests)
    return len(requests)


def _selected(actor: Actor, which: Filter, term: str, desk: bool) -> tuple[QuerySet[Request], str]:
    """The requests in their order, yet to pass `access.unhidden`; and `term` as understood."""
    whole_history = which in ("all", "closed", "bucket all", "from", "search")
    requests = _desk(whole_history) if desk else _own(actor, whole_history)
    match which:
        case "closed":
            requests = requests.exclude(OPEN)
        case "unread":
            requests = _unread(requests, actor.id, _own_characters(actor))
        case "mine" if desk:
            requests = requests.filter(assignee_id=actor.id)
        case "overdue":
            requests = requests.filter(due__lte=actor.now).order_by("due", "pk")
        case "bucket" | "bucket all":
            term = buckets.pick(term)
            requests = requests.filter(bucket=term)
        case "from":
            owner = characters.find(term, retired=True)
            requests, term = requests.filter(owner=owner), owner.name
        case "search":
            term = limits.one_line(term, limits.TITLE_LENGTH, "The text to look for")
            requests = _mentioning(requests, term, _own_characters(actor))
    return requests, term


def _desk(whole_history: bool) -> QuerySet[Request]:
    requests = Request.objects.order_by("-pk")
    return requests if whole_history else requests.filter(OPEN)


def _own(actor: Actor, whole_history: bool) -> QuerySet[Request]:
    """Ordered by the reader's column, so that the database walks that index and stops early."""
    tie = Q(readers__character_id=actor.id, readers__party=True)
    if not whole_history:
        tie &= Q(readers__current=True)
    return Request.objects.filter(tie).order_by("-readers__request_id")


def _own_characters(actor: Actor) -> frozenset[int] | None:
    """None for a player, who handles no request."""
    return players.off_limits(actor) if actor.is_storyteller else None


@chainable
def _unread(
    requests: QuerySet[Request], reader: int, own: Collection[int] | None
) -> QuerySet[Request]:
    marks = RequestReader.objects.filter(request=OuterRef("pk"), character_id=reader)
    unread = Q(Exists(marks.filter(unread=True)))
    if own is not None:
        news_for_staff = ~Exists(marks.filter(unread_remarks=False))
        unread |= OPEN & Q(news_for_staff) & access.handling(own)
    return requests.filter(unread)


@chainable
def _mentioning(
    requests: QuerySet[Request], term: str, own: Collection[int] | None
) -> QuerySet[Request]:
    entries = RequestEntry.objects.filter(request=OuterRef("pk"), text__icontains=term)
    readable = Exists(entries.filter(private=False))
    found = Q(title__icontains=term) | Q(text__icontains=term)
    if own is None:
        return requests.filter(found | readable)
    handled = access.handling(own)
    return requests.filter(found | (handled & Q(Exists(entries))) | (~handled & Q(readable)))


def _entries(thread: Thread) -> QuerySet[RequestEntry]:
    entries = RequestEntry.objects.filter(request=thread.request)
    return entries if thread.handled else entries.filter(private=False)


def _mark_read(actor: Actor, requests: Iterable[Request]) -> None:
    RequestReader.objects.bulk_create(
        [
            RequestReader(
                request=each, character_id=actor.id, name=actor.name, current=each.is_open
            )
            for each in requests
        ],
        update_conflicts=True,
        unique_fields=["request", "character"],
        update_fields=["current", "unread", "unread_remarks"],
    )

"""Listing, searching and reading requests, each in a fixed number of queries."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from influence.characters import players
from influence.characters import services as characters
from influence.core import config, limits
from influence.core.actor import Actor, Role
from influence.core.filtering import filtered, holding
from influence.requests.models import OPEN, Request, RequestEntry, RequestReader
from influence.requests.services import access, buckets, entries, kinds, pages
from influence.requests.services.access import Thread
from influence.requests.services.pages import Page
from influence.text.screens import Block

Filter = Literal[
    "current",
    "all",
    "closed",
    "unread",
    "mine",
    "overdue",
    "unassigned",
    "bucket",
    "bucket all",
    "from",
    "search",
]
_WORD_OR_PHRASE = re.compile(r'"[^"]+"|\S+')
_PLURAL = re.compile(r"(?<=\w{3})(?<!s)'?s$", re.IGNORECASE)
_MOST_WORDS = 10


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
    if which in ("from", "overdue", "unassigned"):
        actor.require(Role.STORYTELLER)
        desk = True
    desk = desk and actor.is_storyteller
    requests, term = _selected(actor, which, term, desk)
    keep = partial(access.unhidden, actor) if actor.is_storyteller else None
    found = pages.fetch(requests.defer("text"), page, keep)
    shown = Request.objects.filter(pk__in=[each.pk for each in found.rows])
    unread = _unread(shown, actor.id, _own_characters(actor)).values_list("pk", flat=True)
    return Listing(found, set(unread), desk, term)


def read(actor: Actor, number: int, page: int = 1) -> Reading:
    thread = access.find(actor, number)
    request, reader = thread.request, thread.reader(actor.id)
    history = pages.fetch(entries.numbered(thread), page)
    kind = next(
        (kind for kind in config.parts(kinds.RequestKind) if kind.key == request.kind), None
    )
    details = list(kind.details(actor, request)) if kind else []
    if reader is None or reader.unread or (thread.handled and reader.unread_remarks):
        _mark_read(actor, [request])
    return Reading(thread, history, details)


def read_next(actor: Actor, *, desk: bool) -> Reading | None:
    """The oldest request with something unread."""
    requests, _ = _selected(actor, "unread", "", desk and actor.is_storyteller)
    oldest = next(filtered(requests.order_by("pk"), partial(access.unhidden, actor), 2), None)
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
    """Returns the requests, not yet filtered by `access.unhidden`, and `term` as it was read."""
    whole_history = which in ("all", "closed", "bucket all", "from", "search")
    requests = _desk(whole_history) if desk else _own(actor, whole_history)
    match which:
        case "closed":
            requests = requests.exclude(OPEN)
        case "unread":
            requests = _unread(requests, actor.id, _own_characters(actor))
        case "mine" if desk:
            requests = requests.filter(assignee_id=actor.id)
        case "unassigned":
            requests = requests.filter(assignee=None)
        case "overdue":
            requests = requests.filter(due__lte=actor.now).order_by("due", "pk")
        case "bucket" | "bucket all":
            term = buckets.pick(term)
            requests = requests.filter(bucket=term)
        case "from":
            owner = characters.find(actor, term, retired=True)
            requests, term = requests.filter(owner=owner), owner.name
        case "search":
            term = limits.one_line(term, limits.TITLE_LENGTH, "The text to look for")
            own = _own_characters(actor)
            for word in _WORD_OR_PHRASE.findall(term)[:_MOST_WORDS]:
                stem = _PLURAL.sub("", word)
                requests = _mentioning(requests, stem.strip('"'), own)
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
    """Returns the characters that a storyteller stands aside for, or None for a player."""
    return players.off_limits(actor) if actor.is_storyteller else None


def _unread(
    requests: QuerySet[Request], reader: int, own: Collection[int] | None
) -> QuerySet[Request]:
    marks = RequestReader.objects.filter(request=OuterRef("pk"), character_id=reader)
    unread = Q(Exists(marks.filter(unread=True)))
    if own is not None:
        news_for_staff = ~Exists(marks.filter(unread_remarks=False))
        unread |= OPEN & Q(news_for_staff) & access.handling(own)
    return requests.filter(unread)


def _mentioning(
    requests: QuerySet[Request], term: str, own: Collection[int] | None
) -> QuerySet[Request]:
    written = RequestEntry.objects.filter(holding(term, "text"), request=OuterRef("pk"))
    readable = Exists(written.filter(private=False))
    found = holding(term, "title", "text", "owner_name")
    if own is None:
        return requests.filter(found | readable)
    handled = access.handling(own)
    return requests.filter(found | (handled & Q(Exists(written))) | (~handled & Q(readable)))


def _mark_read(actor: Actor, requests: Iterable[Request]) -> None:
    latest = Subquery(RequestEntry.objects.order_by("-pk").values("pk")[:1])
    RequestReader.objects.bulk_create(
        [
            RequestReader(
                read_through=Coalesce(latest, 0),
                request=each,
                character_id=actor.id,
                name=actor.name,
                current=each.is_open,
            )
            for each in requests
        ],
        update_conflicts=True,
        unique_fields=["request", "character"],
        update_fields=["current", "unread", "unread_remarks", "read_through"],
    )

"""Filing requests and writing in them, for players and for other features."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction

from influence import config, limits
from influence.actor import Actor, Role
from influence.characters import notices
from influence.errors import Refusal
from influence.prepared import add_rows
from influence.requests import access, buckets, entries, kinds
from influence.requests.access import Thread
from influence.requests.models import OPEN, Request, RequestEntry, RequestReader
from influence.text import times
from influence.text.arguments import as_number

_BATCH = 500


def kind_claiming(title: str, text: str) -> kinds.RequestKind | None:
    return next((kind for kind in kinds.registered if kind.claims(title, text)), None)


def checked_title(typed: str) -> str:
    title = limits.one_line(typed, limits.TITLE_LENGTH, "The title")
    if (number := as_number(title)) is not None:
        raise Refusal(
            "A title cannot be just a number, so nothing was saved.",
            hint=f"To reply to request {number}, use +myjob/add {number}=<text>.",
        )
    return title


def require_room(actor: Actor) -> None:
    most = limits.OPEN_REQUESTS_PER_CHARACTER
    if Request.objects.filter(OPEN, owner_id=actor.id, kind="", staff_job=False).count() >= most:
        raise Refusal(
            f"You have {most} open requests, which is the limit. Add to one with "
            "+myjob/add <number>=<text>, or withdraw one with +myjob/cancel <number>."
        )


def usual_due(now: datetime) -> datetime:
    return times.days_later(now, config.house_rules().request_due_days, config.zone())


@transaction.atomic
def file(actor: Actor, bucket: str, title: str, text: str, *, staff_job: bool = False) -> Request:
    if staff_job:
        actor.require(Role.STORYTELLER)
    else:
        require_room(actor)
    request = Request(
        owner_id=actor.id,
        owner_name=actor.name,
        staff_job=staff_job,
        title=checked_title(title),
        text=limits.within(text, limits.TEXT_LENGTH, "The text"),
        bucket=buckets.named_or_first(bucket),
        created=actor.now,
        due=usual_due(actor.now),
    )
    _store([request])
    notice = entries.announcement(actor, "filed", request, "+job")
    notices.tell_storytellers(notice, actor.now, but=[actor.id])
    return request


@transaction.atomic
def reply(actor: Actor, number: int, text: str) -> Thread:
    thread = access.find(actor, number, lock=True)
    _write_visibly(actor, thread, "replied", text, "replied to")
    return thread


@transaction.atomic
def remark(actor: Actor, number: int, text: str) -> Thread:
    thread = access.find_handled(actor, number)
    entries.add_private(actor, thread, text)
    return thread


@transaction.atomic
def comment(actor: Actor, number: int, text: str) -> Thread:
    """Private from someone who handles the request, since that is the safe mistake."""
    thread = access.find(actor, number, lock=True)
    if thread.handled:
        entries.add_private(actor, thread, text)
    else:
        _write_visibly(actor, thread, "replied", text, "replied to")
    return thread


@transaction.atomic
def add_visible_entry(actor: Actor, number: int, text: str) -> Request:
    """For a roll. Its heading differs from a reply's, so no one can type a fake one."""
    thread = access.find(actor, number, lock=True)
    _write_visibly(actor, thread, "rolled dice", text, "rolled dice in")
    return thread.request


def require_writable(thread: Thread) -> None:
    """Storytellers may add a late word to a closed request; a player's would go unseen."""
    request = thread.request
    if request.is_open or thread.handled:
        return
    fix = "File a new one with +request <title>=<text>."
    if not request.kind:
        fix = f"{request.owner_name} can reopen it, with +myjob/reopen {request.pk}=<text>."
    raise Refusal(f"Request {request.pk} is closed, so nothing was added. {fix}")


def file_for(
    kind: str,
    character_id: int,
    character_name: str,
    title: str,
    text: str,
    bucket: str,
    now: datetime,
) -> Request:
    """For a RequestKind, as are the next three: no permission check, limit or notice."""
    return file_many(kind, [(character_id, character_name, title, text)], bucket, now)[0]


def file_many(
    kind: str, entries: Iterable[tuple[int, str, str, str]], bucket: str, now: datetime
) -> list[Request]:
    """Each entry is a character's id and name, a title and a text."""
    bucket = buckets.named_or_first(bucket)
    requests = [
        Request(
            kind=kind,
            owner_id=owner_id,
            owner_name=owner_name,
            title=title,
            text=text,
            bucket=bucket,
            created=now,
        )
        for owner_id, owner_name, title, text in entries
    ]
    _store(requests)
    return requests


def refile(request_id: int, text: str, now: datetime) -> None:
    """Replaces the text, which storytellers then see as unread, and reopens it if closed."""
    request = Request.objects.filter(pk=request_id)
    readers = RequestReader.objects.filter(request_id=request_id)
    if request.exclude(OPEN).update(closed=None, status=Request.Status.NEW):
        RequestEntry.objects.create(request_id=request_id, at=now, action="Filed again")
        readers.update(current=True)
    if request.exclude(text=text).update(text=text):
        readers.filter(party=False).update(unread=True)


def close_many(request_ids: Iterable[int], message: str, now: datetime) -> None:
    """Those that are closed already stay as they are."""
    wanted = list(request_ids)
    for start in range(0, len(wanted), _BATCH):
        batch = Request.objects.filter(OPEN, pk__in=wanted[start : start + _BATCH])
        ids = list(batch.values_list("pk", flat=True))
        batch.update(closed=now, status=Request.Status.CLOSED)
        columns = ("request_id", "at", "author_name", "private", "action", "text")
        add_rows(RequestEntry, columns, ((pk, now, "", False, "Closed", message) for pk in ids))
        RequestReader.objects.filter(request_id__in=ids).update(unread=True)


def _store(requests: list[Request]) -> None:
    Request.objects.bulk_create(requests)
    RequestReader.objects.bulk_create(
        RequestReader(request=each, character_id=each.owner_id, name=each.owner_name, party=True)
        for each in requests
    )


def _write_visibly(actor: Actor, thread: Thread, action: str, text: str, news: str) -> None:
    require_writable(thread)
    request = thread.request
    if thread.handled and request.status == Request.Status.NEW:
        request.status = Request.Status.OPEN
        request.save(update_fields=["status"])
    entries.add_visible(actor, thread, action, text, news)

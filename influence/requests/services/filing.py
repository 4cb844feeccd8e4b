"""Filing requests and writing in them, for players and for other features."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction

from influence.core import config, limits
from influence.core.actor import Actor, Role
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.requests.models import OPEN, Request, RequestEntry, RequestReader
from influence.requests.services import access, buckets, entries, kinds, numbering
from influence.requests.services.access import Thread
from influence.text import times
from influence.text.arguments import as_number
from influence.text.marks import mention
from influence.text.screens import Screen

_BATCH = 500


def kind_claiming(actor: Actor, title: str, text: str) -> kinds.RequestKind | None:
    return next(
        (kind for kind in config.parts(kinds.RequestKind) if kind.claims(actor, title, text)), None
    )


def added_by_its_kind(actor: Actor, number: int, text: str) -> Screen | None:
    """The reply, if the feature that keeps this request takes the comment as its own."""
    request = access.find(actor, number).request
    keepers = (kind for kind in config.parts(kinds.RequestKind) if kind.key == request.kind)
    return next((kind.add(actor, request, text) for kind in keepers), None)


def checked_title(typed: str) -> str:
    title = limits.one_line(typed, limits.TITLE_LENGTH, "The title")
    if (number := as_number(title)) is not None:
        raise Refusal(
            "A title cannot be just a number, so nothing was saved.",
            hint=f"To reply to request {number}, use {mention(f'+myjob/add {number}=<text>')}.",
        )
    return title


def require_room(actor: Actor) -> None:
    most = limits.OPEN_REQUESTS_PER_CHARACTER
    if Request.objects.filter(OPEN, owner_id=actor.id, kind="", staff_job=False).count() >= most:
        raise Refusal(
            f"You have {most} open requests, which is the limit. Add to one with "
            f"{mention('+myjob/add <number>=<text>')}, or withdraw one with "
            f"{mention('+myjob/cancel <number>')}."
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
    notices.tell_storytellers(NoticeKind.REQUEST, notice, actor.now, but=[actor.id])
    return request


@transaction.atomic
def reply(actor: Actor, number: int, text: str) -> Thread:
    return _write(actor, access.find(actor, number, lock=True), text, visibly=True)


@transaction.atomic
def remark(actor: Actor, number: int, text: str) -> Thread:
    thread = access.find_handled(actor, number)
    entries.add_private(actor, thread, text)
    return thread


@transaction.atomic
def comment(actor: Actor, number: int, text: str) -> Thread:
    """Private from someone who handles the request, since that is the safe mistake."""
    return _write(actor, access.find(actor, number, lock=True), text, visibly=False)


def add(actor: Actor, number: int, text: str, *, visibly: bool) -> Thread | Screen:
    """Writes a reply or comment. The feature that keeps a request may answer it instead."""
    with transaction.atomic():
        thread = access.find(actor, number, lock=True)
        if not thread.request.kind:
            return _write(actor, thread, text, visibly=visibly)
    # This is outside the transaction, since a feature may keep the text of what it refuses.
    taken = added_by_its_kind(actor, number, text)
    return taken or (reply if visibly else comment)(actor, number, text)


def _write(actor: Actor, thread: Thread, text: str, *, visibly: bool) -> Thread:
    if thread.handled and not visibly:
        entries.add_private(actor, thread, text)
    else:
        _write_visibly(actor, thread, "replied", text, "replied to")
    return thread


@transaction.atomic
def add_visible_entry(actor: Actor, number: int, text: str) -> Request:
    """For a roll. Its heading differs from a reply's, so no one can type a fake one."""
    thread = access.find(actor, number, lock=True)
    _write_visibly(actor, thread, "rolled dice", text, "rolled dice in", fixed=True)
    return thread.request


def require_writable(thread: Thread) -> None:
    """Storytellers may add a late word to a closed request; a player's would go unseen."""
    request = thread.request
    if request.is_open or thread.handled:
        return
    fix = f"File a new one with {mention('+request <title>=<text>')}."
    if not request.kind:
        fix = (
            f"{request.owner_name} can reopen it, with "
            f"{mention(f'+myjob/reopen {request.number}=<text>')}."
        )
    raise Refusal(f"Request {request.number} is closed, so nothing was added. {fix}")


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
        RequestEntry.objects.bulk_create(
            RequestEntry(
                request_id=pk, at=now, author_name="", private=False, action="Closed", text=message
            )
            for pk in ids
        )
        RequestReader.objects.filter(request_id__in=ids).update(unread=True)


def _store(requests: list[Request]) -> None:
    Request.objects.bulk_create(requests)
    numbering.avoid_the_games(requests)
    RequestReader.objects.bulk_create(
        RequestReader(request=each, character_id=each.owner_id, name=each.owner_name, party=True)
        for each in requests
    )


def _write_visibly(
    actor: Actor, thread: Thread, action: str, text: str, news: str, *, fixed: bool = False
) -> None:
    require_writable(thread)
    request = thread.request
    if thread.handled and request.status == Request.Status.NEW:
        request.status = Request.Status.OPEN
        request.save(update_fields=["status"])
    entries.add_visible(actor, thread, action, text, news, fixed=fixed)

"""A request's course: who has it, who is on it, when it is due, and how it ends."""

from datetime import datetime

from django.db import transaction

from influence.audit import services as audit
from influence.characters import services as characters
from influence.characters.models import Character
from influence.characters.several import find_several
from influence.core import config
from influence.core.actor import Actor, Role
from influence.cycles.windows.recusal import conflicts
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.requests.models import Request, RequestReader
from influence.requests.services import access, buckets, entries, filing
from influence.requests.services.access import Thread
from influence.requests.services.kinds import RequestKind
from influence.text import names, times
from influence.text.marks import mention
from influence.text.words import listed

Status = Request.Status

MOST_PARTICIPANTS = 20
_NOTHING = ("none", "nobody", "never")

_ENDINGS = {
    Status.APPROVED: "approved",
    Status.DENIED: "denied",
    Status.CLOSED: "closed",
    Status.WITHDRAWN: "withdrew",
}
_STATUS_WORDS = {
    "new": Status.NEW,
    "open": Status.OPEN,
    "underway": Status.OPEN,
    "hold": Status.HOLD,
    "on hold": Status.HOLD,
    "done": Status.CLOSED,
    "closed": Status.CLOSED,
}


@transaction.atomic
def decide(actor: Actor, number: int, verdict: Status, text: str) -> Thread:
    thread = access.find_handled(actor, number)
    conflicts.require_not_named(
        actor, f"{thread.request.title}\n{thread.request.text}", "That request"
    )
    _end(actor, thread, verdict, text)
    did = f"{_ENDINGS[verdict]} request {number}, {names.quoted(thread.request.title)}"
    audit.record(actor, "approval", did, subject=thread.request.owner_id)
    return thread


@transaction.atomic
def close(actor: Actor, number: int, text: str) -> Thread:
    """By whoever filed it, this is a withdrawal."""
    thread = _as_owner_or_handler(actor, number, "close")
    _end(actor, thread, Status.CLOSED if thread.handled else Status.WITHDRAWN, text)
    return thread


@transaction.atomic
def reopen(actor: Actor, number: int, text: str) -> Thread:
    thread = _as_owner_or_handler(actor, number, "reopen")
    request = thread.request
    _require_plain(request)
    if request.is_open:
        raise Refusal(
            f"Request {number} is open already. Add to it with "
            f"{mention(f'+myjob/reply {number}=<text>')}."
        )
    if not thread.handled:
        filing.require_room(actor)
    request.status, request.closed, request.due = Status.OPEN, None, filing.usual_due(actor.now)
    request.save(update_fields=["status", "closed", "due"])
    RequestReader.objects.filter(request=request, character_id=actor.id).update(current=True)
    entries.add_visible(actor, thread, "reopened it", text, "reopened")
    return thread


@transaction.atomic
def assign(actor: Actor, number: int, name: str) -> Thread:
    thread = _open_and_handled(actor, number)
    request = thread.request
    handler = None if names.fold(name) in _NOTHING else _handler(actor, request, name)
    request.assignee, request.assignee_name = handler, handler.name if handler else ""
    if handler and request.status == Status.NEW:
        request.status = Status.OPEN
    request.save(update_fields=["assignee", "assignee_name", "status"])
    did = f"gave it to {handler.name}" if handler else "left it for anyone"
    entries.add_housekeeping(actor, request, "took it" if request.assignee_id == actor.id else did)
    entries.tell_assignee(actor, request, "gave you")
    return thread


@transaction.atomic
def set_status(actor: Actor, number: int, word: str) -> Thread:
    thread = _open_and_handled(actor, number)
    status = names.pick(word, _STATUS_WORDS, "There is no status")
    if status == Status.CLOSED:
        _end(actor, thread, status, "")
        return thread
    return _amend(actor, thread, "status", status, f"marked it {status.label.lower()}")


@transaction.atomic
def set_due(actor: Actor, number: int, typed: str) -> Thread:
    thread = _open_and_handled(actor, number)
    due = _read_due(typed, actor.now)
    did = f"made it due at {times.moment(due, config.zone())}" if due else "cleared its due date"
    return _amend(actor, thread, "due", due, did)


@transaction.atomic
def move(actor: Actor, number: int, typed: str) -> Thread:
    thread = access.find_handled(actor, number)
    bucket = buckets.pick(typed)
    return _amend(actor, thread, "bucket", bucket, f"moved it to {bucket}")


@transaction.atomic
def retitle(actor: Actor, number: int, typed: str) -> Thread:
    thread = access.find_handled(actor, number)
    did = f"changed its title from {names.quoted(thread.request.title)}"
    return _amend(actor, thread, "title", filing.checked_title(typed), did)


@transaction.atomic
def add_participants(actor: Actor, number: int, typed: str) -> Thread:
    thread = _as_owner_or_handler(actor, number, "add people to")
    request = thread.request
    if request.kind:
        raise Refusal(
            f"Request {number} holds one character's secret orders, so no one can be added to it. "
            "File a separate request for shared plans."
        )
    filing.require_writable(thread)
    present = {party.character_id for party in thread.parties}
    joining = [
        each for each in find_several(actor, typed, MOST_PARTICIPANTS) if each.pk not in present
    ]
    if len(thread.participants) + len(joining) > MOST_PARTICIPANTS:
        raise Refusal(f"A request can have {MOST_PARTICIPANTS} participants. Remove some first.")
    if joining:
        who = listed(each.name for each in joining)
        entries.add_visible(actor, thread, f"added {who}", "", f"added {who} to")
        _join(actor, request, joining)
    return access.find(actor, number)


@transaction.atomic
def remove_participants(actor: Actor, number: int, typed: str) -> tuple[Request, list[str]]:
    """Anyone may leave. Returns the names of those who were on it."""
    thread = access.find(actor, number, lock=True)
    request = thread.request
    leaving = {each.pk for each in find_several(actor, typed, MOST_PARTICIPANTS)}
    if leaving != {actor.id}:
        _require_owner_or_handler(actor, thread, "remove others from")
    if request.owner_id in leaving:
        raise Refusal(
            f"{request.owner_name} filed request {number}, and so stays on it. To end it, use "
            f"{mention(f'+myjob/close {number}')}."
        )
    gone = [party for party in thread.participants if party.character_id in leaving]
    if gone:
        RequestReader.objects.filter(pk__in=[party.pk for party in gone]).delete()
        rest = Thread(
            request, [each for each in thread.readers if each not in gone], thread.handled
        )
        who = listed(party.name for party in gone)
        entries.add_visible(actor, rest, f"removed {who}", "", f"removed {who} from")
    return request, [party.name for party in gone]


@transaction.atomic
def ask(actor: Actor, typed_names: str, title: str, text: str) -> Thread:
    """A staff job that puts a question to players."""
    request = filing.file(actor, *buckets.split_title(title), text, staff_job=True)
    return add_participants(actor, request.number, typed_names)


@transaction.atomic
def denied_by_the_game(actor: Actor, request: Request, text: str) -> None:
    """The game's own jobs system has judged who may deny it, and has told its player."""
    thread = Thread(request, list(request.readers.all()), handled=True)
    _end(actor, thread, Status.DENIED, text, insist=True)
    did = f"denied request {request.number}, {names.quoted(request.title)}"
    audit.record(actor, "approval", did, subject=request.owner_id)


def _end(actor: Actor, thread: Thread, status: Status, text: str, *, insist: bool = False) -> None:
    request = thread.request
    _require_open(request)
    for kind in config.parts(RequestKind):
        if kind.key == request.kind:
            kind.end(actor, request, status, insist=insist)
    request.status, request.closed = status, actor.now
    request.save(update_fields=["status", "closed"])
    own_row = RequestReader.objects.filter(request=request, character_id=actor.id)
    own_row.filter(unread=False).update(current=False)
    entries.add_visible(actor, thread, f"{_ENDINGS[status]} it", text, _ENDINGS[status])


def _amend(actor: Actor, thread: Thread, column: str, value: object, did: str) -> Thread:
    setattr(thread.request, column, value)
    thread.request.save(update_fields=[column])
    entries.add_housekeeping(actor, thread.request, did)
    return thread


def _join(actor: Actor, request: Request, joining: list[Character]) -> None:
    RequestReader.objects.bulk_create(
        [
            RequestReader(request=request, character=each, name=each.name, party=True, unread=True)
            for each in joining
        ],
        update_conflicts=True,
        unique_fields=["request", "character"],
        update_fields=["name", "party", "current", "unread"],
    )
    notice = entries.announcement(actor, "added you to", request, "+myjob")
    notices.send(
        NoticeKind.REQUEST,
        ((each.pk, notice) for each in joining if each.pk != actor.id),
        actor.now,
    )


def _handler(actor: Actor, request: Request, name: str) -> Character:
    """Someone who could act on the request, by the same rule as when they try."""
    handler = characters.subject(actor, name)
    if handler.pk == actor.id:
        return handler
    as_handler = Actor(handler.pk, handler.name, Role(handler.last_role), actor.now)
    thread = access.thread_or_none(as_handler, request.number)
    if not (thread and thread.handled):
        why = "it is their own" if as_handler.is_storyteller else "they are not a storyteller"
        raise Refusal(
            f"{handler.name} cannot take request {request.number}: {why}. Choose another."
        )
    return handler


def _read_due(typed: str, now: datetime) -> datetime | None:
    zone = config.zone()
    if names.fold(typed) in _NOTHING:
        return None
    day = times.read_day(f"+{typed}" if typed.isdecimal() else typed, now.astimezone(zone).date())
    if not 0 <= (day - now.astimezone(zone).date()).days <= 999:
        raise Refusal(f"{times.day(day)} is past or too far off. Give a day in the next 999 days.")
    return times.end_of(day, zone)


def _open_and_handled(actor: Actor, number: int) -> Thread:
    thread = access.find_handled(actor, number)
    _require_open(thread.request)
    return thread


def _as_owner_or_handler(actor: Actor, number: int, doing: str) -> Thread:
    thread = access.find(actor, number, lock=True)
    _require_owner_or_handler(actor, thread, doing)
    return thread


def _require_owner_or_handler(actor: Actor, thread: Thread, doing: str) -> None:
    request = thread.request
    if not thread.handled and (request.owner_id != actor.id or request.staff_job):
        who = "a storyteller" if request.staff_job else f"{request.owner_name} or a storyteller"
        raise Refusal(
            f"Only {who} can {doing} request {request.number}. Ask with "
            f"{mention(f'+myjob/add {request.number}=<text>')}."
        )


def _require_open(request: Request) -> None:
    if not request.is_open:
        fix = (
            ""
            if request.kind
            else f" Reopen it first, with {mention(f'+job/reopen {request.number}')}."
        )
        raise Refusal(f"Request {request.number} is closed already.{fix}")


def _require_plain(request: Request) -> None:
    if request.kind:
        raise Refusal(
            f"Request {request.number} opens and closes with its cycle, not by hand.",
            hint=(
                f"Its owner can take it back with {mention('+influence/withdraw')}. See "
                f"{mention('+cycle')} for the dates."
            ),
        )

"""Lists of requests, a request itself, and the replies to changing one."""

from collections.abc import Iterator
from datetime import datetime

from influence.characters import zones
from influence.core import config
from influence.core.actor import Actor
from influence.requests.models import Request, RequestEntry
from influence.requests.services import buckets, entries, kinds
from influence.requests.services.access import Thread
from influence.requests.services.browsing import Filter, Listing, Reading
from influence.requests.services.correcting import Retracted
from influence.text import times
from influence.text.escapes import as_typed
from influence.text.marks import mention
from influence.text.names import quoted
from influence.text.screens import (
    GAP,
    Block,
    Cell,
    Fields,
    Heading,
    Quote,
    Screen,
    Span,
    Table,
    Text,
    Tone,
    hint,
    reply,
)
from influence.text.words import listed, sentence

Status = Request.Status

_TONES: dict[str, Tone] = {Status.APPROVED: "good", Status.DENIED: "bad", Status.HOLD: "warn"}
# Each list's switch, its title at the desk, and its title for one's own requests.
_LISTS: dict[Filter, tuple[str, str, str]] = {
    "current": ("", "Open requests", "Your requests"),
    "all": ("/all", "All requests", "All your requests"),
    "closed": ("/archive", "Closed requests", "Your closed requests"),
    "unread": ("/new", "Unread requests", "Your unread requests"),
    "mine": ("/mine", "Requests that you have taken", "Your requests"),
    "overdue": ("/overdue", "Overdue requests", ""),
    "unassigned": ("/unassigned", "Open requests that no one has taken", ""),
    "bucket": ("/list", "Open requests in {}", "Your requests in {}"),
    "bucket all": ("/list all", "All requests in {}", "All your requests in {}"),
    "from": ("/from", "Requests from {}", ""),
    "search": ("/search", 'Requests that mention "{}"', 'Your requests that mention "{}"'),
}


def listing_screen(actor: Actor, which: Filter, listing: Listing) -> Screen:
    switch, desk_title, own_title = _LISTS[which]
    page, command = listing.page, "+job" if listing.desk else "+myjob"
    title = (desk_title if listing.desk else own_title).format(listing.term)
    blocks: list[Block] = [_table(actor, listing) if page.rows else Text("There are none."), GAP]
    if page.rows:
        legend = "* marks something unread. " if listing.unread else ""
        blocks.append(hint(f"{legend}Read one with {mention(f'{command} <number>')}."))
    if page.more:
        line = " ".join(filter(None, [f"{command}s{switch}", as_typed(listing.term)]))
        blocks.append(hint(f"Next page: {mention(f'{line} page {page.number + 1}')}"))
    if which == "current" and not listing.desk:
        blocks.append(
            hint(
                f"File one with {mention('+request <title>=<text>')}. {mention('+myjobs/all')} "
                "has closed ones." + f" {mention('+jobs')} has everyone's." * actor.is_storyteller
            )
        )
    if blocks[-1] is GAP:
        blocks.pop()
    return Screen(blocks, title if page.number == 1 else f"{title}, page {page.number}")


def request_screen(actor: Actor, reading: Reading) -> Screen:
    thread, history = reading.thread, reading.entries
    request = thread.request
    blocks: list[Block] = [Fields(list(_facts(actor, thread))), GAP, Quote(request.text)]
    if reading.details:
        blocks += [GAP, *reading.details]
    if history.rows:
        blocks += [GAP, Heading("History")]
    if history.more:
        earlier = f"{_command(thread)} {request.number} page {history.number + 1}"
        blocks.append(hint(f"Earlier entries: {mention(earlier)}"))
    for entry in reversed(history.rows):
        blocks += _entry(entry)
    if advice := _next_step(actor, thread):
        blocks += [GAP, hint(advice)]
    return Screen(blocks, f"Request {request.number}: {request.title}")


def buckets_screen() -> Screen:
    first = buckets.every()[0]
    return reply(
        f"The buckets are {listed(buckets.every())}.",
        hint(
            f"A request goes to {first} unless you type "
            f"{mention('+request <bucket>/<title>=<text>')}."
        ),
    )


def filed(actor: Actor, request: Request) -> Screen:
    done = f"Filed request {request.number}, {quoted(request.title)}, in {request.bucket}."
    if request.staff_job:
        return reply(Text(f"{done} It is a staff job, with no player on it.", "good"))
    advice = (
        f"Read it with {mention(f'+myjob {request.number}')}, and add to it with "
        f"{mention(f'+myjob/add {request.number}=<text>')}."
    )
    cautions = (kind.near_miss(actor, request) for kind in config.parts(kinds.RequestKind))
    return reply(
        Text(done, "good"), *(Text(each, "warn") for each in cautions if each), hint(advice)
    )


def replied(actor: Actor, thread: Thread) -> Screen:
    request = thread.request
    done = confirmed(request, "Replied to", audience(actor, thread))
    keepers = (kind for kind in config.parts(kinds.RequestKind) if kind.key == request.kind)
    cautions = (kind.near_miss(actor, request) for kind in keepers)
    return reply(*done.blocks, *(Text(each, "warn") for each in cautions if each))


def remarked(actor: Actor, thread: Thread) -> Screen:
    request = thread.request
    done = confirmed(request, "Added a private remark to", "Only storytellers can see it.")
    if not (others := _other_parties(actor, thread)):
        return done
    advice = f"To write to {listed(others)}, use {mention(f'+job/reply {request.number}=<text>')}."
    return reply(*done.blocks, hint(advice))


def ended(actor: Actor, thread: Thread) -> Screen:
    request = thread.request
    verb = "Withdrew" if request.status == Status.WITHDRAWN else Status(request.status).label
    return confirmed(request, verb, audience(actor, thread))


def retracted(done: Retracted) -> Screen:
    read = f"It had been read by {listed(done.read_by)}." if done.read_by else "No one had read it."
    return reply(
        Text(f"Taken back from request {done.request.number}:", "good"),
        Quote(done.old_text),
        Text(read, "warn" if done.read_by else "plain"),
    )


def merged(source: Thread, target: Thread, private: bool) -> Screen:
    into, present = target.request.number, {party.character_id for party in target.parties}
    absent = listed(party.name for party in source.parties if party.character_id not in present)
    copy = " The copy is for storytellers only." * private
    advice = f"{absent} cannot read request {into}. To change that: "
    return reply(
        Text(f"Merged request {source.request.number} into {into}, and closed it.{copy}", "good"),
        hint(advice + mention(f"+job/cc {into}=<names>")) if absent else "",
    )


def amended(request: Request, now_true: str) -> Screen:
    return reply(Text(f"Request {request.number}, {quoted(request.title)}, {now_true}.", "good"))


def confirmed(request: Request, verb: str, more: str) -> Screen:
    return reply(Text(f"{verb} request {request.number}, {quoted(request.title)}. {more}", "good"))


def audience(actor: Actor, thread: Thread) -> str:
    return sentence(f"{listed([*_other_parties(actor, thread), 'storytellers'])} can see that.")


def moment(due: datetime) -> str:
    return times.moment(due, zones.of_the_reader())


def _other_parties(actor: Actor, thread: Thread) -> list[str]:
    return [party.name for party in thread.parties if party.character_id != actor.id]


def _command(thread: Thread) -> str:
    return "+job" if thread.handled else "+myjob"


def _table(actor: Actor, listing: Listing) -> Table:
    rows = [
        (
            Span(f"{request.number}*", "warn")
            if request.pk in listing.unread
            else str(request.number),
            request.title,
            request.owner_name,
            request.bucket,
            _status(request),
            request.assignee_name,
            _due_cell(request, actor.now),
        )
        for request in listing.page.rows
    ]
    return Table(("#", "Title", "From", "Bucket", "Status", "With", "Due"), rows)


def _status(request: Request) -> Span:
    return Span(Status(request.status).label, _TONES.get(request.status, "plain"))


def _due_cell(request: Request, now: datetime) -> Cell:
    if request.due is None or not request.is_open:
        return ""
    if request.due <= now:
        return Span("Late", "bad")
    last = times.last_day(request.due, config.zone())
    return f"{last.day} {last:%b}"


def _facts(actor: Actor, thread: Thread) -> Iterator[tuple[str, Cell]]:
    request = thread.request
    yield "From", request.owner_name + (" (a staff job)" if request.staff_job else "")
    if thread.participants:
        yield "Also on it", listed(party.name for party in thread.participants)
    yield "Filed", f"{times.local_day(request.created, zones.of_the_reader())}, in {request.bucket}"
    status = _status(request)
    holder = f", with {request.assignee_name}" if request.assignee_name and request.is_open else ""
    yield "Status", Span(status.text + holder, status.tone)
    if request.due and request.is_open:
        left = request.due - actor.now
        late = request.due <= actor.now
        gap = f"late by {times.span(-left)}" if late else f"in {times.span(left)}"
        yield "Due", Span(f"{moment(request.due)} ({gap})", "bad" if late else "plain")


def _entry(entry: RequestEntry) -> list[Block]:
    when = entry.at.astimezone(config.zone())
    lead = f"{entry.author_name} {entry.action}".strip()
    if entry.text and entry.author_name and not entry.fixed:
        lead = f"#{entries.label(entry)} {lead}"
    marks = ["storytellers only"] * entry.private
    marks += ["since reworded" if entry.text else "since withdrawn"] * entry.retracted
    if marks:
        lead += f" ({', '.join(marks)})"
    stamp = f"{times.day(when):>11} {when:%H:%M} "
    heading = Text(
        f"{lead}{':' if entry.text else '.'}", "warn" if entry.private else "plain", stamp
    )
    return [heading, Quote(entry.text)] if entry.text else [heading]


def _next_step(actor: Actor, thread: Thread) -> str:
    request = thread.request
    if request.is_open and thread.handled:
        return (
            f"{mention(f'+job/reply {request.number}=<text>')} answers; "
            f"{mention(f'+job/add {request.number}=<text>')} is private."
        )
    if request.is_open:
        return f"Reply with {mention(f'+myjob/add {request.number}=<text>')}."
    may_reopen = not request.kind and (thread.handled or request.owner_id == actor.id)
    reopen = mention(f"{_command(thread)}/reopen {request.number}=<text>")
    return f"Not finished? {reopen}" if may_reopen else ""

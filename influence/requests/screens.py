"""Lists of requests, a request itself, and the replies to changing one."""

from collections.abc import Iterator
from datetime import datetime

from influence import config
from influence.actor import Actor
from influence.requests import buckets, kinds
from influence.requests.access import Thread
from influence.requests.browsing import Filter, Listing, Reading
from influence.requests.models import Request, RequestEntry
from influence.text import times
from influence.text.escapes import as_typed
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
        blocks.append(hint(f"{legend}Read one with {command} <number>."))
    if page.more:
        line = " ".join(filter(None, [f"{command}s{switch}", as_typed(listing.term)]))
        blocks.append(hint(f"Next page: {line} page {page.number + 1}"))
    if which == "current" and not listing.desk:
        blocks.append(hint("File one with +request <title>=<text>. +myjobs/all has closed ones."))
    if blocks[-1] is GAP:
        blocks.pop()
    return Screen(blocks, title if page.number == 1 else f"{title}, page {page.number}")


def request_screen(actor: Actor, reading: Reading) -> Screen:
    thread, entries = reading.thread, reading.entries
    request = thread.request
    blocks: list[Block] = [Fields(list(_facts(actor, thread))), GAP, Quote(request.text)]
    if reading.details:
        blocks += [GAP, *reading.details]
    if entries.rows:
        blocks += [GAP, Heading("History")]
    if entries.more:
        earlier = f"{_command(thread)} {request.pk} page {entries.number + 1}"
        blocks.append(hint(f"Earlier entries: {earlier}"))
    for entry in reversed(entries.rows):
        blocks += _entry(entry)
    if advice := _next_step(actor, thread):
        blocks += [GAP, hint(advice)]
    return Screen(blocks, f"Request {request.pk}: {request.title}")


def buckets_screen() -> Screen:
    first = buckets.every()[0]
    return reply(
        f"The buckets are {listed(buckets.every())}.",
        hint(f"A request goes to {first} unless you type +request <bucket>/<title>=<text>."),
    )


def filed(request: Request) -> Screen:
    done = f"Filed request {request.pk}, {quoted(request.title)}, in {request.bucket}."
    if request.staff_job:
        return reply(Text(f"{done} It is a staff job, with no player on it.", "good"))
    advice = f"Read it with +myjob {request.pk}, and add to it with +myjob/add {request.pk}=<text>."
    cautions = (kind.near_miss(request.title) for kind in kinds.registered)
    return reply(
        Text(done, "good"), *(Text(each, "warn") for each in cautions if each), hint(advice)
    )


def replied(actor: Actor, thread: Thread) -> Screen:
    return confirmed(thread.request, "Replied to", audience(actor, thread))


def remarked(actor: Actor, thread: Thread) -> Screen:
    request = thread.request
    done = confirmed(request, "Added a private remark to", "Only storytellers can see it.")
    if not (others := _other_parties(actor, thread)):
        return done
    advice = f"To write to {listed(others)}, use +job/reply {request.pk}=<text>."
    return reply(*done.blocks, hint(advice))


def ended(actor: Actor, thread: Thread) -> Screen:
    request = thread.request
    verb = "Withdrew" if request.status == Status.WITHDRAWN else Status(request.status).label
    return confirmed(request, verb, audience(actor, thread))


def amended(request: Request, now_true: str) -> Screen:
    return reply(Text(f"Request {request.pk}, {quoted(request.title)}, {now_true}.", "good"))


def confirmed(request: Request, verb: str, more: str) -> Screen:
    return reply(Text(f"{verb} request {request.pk}, {quoted(request.title)}. {more}", "good"))


def audience(actor: Actor, thread: Thread) -> str:
    return sentence(f"{listed([*_other_parties(actor, thread), 'storytellers'])} can see that.")


def moment(due: datetime) -> str:
    return times.moment(due, config.zone())


def _other_parties(actor: Actor, thread: Thread) -> list[str]:
    return [party.name for party in thread.parties if party.character_id != actor.id]


def _command(thread: Thread) -> str:
    return "+job" if thread.handled else "+myjob"


def _table(actor: Actor, listing: Listing) -> Table:
    rows = [
        (
            Span(f"{request.pk}*", "warn") if request.pk in listing.unread else str(request.pk),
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
    yield "Filed", f"{moment(request.created)}, in {request.bucket}"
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
    if entry.private:
        lead += " (storytellers only)"
    stamp = f"{times.day(when):>11} {when:%H:%M} "
    heading = Text(
        f"{lead}{':' if entry.text else '.'}", "warn" if entry.private else "plain", stamp
    )
    return [heading, Quote(entry.text)] if entry.text else [heading]


def _next_step(actor: Actor, thread: Thread) -> str:
    request = thread.request
    if request.is_open and thread.handled:
        return f"+job/reply {request.pk}=<text> answers; +job/add {request.pk}=<text> is private."
    if request.is_open:
        return f"Reply with +myjob/add {request.pk}=<text>."
    may_reopen = not request.kind and (thread.handled or request.owner_id == actor.id)
    return f"Not finished? {_command(thread)}/reopen {request.pk}=<text>" if may_reopen else ""

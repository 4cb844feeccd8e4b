"""Requests: a player's own, and for a storyteller everyone's."""

from functools import partial
from urllib.parse import urlencode

from influence.cycles.windows.services import queries
from influence.requests import screens
from influence.requests.models import Request
from influence.requests.services import browsing, buckets, correcting, entries, filing, workflow
from influence.requests.services.access import Thread
from influence.requests.services.browsing import Filter, Reading
from influence.text.names import quoted
from influence.text.screens import Screen
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import OWN, View, address, or_missing, page
from influence.web.visits import Visit

Status = Request.Status


@page("requests/", "+request", menu=(OWN, 90, "Requests"))
def requests(visit: Visit) -> View:
    term = visit.asked("search")
    which: Filter = "search" if term else "all" if visit.asked("all") else "current"
    if visit.asked("unassigned") and visit.actor.is_storyteller:
        which = "unassigned"
    with or_missing():
        listing = browsing.listing(visit.actor, which, term, visit.number("page") or 1, desk=True)
    query = "&" + urlencode({"search": term, **{k: visit.asked(k) for k in ("all", "unassigned")}})
    context = {"listing": listing, "which": which, "query": query, "form": _filing(visit)}
    return View("requests.html", "Requests" if listing.desk else "Your requests", context)


@page("requests/<int:number>/", "+request", under="requests")
def request(visit: Visit, number: int) -> View:
    with or_missing():
        reading = browsing.read(visit.actor, number, visit.number("page") or 1)
    screen, thread = screens.request_screen(visit.actor, reading), reading.thread
    context = {
        "screen": screen,
        "entries": reading.entries,
        "form": _writing(visit, reading),
        "correcting": _correcting(visit, reading),
        "handling": _handling(visit, thread) if thread.handled and thread.request.is_open else (),
    }
    return View("request.html", screen.title, context)


def _numbered(subject: str) -> str:
    number = subject.partition(" ")[0]
    return address("request", int(number)) if number.isdecimal() else ""


for _command in ("+request", "+myjobs", "+jobs"):
    requests.stands_for({f"{_command}/*": "Requests"})
    request.stands_for(
        {
            _command: "Request {}",
            f"{_command}/*": "Request {}",
            f"{_command}/add": "Reply",
            f"{_command}/reply": "Reply",
        },
        _numbered,
    )


def _filing(visit: Visit) -> Form:
    def file(title: str, bucket: str, text: str) -> Screen:
        if kind := filing.kind_claiming(visit.actor, title, text):
            return kind.file(visit.actor, title, text)
        return screens.filed(visit.actor, filing.file(visit.actor, bucket, title, text))

    every = list(buckets.every())
    boxes = {
        "title": fields.line("Title"),
        "bucket": fields.choice("Bucket", every, every[0]),
        "text": fields.prose("Text", rows=6),
    }
    title = "Ask the storytellers"
    return Form(
        visit, "file", "File the request", file, boxes, showing=None, title=title, style="primary"
    )


def _writing(visit: Visit, reading: Reading) -> Form | None:
    """One box, with a button for each thing that this visitor may do with their words."""

    def reply(text: str) -> Screen:
        added = filing.add(actor, number, text, visibly=True)
        return added if isinstance(added, Screen) else screens.replied(actor, added)

    def remark(text: str) -> Screen:
        return screens.remarked(actor, filing.remark(actor, number, text))

    def decide(verdict: Status, text: str) -> Screen:
        return screens.ended(actor, workflow.decide(actor, number, verdict, text))

    def close(text: str) -> Screen:
        return screens.ended(actor, workflow.close(actor, number, text))

    def reopen(text: str) -> str:
        workflow.reopen(actor, number, text)
        return f"Request {number} is open again."

    actor, thread = visit.actor, reading.thread
    row, number = thread.request, thread.request.pk
    ends_by_hand = not row.kind or (row.kind == queries.REQUEST_KIND and row.is_open)
    is_theirs = ends_by_hand and (
        thread.handled or (row.owner_id == actor.id and not row.staff_job)
    )
    shown = (
        row.is_open,
        row.text,
        [(each.at, each.text) for each in reading.entries.rows if each.text],
    )
    form = partial(Form, visit, about=number, showing=shown)
    box = {"text": fields.prose("Your words", rows=5, required=row.is_open or thread.handled)}
    if not row.is_open and not thread.handled and row.kind:
        return form("reply", "Ask the storytellers", reply, {"text": fields.prose("Your question")})
    if not row.is_open and not thread.handled:
        return form("reopen", "Reopen", reopen, box) if is_theirs else None
    writing = form("reply", "Reply", reply, box, style="primary")
    if thread.handled:
        writing.also("discuss", "Add a private remark", remark)
    if is_theirs and not row.is_open:
        writing.also("reopen", "Reopen", reopen, lenient=True)
    if is_theirs and row.is_open:
        if thread.handled:
            writing.also("approve", "Approve", partial(decide, Status.APPROVED), lenient=True)
            writing.also("deny", "Deny", partial(decide, Status.DENIED), lenient=True)
        label = "Close" if thread.handled else "Withdraw the request"
        writing.also("close", label, close, lenient=True)
    return writing


def _correcting(visit: Visit, reading: Reading) -> list[Form]:
    """Taking an entry back, showing a remark, and merging this request into another."""

    def retract(entry: str, text: str) -> Screen:
        return screens.retracted(correcting.retract(actor, number, entry, text))

    def share(entry: str) -> Screen:
        return screens.replied(actor, correcting.share(actor, number, entry)[0])

    def merge(into: int) -> Screen:
        return screens.merged(*correcting.merge(actor, number, into))

    actor, thread = visit.actor, reading.thread
    row, number = thread.request, thread.request.number
    written = [e for e in reading.entries.rows if e.text and e.author_name and not e.fixed]
    theirs = [each for each in written if thread.handled or each.author_name == actor.name]
    labels = {entries.label(e): f"#{entries.label(e)}: {quoted(e.text)}" for e in theirs}
    remarks = {entries.label(e): labels[entries.label(e)] for e in theirs if e.private}
    form, forms = partial(Form, visit, about=number, showing=labels), []
    if labels:
        boxes = {
            "entry": fields.choice("Which entry", labels),
            "text": fields.prose("New words, or none to withdraw it", required=False, rows=2),
        }
        forms.append(form("retract", "Take it back", retract, boxes))
    if remarks:
        box = {"entry": fields.choice("Which private remark", remarks)}
        forms.append(form("share", "Show it to the player", share, box))
    if thread.handled and row.is_open and not row.kind:
        box = {"into": fields.number("Merge this into request number", 1, 999_999_999)}
        forms.append(form("merge", "Merge", merge, box))
    return forms


def _handling(visit: Visit, thread: Thread) -> list[Form]:
    def assign(name: str) -> str:
        request = workflow.assign(visit.actor, row.pk, name).request
        return f"Request {row.pk} is now with {request.assignee_name or 'no one'}."

    row = thread.request
    form = partial(Form, visit, about=row.pk, showing=row.assignee_name)
    if row.assignee_id == visit.actor.id:
        return [form("unclaim", "Leave it for anyone", partial(assign, "none"))]
    return [form("claim", "Take it", partial(assign, "me"))]

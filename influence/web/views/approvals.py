"""Notes that await approval, each with what it changes and how the game reads it."""

from influence.core.actor import Role
from influence.errors import Refusal
from influence.notes import screens
from influence.notes.models import Note
from influence.notes.screens import approvals as approval_screens
from influence.notes.screens import diffs
from influence.notes.services import approval, browsing
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import DESK, Go, View, address, page
from influence.web.visits import Visit


@page("desk/approvals/", "+note", role=Role.STORYTELLER, menu=(DESK, 30, "Approvals"))
def approvals(visit: Visit) -> View:
    waiting, more = approval.queue(visit.actor)
    faulty = approval.faulty(visit.actor, waiting)
    lines = [(note, f"{note.character.name}/{note.label}", note.pk in faulty) for note in waiting]
    context: dict[str, object] = {"lines": lines, "more": more}
    if wanted := visit.asked("note") or next((name for _, name, _ in lines), ""):
        try:
            context |= _opened(visit, wanted)
        except Refusal as refusal:
            context["trouble"] = refusal.message
    return View("approvals.html", "Approvals", context, address("approvals", note=wanted))


def _anothers(subject: str) -> str:
    return address("approvals", note=subject) if "/" in subject else ""


approvals.stands_for({"+note/pending": "Approvals"})
approvals.stands_for({"+note/approve": "Approve", "+note/deny": "Send it back"}, _anothers)


def _opened(visit: Visit, wanted: str) -> dict[str, object]:
    notebook, note = browsing.read(visit.actor, wanted)
    was, now = note.approved_text, note.draft
    context: dict[str, object] = {
        "note": note,
        "owner": notebook.owner_name,
        "changes": diffs.changes(was, now) if was and now else None,
        "read_as": approval.read_as(visit.actor, note),
    }
    if note.pending_text:
        context |= _verdicts(visit, note, f"{notebook.owner_name}/{note.label}")
    return context


def _verdicts(visit: Visit, note: Note, name: str) -> dict[str, Form]:
    def approve() -> Go:
        outcome = approval.approve(visit.actor, name)
        return Go(address("approvals"), approval_screens.outcome_screen(outcome))

    def deny(text: str) -> Go:
        change = approval.send_back(visit.actor, name, text)
        return Go(address("approvals"), screens.changed(visit.actor, change))

    shown = (note.title, note.latest_text)
    reason = {"text": fields.prose("What needs mending", rows=3)}
    forms = {"deny": Form(visit, "deny", "Send it back", deny, reason, about=name, showing=shown)}
    if not approval.faulty(visit.actor, [note]):
        forms["approve"] = Form(
            visit, "approve", "Approve", approve, about=name, showing=shown, style="primary"
        )
    return forms

"""Notes that await approval, each with what it changes."""

from influence.actor import Role
from influence.notes import access, approval, approval_screens, browsing, diffs, screens
from influence.web import stamps
from influence.web.pages import Go, View, address, or_missing, page
from influence.web.visits import Visit


@page("desk/approvals/", "+note", role=Role.STORYTELLER)
def approvals(visit: Visit) -> View:
    waiting, more = approval.queue(visit.actor)
    lines = [(note, f"{note.character.name}/{note.label}") for note in waiting]
    context: dict[str, object] = {"lines": lines, "more": more}
    if wanted := visit.asked("note") or next((name for _, name in lines), ""):
        with or_missing():
            notebook, note = browsing.read(visit.actor, wanted)
        was, now = note.approved_text, note.draft
        context |= {
            "note": note,
            "stamp": stamps.of_note(note),
            "owner": notebook.owner_name,
            "name": f"{notebook.owner_name}/{note.label}",
            "changes": diffs.changes(was, now) if was and now else None,
        }
    return View("approvals.html", "Approvals", context)


@approvals.action("approve")
def approve(visit: Visit) -> Go:
    outcome = approval.approve(visit.actor, _as_read(visit))
    return Go(address("approvals"), approval_screens.outcome_screen(outcome))


@approvals.action("deny")
def deny(visit: Visit) -> Go:
    reason = visit.required("text", "the reason")
    change = approval.send_back(visit.actor, _as_read(visit), reason)
    return Go(address("approvals"), screens.changed(visit.actor, change))


def _as_read(visit: Visit) -> str:
    """The service's own check is content if any tab has shown the new text, read or not."""
    named = visit.required("note", "the note")
    notebook, title = access.locate(visit.actor, named)
    note = access.in_full(notebook.find(title))
    stamps.require(visit, stamps.of_note(note), "the note")
    return named

"""Notes that await approval, each with what it changes."""

from influence.actor import Role
from influence.notes import approval, approval_screens, browsing, diffs, screens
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
            "owner": notebook.owner_name,
            "name": f"{notebook.owner_name}/{note.label}",
            "changes": diffs.changes(was, now) if was and now else None,
        }
    return View("approvals.html", "Approvals", context)


@approvals.action("approve")
def approve(visit: Visit) -> Go:
    outcome = approval.approve(visit.actor, visit.required("note", "the note"))
    return Go(address("approvals"), approval_screens.outcome_screen(outcome))


@approvals.action("deny")
def deny(visit: Visit) -> Go:
    reason = visit.required("text", "the reason")
    change = approval.send_back(visit.actor, visit.text("note"), reason)
    return Go(address("approvals"), screens.changed(visit.actor, change))

"""A player's notes."""

from django.http import Http404

from influence.notes import access, browsing, categories, kinds, screens, services, showing
from influence.notes.models import Note
from influence.text.screens import Screen, Table
from influence.web import stamps
from influence.web.pages import Go, View, address, or_missing, page
from influence.web.visits import Visit


@page("notes/", "+note")
def notes(visit: Visit) -> View:
    if shown := visit.asked("shown"):
        with or_missing():
            screen = screens.shown_screen(showing.open_shown(visit.actor, shown))
        return View("message.html", screen.title, {"screen": screen})
    notebook, _ = browsing.look_up(visit.actor, "")
    tables = [each for each in screens.listing(notebook).blocks if isinstance(each, Table)]
    special = {kind.category for kind in kinds.in_use()}
    free = dict.fromkeys((categories.DEFAULT, *notebook.categories))
    context = {
        "rows": tables[0].rows if tables else (),
        "categories": [each for each in free if each not in special],
        "has_assets": bool(special),
        "copies": showing.shown_to(visit.actor),
    }
    return View("notes.html", "Your notes", context)


@notes.action("add")
def add(visit: Visit) -> Go:
    category = categories.settle(visit.text("category") or categories.DEFAULT, ())
    where = f"me/{category}/{visit.title()}"
    change = services.add(visit.actor, where, visit.required("text", "the text"))
    return Go(address("note", change.note.number), screens.changed(visit.actor, change))


@page("notes/<int:number>/", "+note", under="notes")
def note(visit: Visit, number: int) -> View:
    notebook, found = browsing.read(visit.actor, f"me/{_own(visit, number).number}")
    screen = screens.note_screen(visit.actor, notebook, found)
    context = {"note": found, "screen": screen, "stamp": stamps.of_note(found)}
    return View("note.html", found.title, context)


@note.action("edit")
def edit(visit: Visit, number: int) -> Screen:
    named = _as_read(visit, number)
    change = services.edit(visit.actor, named, visit.required("text", "the text"))
    return screens.changed(visit.actor, change)


@note.action("show")
def show(visit: Visit, number: int) -> Screen:
    readers = visit.required("names", "the list of names")
    return screens.showed(*showing.show(visit.actor, _as_read(visit, number), readers))


@note.action("delete")
def delete(visit: Visit, number: int) -> Go:
    change = services.delete(visit.actor, _as_read(visit, number))
    return Go(address("notes"), screens.deleted(change))


def _own(visit: Visit, number: int) -> Note:
    """A number that is not in use must not be taken for part of some title."""
    for found in access.own_notebook(visit.actor).numbered(str(number)):
        return found
    raise Http404


def _as_read(visit: Visit, number: int) -> str:
    found = access.in_full(_own(visit, number))
    stamps.require(visit, stamps.of_note(found), "the note")
    return f"me/{number}"

"""Notes: a player's own, and for a storyteller anyone's, with those that only staff see."""

from functools import partial

from django.http import Http404

from influence.core import config
from influence.notes import screens
from influence.notes.models import Note, Visibility
from influence.notes.services import (
    access,
    approval,
    arranging,
    browsing,
    categories,
    kinds,
    showing,
    writing,
)
from influence.notes.services.access import Notebook
from influence.text import times
from influence.text.marks import mention
from influence.text.screens import Screen
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import OWN, Go, View, address, or_missing, page
from influence.web.parts import Card, Line, Lines, Part, cards
from influence.web.visits import Visit

_VISIBILITIES = {
    Visibility.PUBLIC.value: "Public: anyone can read it",
    Visibility.PRIVATE.value: "Private: it needs no approval",
}


@page("notes/", "+note", menu=(OWN, 80, "Notes"))
def notes(visit: Visit) -> View:
    if shown := visit.asked("shown"):
        with or_missing():
            screen = screens.shown_screen(showing.open_shown(visit.actor, shown))
        return View("message.html", screen.title, {"screen": screen})
    if named := visit.asked("public"):
        screen = screens.public_screen(showing.public(named), by_title=True)
        return View("message.html", screen.title or "Public notes", {"screen": screen})
    with or_missing():
        notebook = access.notebook_of(visit.actor, visit.asked("of"))
    notebook, _ = browsing.look_up(visit.actor, f"{_whose(notebook)}/*")
    lines = [
        Line(each.title, _address(notebook, each), each.category, screens.state(each))
        for each in sorted(notebook.notes, key=lambda note: note.category.casefold())
    ]
    copies = [
        Line(
            each.title,
            address("notes", shown=f"{each.owner_name}/{each.title}"),
            f"from {each.owner_name}, {times.local_day(each.shown_at, config.zone())}",
        )
        for each in (showing.shown_to(visit.actor) if notebook.is_own else ())
    ]
    public = [
        Line(
            each.title, address("notes", public=f"{each.owner_name}/{each.title}"), each.owner_name
        )
        for each in (showing.public() if notebook.is_own else ())
    ]
    return cards(
        "Your notes" if notebook.is_own else f"{notebook.owner_name}'s notes",
        Lines("", lines, "There are no notes yet."),
        Lines("Shown to you", copies) if copies else None,
        Lines("Public notes", public) if public else None,
        _adding(visit, notebook),
    )


@page("notes/<int:number>/", "+note", under="notes")
def note(visit: Visit, number: int) -> View:
    actor, label = visit.actor, f"{'S' * bool(visit.asked('staff'))}{number}"
    with or_missing():
        notebook = access.notebook_of(actor, visit.asked("of"))
    if not notebook.numbered(label):  # which must not be taken for part of some title
        raise Http404
    notebook, found = browsing.read(actor, f"{_whose(notebook)}/{label}")
    screen = screens.note_screen(actor, notebook, found, approval.read_as(actor, found))
    title = found.title if notebook.is_own else f"{notebook.owner_name}'s note: {found.title}"
    return cards(title, Card("", screen.blocks), *_changing(visit, notebook, found))


def _named(subject: str) -> str:
    """A mention names a note as [<character>/]<number or title>."""
    owner, _, label = subject.rpartition("/")
    number = label.removeprefix("S")
    if not number.isdecimal():
        return ""
    return address("note", int(number), of=owner, staff=int(number != label))


notes.stands_for({"+note/*": "Notes", "+note/add": "Write a note"})
notes.stands_for(
    {"+note/shown": "The note"}, lambda subject: subject and address("notes", shown=subject)
)
note.stands_for({"+note": "Note {}", "+note/edit": "Edit", "+note/delete": "Delete"}, _named)


def _whose(notebook: Notebook) -> str:
    return "me" if notebook.is_own else notebook.owner_name


def _address(notebook: Notebook, note: Note) -> str:
    owner = "" if notebook.is_own else notebook.owner_name
    return address("note", note.number, of=owner, staff=int(note.staff_only))


def _adding(visit: Visit, notebook: Notebook) -> Form:
    def add(
        title: str, category: str, text: str, visibility: str | None, hidden: bool = False
    ) -> Go:
        category = categories.settle(category or categories.DEFAULT, ())
        write = (
            writing.put_staff_only
            if hidden
            else partial(writing.add, visibility=Visibility(visibility or ""))
        )
        change = write(visit.actor, f"{_whose(notebook)}/{category}/{title}", text)
        return Go(_address(notebook, change.note), screens.changed(visit.actor, change))

    special = {kind.category for kind in config.parts(kinds.NoteKind)}
    free = [each for each in (categories.DEFAULT, *notebook.categories) if each not in special]
    boxes = {
        "title": fields.line("Title"),
        "category": fields.line("Category", required=False, among=free),
        "text": fields.prose("Text", rows=7),
        "visibility": fields.choice("Kind", _VISIBILITIES, blank="Ordinary"),
    }
    if not notebook.is_own and access.may_approve(visit.actor, notebook.owner_id):
        boxes["hidden"] = fields.tick(f"For staff only: {notebook.owner_name} will not see it")
    return Form(
        visit,
        "add",
        "Send for approval" if notebook.is_own else "Save it",
        add,
        boxes,
        about=_whose(notebook),
        showing=None,
        title="Write a note",
        note=f"Each kind of asset has its own form, under {mention('+assets')}." * bool(special),
        style="primary",
    )


def _changing(visit: Visit, notebook: Notebook, note: Note) -> list[Part]:
    def edit(text: str) -> Screen:
        return screens.changed(actor, writing.edit(actor, name, text))

    def show(names: str) -> Screen:
        return screens.showed(*showing.show(actor, name, names))

    def rename(title: str) -> Screen:
        return screens.changed(actor, arranging.rename(actor, name, title))

    def move(category: str) -> Screen:
        return screens.changed(actor, arranging.move(actor, name, category))

    def set_visibility(visibility: str | None) -> Screen:
        return screens.changed(
            actor, arranging.set_visibility(actor, name, Visibility(visibility or ""))
        )

    def delete() -> Go:
        back = address("notes", of="" if notebook.is_own else notebook.owner_name)
        return Go(back, screens.deleted(writing.delete(actor, name)))

    actor, name = visit.actor, f"{_whose(notebook)}/{note.label}"
    form = partial(Form, visit, about=f"{name} {note.title}", showing=note.latest_text)
    meanwhile = "The approved text stays in force meanwhile." * bool(note.approved_at)
    box = {"text": fields.prose("Text", note.latest_text, rows=9)}
    label = (
        "Save it"
        if note.staff_only or note.visibility == Visibility.PRIVATE
        else "Send for approval"
    )
    parts: list[Part] = [
        form("edit", label, edit, box, title="Edit it", note=meanwhile, style="primary")
    ]
    if not note.staff_only:
        readers = {"names": fields.line("Names, with commas between")}
        parts.append(form("show", "Show it", show, readers, title="Show it to someone"))
    is_record = categories.kind_of(note.category) is not None
    is_free = note.approved_text is None or access.may_approve(actor, notebook.owner_id)
    if not note.staff_only and not is_record:
        box = {
            "visibility": fields.choice("Kind", _VISIBILITIES, note.visibility, blank="Ordinary")
        }
        parts.append(
            form("visibility", "Change it", set_visibility, box, title="Public or private")
        )
    if is_free or is_record:
        box = {"title": fields.line("Title", note.title)}
        parts.append(form("rename", "Rename it", rename, box, title="Rename it"))
    if is_free or not is_record:
        special = [kind.category for kind in config.parts(kinds.NoteKind)]
        box = {"category": fields.line("Category", among=[*notebook.categories, *special])}
        parts.append(form("move", "Move it", move, box, title="Move it"))
    if writing.may_delete(actor, notebook, note):
        parts.append(
            form("delete", "Delete it", delete, style="danger", confirm="Delete this note?")
        )
    return parts

"""Lists of notes, a note itself, and the replies to changing or showing one."""

from collections.abc import Sequence
from datetime import datetime

from influence.core import config
from influence.core.actor import Actor
from influence.notes.models import Note, NoteShowing, Visibility
from influence.notes.screens import diffs
from influence.notes.services import access, kinds
from influence.notes.services.access import Notebook
from influence.notes.services.writing import Change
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
    Verbatim,
    hint,
    reply,
)
from influence.text.words import listed


def listing(notebook: Notebook) -> Screen:
    prefix = "" if notebook.is_own else f"{notebook.owner_name}/"
    notes = sorted(notebook.notes, key=lambda note: (note.staff_only, note.category.casefold()))
    rows = [(note.label, note.category, note.title, state(note)) for note in notes]
    blocks: list[Block] = [Text("No notes yet."), GAP]
    if rows:
        table = Table(("#", "Category", "Title", "State"), rows)
        blocks = [table, GAP, hint(f"Read one with {mention(f'+note {prefix}<title or number>')}.")]
    blocks.append(
        hint(f"Write one with {mention(f'+note/add {prefix}[<category>/]<title>=<text>')}.")
    )
    if config.parts(kinds.NoteKind):
        special = listed(kind.category for kind in config.parts(kinds.NoteKind))
        blocks.append(hint(f"The game reads notes in {special}. Any other category is free text."))
    return Screen(blocks, f"{notebook.owner_name}'s notes")


def note_screen(
    actor: Actor, notebook: Notebook, note: Note, read_as: Sequence[Block] = ()
) -> Screen:
    rows: list[tuple[str, Cell]] = [("Category", note.category), ("State", state(note))]
    if note.approved_at:
        rows.append(("Approved", _signed(note.approved_by, note.approved_at)))
    rows.append(("Written", _signed(note.written_by, note.written_at)))
    blocks: list[Block] = [Fields(rows)]
    if note.approved_text and note.draft:
        edit = "Edit, awaiting approval" if note.pending_text else "Edit, sent back"
        blocks += [Heading("In force"), Quote(note.approved_text), Heading(edit), Quote(note.draft)]
        if not notebook.is_own:
            blocks += [Heading("What it changes"), *diffs.changes(note.approved_text, note.draft)]
    else:
        blocks += [GAP, Quote(note.latest_text)]
    blocks += [GAP, *read_as] if read_as else []
    if note.returned_text:
        blocks += [Heading(f"Why {note.returned_by} sent it back"), Quote(note.returned_reason)]
    if advice := _next_step(actor, notebook, note):
        blocks += [GAP, hint(advice)]
    return Screen(blocks, _heading(notebook, note))


def diff_screen(actor: Actor, notebook: Notebook, note: Note) -> Screen:
    if note.approved_text is None or note.draft is None:
        return note_screen(actor, notebook, note)
    blocks = diffs.changes(note.approved_text, note.draft)
    if advice := _next_step(actor, notebook, note):
        blocks += [GAP, hint(advice)]
    return Screen(blocks, f"Changes to {_heading(notebook, note)}")


def decompiled(actor: Actor, notebook: Notebook, note: Note) -> Screen:
    owner = "" if notebook.is_own else f"{notebook.owner_name}/"
    if notebook.is_own and (actor.is_storyteller or access.is_self(actor, note.category)):
        owner = "me/"  # or the category could be taken for a character
    switch = "staffnote" if note.staff_only else "set"
    line = f"+note/{switch} {owner}{note.category}/{note.title}={note.latest_text}"
    return reply(Verbatim(mention(as_typed(line))))


def changed(actor: Actor, change: Change) -> Screen:
    notebook, note = change.notebook, change.note
    return reply(
        Text(f"{change.verb} {named(notebook, note)}. {_standing(note)}", "good"),
        "Anyone can read it." * (note.visibility == Visibility.PUBLIC),
        *change.remarks,
        *_last_sight(change, "The text that is gone read:"),
        *([hint(advice)] if (advice := _next_step(actor, notebook, note)) else []),
    )


def deleted(change: Change) -> Screen:
    done = Text(f"Deleted {named(change.notebook, change.note)}.", "good")
    return reply(done, *change.remarks, *_last_sight(change, "It read:"))


def showed(note: Note, readers: list[str]) -> Screen:
    proof = "with proof of its approval" if note.approved_at else "marked as not approved"
    held_back = "They see the approved text, not the edit." if note.approved_at else ""
    return reply(
        Text(f"Showed {quoted(note.title)} to {listed(readers)}, {proof}.", "good"),
        held_back if note.draft else "",
    )


def shown_listing(copies: list[NoteShowing]) -> Screen:
    if not copies:
        return reply("No one has shown you a note.")
    rows = [
        (copy.owner_name, copy.title, "Yes" if copy.approved_at else "No", _day(copy.shown_at))
        for copy in copies
    ]
    table = Table(("From", "Title", "Approved", "Shown"), rows)
    advice = hint(f"Read one with {mention('+note/shown <character>/<title>')}.")
    return Screen([table, GAP, advice], "Notes shown to you")


def public_screen(copies: list[NoteShowing], *, by_title: bool) -> Screen:
    if by_title and len(copies) == 1:
        return shown_screen(copies[0])
    if not copies:
        return reply("There are no such public notes.")
    rows = [(copy.owner_name, copy.title, "Yes" if copy.approved_at else "No") for copy in copies]
    advice = hint(f"Read one with {mention('+note <character>/<title>')}.")
    return Screen([Table(("Whose", "Title", "Approved"), rows), GAP, advice], "Public notes")


def shown_screen(copy: NoteShowing) -> Screen:
    proof = Span("No. This is only its owner's word.", "warn")
    if copy.approved_at:
        proof = Span(_signed(copy.approved_by, copy.approved_at), "good")
    rows: list[tuple[str, Cell]] = [
        ("Title", copy.title),
        ("Category", copy.category),
        ("Approved", proof),
        ("Shown", f"{_day(copy.shown_at)}, as it stood then" if copy.pk else "It is public"),
    ]
    return Screen([Fields(rows), GAP, Quote(copy.text)], f"A note of {copy.owner_name}'s")


def named(notebook: Notebook, note: Note) -> str:
    """In full, so that the reply shows how the line was read."""
    whose = "your" if notebook.is_own else f"{notebook.owner_name}'s"
    return f"{whose} note {note.label}, {quoted(note.title)}, in {note.category}"


def _heading(notebook: Notebook, note: Note) -> str:
    return f"{notebook.owner_name}'s note {note.label}: {note.title}"


def state(note: Note) -> Span:
    """Reads no text column, which a list leaves unloaded."""
    if note.staff_only:
        return Span("Staff only", "label")
    if note.visibility == Visibility.PRIVATE:
        return Span("Private", "label")
    public = "; public" * (note.visibility == Visibility.PUBLIC)
    if note.pending_since:
        state = "Approved; edit waits" if note.approved_at else "Awaits approval"
        return Span(state + public, "warn")
    if note.returned_by:
        return Span(
            ("Approved; edit sent back" if note.approved_at else "Sent back") + public, "bad"
        )
    return Span("Approved" + public, "good")


def _standing(note: Note) -> str:
    if note.staff_only:
        return "Only storytellers can see it."
    if note.visibility == Visibility.PRIVATE:
        return "It is private, and needs no approval. A storyteller's look at it is logged."
    if note.draft is None:
        return "Its approved text is in force."
    if note.approved_text is None:
        return "It awaits approval." if note.pending_text else "It waits to be mended."
    if note.pending_text:
        return "The edit awaits approval; until then the approved text stays in force."
    return "The edit waits to be mended, and the approved text stays in force."


def _next_step(actor: Actor, notebook: Notebook, note: Note) -> str:
    address = notebook.address(note)
    if note.pending_since and not note.staff_only and access.may_approve(actor, notebook.owner_id):
        address = f"me/{address}" if notebook.is_own else address
        return (
            f"Next: {mention(f'+note/approve {address}')}, or "
            f"{mention(f'+note/deny {address}=<reason>')}"
        )
    if note.returned_text and notebook.is_own:
        return (
            f"Mend it with {mention(f'+note/edit {address}=<text>')}; "
            f"{mention(f'+note/decompile {address}')} saves typing."
        )
    return ""


def _last_sight(change: Change, lead: str) -> list[Block]:
    return [Text(lead), Quote(change.lost)] if change.lost else []


def _signed(name: str, when: datetime) -> str:
    return f"{_day(when)}, by {name}"


def _day(when: datetime) -> str:
    return times.local_day(when, config.zone())

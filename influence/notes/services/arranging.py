"""Changing a note's category, title or visibility, and not its text."""

from django.db import transaction

from influence.core import limits
from influence.core.actor import Actor
from influence.errors import Refusal
from influence.notes.models import Note, NoteReading, Visibility
from influence.notes.services import access, categories, writing
from influence.notes.services.access import Notebook
from influence.notes.services.writing import Change
from influence.text.marks import mention
from influence.text.names import fold, quoted


@transaction.atomic
def move(actor: Actor, typed: str, category: str) -> Change:
    """A plain note keeps its approval. One that becomes or stops being a record must wait again."""
    notebook, note = access.to_change(actor, typed)
    category = categories.settle(category, notebook.categories)
    old, new = categories.kind_of(note.category), categories.kind_of(category)
    if category == note.category:
        return Change(notebook, note, "No change to")
    if not old and not new:
        note.category = category
        note.save(update_fields=["category"])
        writing.report(actor, notebook, note, "moved")
        return Change(notebook, note, "Moved")
    _require_unapproved(actor, notebook, note, "move it into or out of the game's records")
    remarks = list(old.deleting(actor, note) if old else ())
    text, lost = note.latest_text, note.approved_text if note.draft else None
    note.category, note.visibility = category, Visibility.USUAL
    note.approved_text, note.approved_by, note.approved_at = None, "", None
    writing.require_plain_if_hidden(note)
    remarks += writing.save_text(actor, notebook, note, text, "moved")
    return Change(notebook, note, "Moved", remarks, lost)


@transaction.atomic
def rename(actor: Actor, typed: str, title: str) -> Change:
    """Keeps the approval. A record's title is only a name, so its owner may change that too."""
    notebook, note = access.to_change(actor, typed)
    title = limits.one_line(title, limits.TITLE_LENGTH, "The title")
    writing.require_wordy(title)
    if any(
        each.pk != note.pk and each.staff_only == note.staff_only for each in notebook.titled(title)
    ):
        raise Refusal(f"There is already a note called {quoted(title)}. Choose another title.")
    kind = categories.kind_of(note.category)
    if kind is None:
        _require_unapproved(actor, notebook, note, "rename it")
    did = f"gave the title {quoted(title)} to"
    writing.report(actor, notebook, note, did, always_log=note.approved_text is not None)
    if not note.staff_only and fold(title) != note.key:
        # What an approver last read follows the note, or a new title would hide a swapped text.
        readings = NoteReading.objects.filter(owner_id=note.character_id)
        readings.filter(key=fold(title)).delete()
        readings.filter(key=note.key).update(key=fold(title))
    note.title, note.key = title, fold(title)
    note.save(update_fields=["title", "key"])
    if kind:
        kind.renamed(actor, note)
    notes = [note if each.pk == note.pk else each for each in notebook.notes]
    return Change(notebook.only(notes), note, "Renamed")


@transaction.atomic
def set_visibility(actor: Actor, typed: str, visibility: Visibility, text: str = "") -> Change:
    """With `text`, it writes a new note. An approved note made private stays approved."""
    if text:
        return writing.add(actor, typed, text, visibility)
    notebook, note = access.to_change(actor, typed)
    was_private = note.visibility == Visibility.PRIVATE
    note.visibility = visibility
    writing.require_plain_if_hidden(note)
    if visibility == Visibility.PRIVATE and note.approved_text is not None:
        note.visibility = Visibility.USUAL
    did = f"made {visibility or 'ordinary'}"
    if was_private != (note.visibility == Visibility.PRIVATE):
        writing.save_text(actor, notebook, note, note.latest_text, did)
    else:
        note.save(update_fields=["visibility"])
        writing.report(actor, notebook, note, did)
    return Change(notebook, note, "Changed")


def _require_unapproved(actor: Actor, notebook: Notebook, note: Note, to_do: str) -> None:
    if note.approved_text is not None and not access.may_approve(actor, notebook.owner_id):
        who = "another storyteller" if actor.is_storyteller else "a storyteller"
        raise Refusal(
            f"{quoted(note.title)} is approved, so only {who} can {to_do}.",
            hint=f"Ask with {mention('+request <title>=<text>')}.",
            code="forbidden",
        )

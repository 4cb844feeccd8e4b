"""Showing a note to other characters, with the game's word on whether it is approved."""

from django.db import transaction

from influence.audit import services as audit
from influence.characters.models import Character
from influence.characters.several import find_several
from influence.core.actor import Actor
from influence.errors import Refusal
from influence.notes.models import Note, NoteShowing, Visibility
from influence.notes.services import access, readings
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text import names
from influence.text.arguments import split_optional
from influence.text.marks import mention
from influence.text.words import listed

MOST_READERS = 20
MOST_LISTED = 50
_LONGEST_IN_A_NOTICE = 400
_COPIED = ["owner_name", "category", "title", "text", "approved_by", "approved_at", "shown_at"]


@transaction.atomic
def show(actor: Actor, typed: str, typed_names: str) -> tuple[Note, list[str]]:
    """Shows the approved text if there is one, and never an edit that waits beside it."""
    notebook, note = access.to_change(actor, typed)
    if note.staff_only:
        raise Refusal("A staff-only note cannot be shown. Other storytellers can already read it.")
    readers = find_several(actor, typed_names, MOST_READERS)
    copies = [
        NoteShowing(
            reader=reader,
            owner_id=notebook.owner_id,
            key=note.key,
            owner_name=notebook.owner_name,
            category=note.category,
            title=note.title,
            text=note.approved_text or note.latest_text,
            approved_by=note.approved_by,
            approved_at=note.approved_at,
            shown_at=actor.now,
        )
        for reader in readers
    ]
    NoteShowing.objects.bulk_create(
        copies,
        update_conflicts=True,
        unique_fields=["reader", "owner", "key"],
        update_fields=_COPIED,
    )
    if note.approved_text is None:
        readings.remember((reader.pk for reader in readers), note)
    notices.send(
        NoticeKind.NOTE, ((copy.reader_id, _notice(actor, copy)) for copy in copies), actor.now
    )
    shown_to = [reader.name for reader in readers]
    if not notebook.is_own:
        did = f"showed {notebook.describe(note)} to {listed(shown_to)}"
        audit.record(actor, "read", did, subject=notebook.owner_id)
    return note, shown_to


def public(typed: str = "") -> list[NoteShowing]:
    """Public notes, the latest first, as copies: everyone's, or those of <character>[/<title>].

    Each gives its approved text if it has one. A text that was sent back is not shown.
    """
    name, title = split_optional(typed, "/")
    notes = Note.objects.filter(visibility=Visibility.PUBLIC, staff_only=False)
    notes = notes.exclude(approved_text=None, pending_text=None).order_by("-written_at", "-pk")
    notes = notes.exclude(character__status=Character.Status.RETIRED)
    if name:
        notes = notes.filter(character__key=names.fold(name))
    if title:
        meant = names.matches(title, notes.values_list("title", flat=True))
        notes = notes.filter(title__in=meant)
    return [
        NoteShowing(
            owner_name=note.character.name,
            category=note.category,
            title=note.title,
            text=note.approved_text or note.latest_text,
            approved_by=note.approved_by,
            approved_at=note.approved_at,
            shown_at=note.approved_at or note.written_at,
        )
        for note in notes.select_related("character")[:MOST_LISTED]
    ]


def shown_to(actor: Actor) -> list[NoteShowing]:
    """The latest first, without their texts."""
    copies = NoteShowing.objects.filter(reader_id=actor.id).defer("text")
    return list(copies.order_by("-shown_at", "-pk")[:MOST_LISTED])


def open_shown(actor: Actor, typed: str) -> NoteShowing:
    """By <owner>/<title>, or by any unique part of either."""
    copies = shown_to(actor)[::-1]
    options = {f"{copy.owner_name}/{copy.title}": copy.pk for copy in copies}
    if not names.matches(typed, options):
        options = {f"{copy.title} ({copy.owner_name})": copy.pk for copy in copies}
    pk = names.pick(
        typed, options, "You were shown no note", f"{mention('+note/shown')} lists them."
    )
    return NoteShowing.objects.get(pk=pk)


def _notice(actor: Actor, copy: NoteShowing) -> str:
    """The proof comes before any of the owner's words, which therefore cannot fake it."""
    whose = "a note" if copy.owner_id == actor.id else f"a note of {copy.owner_name}'s"
    proof = f"approved by {copy.approved_by}" if copy.approved_at else "that is NOT approved"
    opening = f"{actor.name} shows you {whose} {proof}: {names.quoted(copy.title)}."
    if len(copy.text) <= _LONGEST_IN_A_NOTICE and copy.text.isprintable():
        return f"{opening} It reads: {copy.text}"
    # A host's command names are rewritten in our sentences, which must not touch a title.
    address = "" if "+" in copy.title else f" {copy.owner_name}/{copy.title}"
    return f"{opening} Read it with {mention('+note/shown')}{address}"

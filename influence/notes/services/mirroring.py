"""Keeps copies of those notes in a game's own notes system that are records, such as assets.

The game's notes are the truth. A copy is in force when the game has approved it and its kind
finds no fault, and it cannot be changed from our side.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Max

from influence.core import config, limits
from influence.core.actor import Actor
from influence.cycles.windows.services import cycles
from influence.errors import Refusal
from influence.notes.models import Note
from influence.notes.services import categories
from influence.notes.services.kinds import NoteKind
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text.marks import mention
from influence.text.names import fold, quoted
from influence.text.words import listed

DELETED = "Deleted"  # goes before the category of a copy whose original has gone
_KIND_THEN_NAME = re.compile(r"(\w+(?: slaves?)?)[\s:.-]+(.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Original:
    source: str  # what the game calls it
    category: str
    title: str
    text: str
    approver: str  # empty if it is not approved


@transaction.atomic
def mirror(owner: Actor, originals: Iterable[Original]) -> None:
    """Brings the owner's copies into line with `originals`, which is all of their notes."""
    copies = {
        note.source: note for note in Note.objects.filter(character_id=owner.id).exclude(source="")
    }
    records = [record for each in originals if (record := _as_record(each, copies))]
    kept = [(record, _claim(copies, record, records)) for record in records]
    for note in copies.values():
        if not note.staff_only:
            _delete(owner, note)
    changed = [new for record, old in kept if (new := _copy(owner, record, old))]
    if changed or copies:
        cycles.revise()
    approved = [note for note in changed if note.source_approver]
    _tell(owner, {note.title: _bring_into_force(owner, note) for note in approved})


def try_again(owner: Actor) -> None:
    """Retries notes that the game has approved and the rules refused, since a sheet may change."""
    waiting = Note.objects.filter(character_id=owner.id, pending_text__isnull=False)
    for note in waiting.exclude(source_approver="").order_by("number"):
        with transaction.atomic():
            if not _bring_into_force(owner, note):
                cycles.revise()
                _tell(owner, {note.title: []})


def let_go() -> None:
    """Makes every copy an ordinary note, for a game that no longer has its own read."""
    Note.objects.exclude(source="").update(source="", source_approver="")


def _as_record(original: Original, copies: dict[str, Note]) -> Original | None:
    """Finds its kind by its category, a title such as "Contact: Jace", or else its text."""
    title = " ".join(original.title.replace("/", " ").split())[: limits.TITLE_LENGTH]
    text = original.text[: limits.TEXT_LENGTH]
    if not title or not text:
        return None
    kind = categories.kind_of(original.category)
    named = _KIND_THEN_NAME.fullmatch(title)
    if named and (by_title := categories.kind_of(named[1])) and kind in (None, by_title):
        kind, title = by_title, named[2]
    if kind is None:
        plain = Note(category=original.category, title=title)
        likely = [each for each in config.parts(NoteKind) if each.resembles(plain, text)]
        if len(likely) == 1:
            kind = likely[0]
        elif copy := copies.get(original.source):
            kind = categories.kind_of(_category(copy))
    return replace(original, category=kind.category, title=title, text=text) if kind else None


def _claim(copies: dict[str, Note], record: Original, records: list[Original]) -> Note | None:
    """Takes a record's copy out of `copies`. One that the game has renamed is known by its text."""
    sources = {each.source for each in records}
    for source, note in copies.items():
        renamed = source not in sources and note.latest_text == record.text
        if (source == record.source or renamed) and _category(note) == record.category:
            return copies.pop(source)
    return None


def _copy(owner: Actor, record: Original, note: Note | None) -> Note | None:
    """Returns the copy if it has changed."""
    shared = Note.objects.filter(character_id=owner.id, staff_only=False)
    namesake = shared.filter(key=fold(record.title)).first()
    if namesake and namesake != note:
        # One that was written here before the game's notes were read gives way to its original.
        ours = not namesake.source and namesake.category == record.category
        if note or not (ours and record.approver):
            return None
        note = namesake
    note = note or Note(character_id=owner.id, staff_only=True)
    before = (note.source, note.title, note.latest_text, bool(note.source_approver))
    after = (record.source, record.title, record.text, bool(record.approver))
    if before == after and not note.staff_only:
        return None
    kind, is_back = _kind(record.category), note.staff_only
    if is_back:
        note.staff_only, note.number = False, _next_number(owner, staff_only=False)
    note.source, note.source_approver = record.source, record.approver
    note.category, note.title, note.key = record.category, record.title, fold(record.title)
    note.pending_text, note.pending_since, note.returned_text = record.text, owner.now, None
    note.visibility, note.written_by, note.written_at = "", owner.name, owner.now
    if is_back or not record.approver:
        note.approved_text, note.approved_by, note.approved_at = None, "", None
    note.save()
    try:
        with transaction.atomic():
            if note.approved_text is None:
                kind.unapproved(owner, note)
            kind.written(owner, note, record.text)
    except Refusal:
        pass  # it is told if the game approves the note
    return note


def _bring_into_force(owner: Actor, note: Note) -> list[str]:
    """Returns the faults that prevent it. Any text that was in force then stays so."""
    kind, text = categories.kind_of(note.category), note.latest_text
    if kind is None:
        return ["This game no longer has such notes."]
    if faults := kind.faults(owner, note, text):
        return list(faults)
    note.approved_text, note.approved_by, note.approved_at = text, note.source_approver, owner.now
    note.pending_text = note.pending_since = None
    note.save()
    kind.approved(owner, note, text)
    return []


def _delete(owner: Actor, note: Note) -> None:
    """An approved one is kept, for staff only, so that its asset returns if the original does.

    A slip in the game's own code can make every note seem to be gone.
    """
    if kind := categories.kind_of(note.category):
        kind.deleting(owner, note)
    hidden = Note.objects.filter(character_id=owner.id, staff_only=True)
    if note.approved_text is None or hidden.filter(key=note.key).exists():
        note.delete()
        return
    note.staff_only, note.number = True, _next_number(owner, staff_only=True)
    note.category, note.source_approver = f"{DELETED} {note.category}", ""
    note.pending_text = note.pending_since = None
    note.save()


def _tell(owner: Actor, faults: dict[str, list[str]]) -> None:
    if counting := [quoted(title) for title, some in faults.items() if not some]:
        text = f"In force, from your notes: {listed(counting)}. Check with {mention('+assets')}."
        notices.tell(NoticeKind.NOTE, owner.id, text, owner.now)
    faulty = {quoted(title): some for title, some in faults.items() if some}
    for title, some in faulty.items():
        text = f"Your note {title} is approved, but cannot count as it stands. {' '.join(some)}"
        notices.tell(NoticeKind.NOTE, owner.id, text, owner.now)
    if faulty:
        notices.tell_storytellers(
            NoticeKind.DESK,
            f"{owner.name} has approved notes that cannot count as they stand: {listed(faulty)}. "
            f"See why with {mention(f'+note {owner.name}/<title>')}.",
            owner.now,
            but=[owner.id],
        )


def _category(note: Note) -> str:
    return note.category.removeprefix(f"{DELETED} ")


def _kind(category: str) -> NoteKind:
    kind = categories.kind_of(category)
    assert kind is not None
    return kind


def _next_number(owner: Actor, *, staff_only: bool) -> int:
    notes = Note.objects.filter(character_id=owner.id, staff_only=staff_only)
    return int(notes.aggregate(last=Max("number", default=0))["last"]) + 1

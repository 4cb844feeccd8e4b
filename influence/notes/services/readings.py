"""Remembering which waiting text each reader saw, so that none is swapped before approval."""

from collections.abc import Iterable
from hashlib import sha256

from influence.core.actor import Actor
from influence.notes.models import Note, NoteReading


def remember(reader_ids: Iterable[int], note: Note) -> None:
    if note.pending_text is None or note.staff_only:
        return
    NoteReading.objects.bulk_create(
        [
            NoteReading(
                reader_id=pk, owner_id=note.character_id, key=note.key, digest=_digest(note)
            )
            for pk in reader_ids
        ],
        update_conflicts=True,
        unique_fields=["owner", "key", "reader"],
        update_fields=["digest"],
    )


def is_current(actor: Actor, note: Note) -> bool | None:
    """Whether the waiting text is the one that the actor last saw; None if they saw none."""
    reading = NoteReading.objects.filter(
        reader_id=actor.id, owner_id=note.character_id, key=note.key
    ).first()
    return None if reading is None else reading.digest == _digest(note)


def forget(actor: Actor, note: Note) -> None:
    """The actor has ruled on the text. Others who read it still hold an old impression."""
    NoteReading.objects.filter(
        reader_id=actor.id, owner_id=note.character_id, key=note.key
    ).delete()


def _digest(note: Note) -> str:
    return sha256(f"{note.category}\n{note.pending_text}".encode()).hexdigest()

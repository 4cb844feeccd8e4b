"""Keeps the names on notes in step with a rename."""

from typing import Any

from influence.characters.models import Character
from influence.notes.models import Note, NoteShowing


def renamed(sender: Character, byline: str | None, **_: Any) -> None:
    NoteShowing.objects.filter(owner=sender).update(owner_name=sender.name)
    if byline:
        NoteShowing.objects.filter(approved_by=byline).update(approved_by=sender.name)
        for column in ("written_by", "approved_by", "returned_by"):
            Note.objects.filter(**{column: byline}).update(**{column: sender.name})

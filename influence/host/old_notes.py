"""Copies the notes that a game keeps in `db.notes` into ours. The game's own are left alone."""

import ast
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from evennia.utils.picklefield import dbsafe_decode

from influence.characters.adapters import stored
from influence.characters.models import Character
from influence.core import clock, limits
from influence.core.actor import Actor, Role
from influence.errors import Refusal
from influence.host import roster
from influence.notes.models import Note, Visibility
from influence.notes.services import categories
from influence.text.escapes import expand, printable
from influence.text.names import fold, quoted


@dataclass(frozen=True)
class OldNote:
    title: str
    category: str
    text: str
    approved: bool
    public: bool


@dataclass
class Outcome:
    """`copied` and `skipped` have a line for each note."""

    copied: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    already_here: int = 0


@transaction.atomic
def copy_all(*, dry_run: bool) -> Outcome:
    """Copies every note, skipping any whose title its owner already has."""
    roster.catch_up()
    owners = {each.object_id: each for each in Character.objects.all() if each.object_id}
    outcome = Outcome()
    for object_id, pickle in sorted(stored("notes", None, owners).items()):
        _copy_notebook(owners[object_id], dbsafe_decode(pickle), outcome)
    transaction.set_rollback(dry_run)
    return outcome


def of_assets(value: Any) -> list[OldNote]:
    """Those of a `db.notes` that are filed under a kind of asset."""
    return [old for old in _read(value) if old and categories.kind_of(old.category)]


def uncounted_assets() -> int:
    """How many of the game's own notes describe an asset that has no note of ours."""
    owners = Character.objects.filter(object_id__gt=0).values_list("object_id", flat=True)
    ours = set(Note.objects.values_list("character__object_id", "key"))
    return sum(
        (object_id, fold(old.title)) not in ours
        for object_id, pickle in stored("notes", None, list(filter(None, owners))).items()
        for old in of_assets(dbsafe_decode(pickle))
    )


def _copy_notebook(owner: Character, value: Any, outcome: Outcome) -> None:
    numbers = dict(
        Note.objects.filter(character=owner, staff_only=False).values_list("key", "number")
    )
    for old in _read(value):
        if old is None:
            outcome.skipped.append(f"{owner.name}: something in db.notes is in neither layout.")
        elif fold(old.title) in numbers:
            outcome.already_here += 1
        else:
            try:
                note = _copy(owner, old, max(numbers.values(), default=0) + 1)
            except Refusal as refusal:
                outcome.skipped.append(f"{owner.name}, {quoted(old.title)}: {refusal.message}")
                continue
            numbers[note.key] = note.number
            state = "awaits approval" if note.pending_text else "approved"
            outcome.copied.append(f"{owner.name}/{note.category}/{note.title}: {state}")


@transaction.atomic
def _copy(owner: Character, old: OldNote, number: int) -> Note:
    """An asset's note always waits for approval, since these rules have never checked it."""
    if not old.text:
        raise Refusal("It has no text.")
    if number > limits.NOTES_PER_CHARACTER:
        raise Refusal(f"A character can have {limits.NOTES_PER_CHARACTER:,} notes.")
    limits.within(old.text, limits.TEXT_LENGTH, "The note")
    now, kind = clock.now(), categories.kind_of(old.category)
    note = Note(
        character=owner,
        number=number,
        category=categories.settle(old.category, ()),
        title=limits.one_line(old.title, limits.TITLE_LENGTH, "The title"),
        key=fold(old.title),
        written_by=owner.name,
        written_at=now,
        visibility=Visibility.PUBLIC if old.public and not kind else Visibility.USUAL,
    )
    if old.approved and not kind:
        note.approved_text, note.approved_by, note.approved_at = old.text, "Staff", now
    else:
        note.pending_text, note.pending_since = old.text, now
    note.save()
    if kind:
        kind.written(Actor(owner.pk, owner.name, Role.PLAYER, now), note, old.text)
    return note


def _read(value: Any) -> Iterator[OldNote | None]:
    """Dies Irae keeps a mapping by id, and PyReach a list. None is an entry that is neither."""
    value = _unstringed(value) or []
    entries = list(value.values()) if isinstance(value, Mapping) else value
    titles: set[str] = set()
    for entry in entries if isinstance(entries, list) else [None]:
        if not isinstance(entry, Mapping) or "text" not in entry:
            yield None
            continue
        title = _usable_title(_one_line(entry.get("title") or entry.get("name")), titles)
        titles.add(fold(title))
        yield OldNote(
            title,
            _one_line(entry.get("category")).replace("/", "-") or categories.DEFAULT,
            expand(str(entry["text"] or "")).strip(),
            approved=(entry.get("is_approved") or entry.get("approved")) is True,
            public=entry.get("is_public") is True,
        )


def _unstringed(value: Any) -> Any:
    """Dies Irae sometimes stores a whole notebook as its JSON or its repr."""
    for parse in (json.loads, ast.literal_eval) if isinstance(value, str) else ():
        with suppress(ValueError, SyntaxError):
            return parse(value)
    return value


def _usable_title(title: str, taken: set[str]) -> str:
    """Ours are unique, and cannot be mistaken for a note's number."""
    if title.upper().lstrip("#S*").isdigit() or title in ("", "*"):
        title = f"Note {title}".strip()
    wanted = title
    copies = 1
    while fold(title) in taken:
        copies += 1
        title = f"{wanted} ({copies})"
    return title


def _one_line(value: Any) -> str:
    return " ".join(printable(str(value or "")).split()).replace("=", "-")

"""Notes, word for word, and the copies that have been shown to others."""

from collections import Counter, defaultdict
from dataclasses import fields
from typing import Any

from influence.core import limits
from influence.notes.models import Note, NoteShowing, Visibility
from influence.notes.services import categories
from influence.text.names import fold, quoted
from influence.worldfile.job import Job
from influence.worldfile.schema import History, NoteEntry
from influence.worldfile.survey import Entry, Survey, filled

_AUTHOR = "Staff"
_SHOWN = ("title", "category", "text", "approved_by", "approved_at", "shown_at")


def store(job: Job) -> None:
    notes = Notes(job)
    for name, person in job.file.document.characters.items():
        for title, note in person.notes.items():
            notes.put(name, title, note)
        for title, note in person.staff_notes.items():
            notes.put(name, title, note, staff_only=True)
    notes.save()
    _store_shown(job)


def describe(survey: Survey) -> None:
    for note in Note.objects.order_by("number"):
        if note.pk not in survey.written_notes:
            key = "staff_notes" if note.staff_only else "notes"
            survey.entry(note.character_id).setdefault(key, {})[note.title] = filled(
                category=note.category != categories.DEFAULT and note.category,
                text=note.approved_text,
                pending=note.pending_text,
                returned=note.returned_text,
                reason=note.returned_reason,
                visibility=note.visibility,
                history=history(survey, note),
            )
    for copy in NoteShowing.objects.order_by("pk"):
        entry = {"owner": survey.name(copy.owner_id), **survey.columns(copy, *_SHOWN)}
        survey.entry(copy.reader_id).setdefault("shown", []).append(entry)


def history(survey: Survey, note: Note) -> Entry:
    return survey.columns(note, *(each.name for each in fields(History)))


def _store_shown(job: Job) -> None:
    """A copy that its reader already has stays as it is."""
    present, new = set(NoteShowing.objects.values_list("reader_id", "owner_id", "key")), []
    for name, person in job.file.document.characters.items():
        for entry in person.shown:
            with job.faults.at(f"characters/{name}/shown"):
                reader, owner, key = job.people[name], job.named(entry.owner), fold(entry.title)
                if (reader.pk, owner.pk, key) not in present:
                    present.add((reader.pk, owner.pk, key))
                    copy = NoteShowing(reader=reader, owner=owner, owner_name=owner.name, key=key)
                    copy.__dict__.update({column: getattr(entry, column) for column in _SHOWN})
                    copy.shown_at = entry.shown_at or job.now
                    new.append(copy)
                    job.changed(name, [f"was shown {quoted(entry.title)}"])
    NoteShowing.objects.bulk_create(new)


class Notes:
    """Every note in the game, and those to be added."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._notes = {(n.character_id, n.staff_only, n.key): n for n in Note.objects.all()}
        self._numbers: dict[tuple[int, bool], set[int]] = defaultdict(set)
        for (owner, staff_only, _), note in self._notes.items():
            self._numbers[owner, staff_only].add(note.number)

    def find(self, owner: str, title: str, staff_only: bool = False) -> Note | None:
        return self._notes.get((self._job.person(owner), staff_only, fold(title)))

    def put(
        self, owner: str, title: str, entry: NoteEntry, staff_only: bool = False, *, where: str = ""
    ) -> None:
        """`where` is the key of the ruleset's own entry, if the note is written for one."""
        job, note = self._job, self.find(owner, title, staff_only)
        category = categories.known(entry.category) or entry.category
        if fault := _fault(entry, category, note, staff_only):
            job.faults.note(f"characters/{owner}/{where or f'notes/{title}'}", [fault])
        elif note:
            job.update(
                note, f"{owner}'s note {quoted(title)}", self._columns(note, entry, category)
            )
        else:
            note = self._new(job.person(owner), title, staff_only, entry.history)
            note.__dict__.update(self._columns(note, entry, category))
            if not where:
                job.changed(f"{owner}'s note {quoted(title)}", ["new"])

    def save(self) -> None:
        Note.objects.bulk_create(note for note in self._notes.values() if note.pk is None)
        held = Counter(key[:2] for key in self._notes)
        for name in self._job.file.document.characters:
            if held[self._job.person(name), False] > limits.NOTES_PER_CHARACTER:
                most = f"a character has up to {limits.NOTES_PER_CHARACTER} notes. Remove some."
                self._job.faults.note(f"characters/{name}", [most])

    def _new(self, owner: int, title: str, staff_only: bool, past: History) -> Note:
        taken = self._numbers[owner, staff_only]
        number = past.number if past.number and past.number not in taken else max([0, *taken]) + 1
        taken.add(number)
        note = self._notes[owner, staff_only, fold(title)] = Note(
            character_id=owner,
            staff_only=staff_only,
            number=number,
            title=title,
            key=fold(title),
            written_by=past.written_by or _AUTHOR,
            written_at=past.written_at or self._job.now,
        )
        return note

    def _columns(self, note: Note, entry: NoteEntry, category: str) -> dict[str, Any]:
        """A text that the file leaves out stays as it is."""
        now, past = self._job.now, entry.history
        values: dict[str, Any] = {"category": category}
        if entry.text and entry.text != note.approved_text:
            values |= {"approved_text": entry.text, "approved_by": past.approved_by or _AUTHOR}
            values |= {"approved_at": past.approved_at or now}
        if entry.pending and not note.draft and entry.pending != note.approved_text:
            values |= {"pending_text": entry.pending, "pending_since": past.pending_since or now}
        elif entry.returned and not note.draft:
            values |= {"returned_text": entry.returned, "returned_by": past.returned_by or _AUTHOR}
            values |= {"returned_reason": entry.reason}
        values["visibility"] = entry.visibility or note.visibility
        if values["visibility"] == Visibility.PRIVATE:
            is_approved = entry.text or note.approved_text
            values |= {"visibility": Visibility.USUAL} if is_approved else {"pending_since": None}
        return values


def _fault(entry: NoteEntry, category: str, present: Note | None, staff_only: bool) -> str:
    if not (entry.text or entry.pending or entry.returned):
        return "this note is blank. Give it text, or pending text."
    is_record = categories.kind_of(category) is not None
    moved = present and present.category != category
    if present and moved and (is_record or categories.kind_of(present.category)):
        return f"the game has a note of that title in {present.category}. Rename or delete one."
    if entry.visibility and (is_record or staff_only):
        return f"a record or a staff note cannot be {entry.visibility}. Remove its visibility."
    if entry.visibility == "private" and (entry.text or entry.returned):
        return "a private note is never approved. Give its words as pending."
    if is_record and staff_only:
        return f"a note in {category} is a record, which its owner must see. Move it to notes."
    return ""

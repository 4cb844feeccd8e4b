"""Notes: those that a file gives word for word, and those written for its assets."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from influence import limits
from influence.notes import categories
from influence.notes.models import Note
from influence.rulesets.v20.importing.job import Job
from influence.rulesets.v20.importing.survey import Survey, filled
from influence.rulesets.v20.models import AssetDB
from influence.rulesets.v20.rules import assetnotes
from influence.rulesets.v20.rules.world import Asset
from influence.rulesets.v20.rules.worldschema import AssetEntry, NoteEntry
from influence.text.names import fold, quoted

_AUTHOR = "Staff"
_RECORD_LINE = re.compile(
    r"^(?:Level|Area of Influence|Area of Expertise|Merits|Stats|Animal|Ghoul|Age):.*\n?",
    re.IGNORECASE | re.MULTILINE,
)


def store(job: Job) -> None:
    shelf = _Shelf(job)
    records = {}
    for name, person in job.file.document.characters.items():
        verbatim = {fold(title) for title in person.notes}
        for title, entry in person.assets.items():
            asset = job.file.world.assets[f"{name}/{title}"]
            if fold(title) not in verbatim and not asset.hired:
                _write_for(job, shelf, asset, entry)
            records[name, fold(title)] = asset
        for title, note in person.notes.items():
            shelf.put(name, title, note, records.get((name, fold(title))))
        for title, note in person.staff_notes.items():
            shelf.put(name, title, note, None, staff_only=True)
    shelf.save()
    AssetDB.objects.bulk_update(list(_unlinked(job, shelf)), ["db_note"], batch_size=200)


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
            )


def shorthand(survey: Survey, asset: Asset, row: AssetDB, *, roster: bool) -> str:
    """The asset's `note` key. A world file uses it only where it gives back the very same note."""
    note = row.db_note
    if note is None or note.approved_text is None:
        return ""
    prose = _prose(note.approved_text)
    same = asset.exists and not note.draft and note.title == asset.name
    if same and _written(asset, prose) == note.approved_text:
        survey.written_notes.add(note.pk)
        return prose
    return prose if roster else ""


def _written(asset: Asset, prose: str) -> str:
    """In a fixed order, since PostgreSQL does not keep the order of a JSON column's keys."""
    merits, stats = dict(sorted(asset.merits.items())), dict(sorted(asset.stats.items()))
    return assetnotes.written(replace(asset, merits=merits, stats=stats), prose)


def _prose(text: str) -> str:
    return _RECORD_LINE.sub("", text).strip()


def _write_for(job: Job, shelf: "_Shelf", asset: Asset, entry: AssetEntry) -> None:
    """Keeps a player's own words, unless the file has others, and any draft of theirs."""
    old = shelf.find(asset.owner, asset.name) or Note()
    prose = _prose(old.approved_text or old.latest_text)
    has_news = asset.id in job.revised or (entry.note and _prose(entry.note) != prose)
    spent = entry.gone or entry.destroyed_until
    if (old.approved_text and not has_news) or (spent and not old.pk and not entry.note):
        return
    text = _written(asset, entry.note or prose)
    note = NoteEntry(
        category=assetnotes.CATEGORIES[asset.kind],
        text=text if entry.approved else None,
        pending=old.pending_text if entry.approved else text,
        returned=old.returned_text,
        reason=old.returned_reason,
    )
    shelf.put(asset.owner, asset.name, note, asset)


def _unlinked(job: Job, shelf: "_Shelf") -> Iterator[AssetDB]:
    links = dict(AssetDB.objects.values_list("pk", "db_note_id"))
    taken = set(links.values())
    for asset in job.file.world.assets.values():
        pk, note = job.ids["asset", asset.id], shelf.find(asset.owner, asset.name)
        fits = note and note.category == assetnotes.CATEGORIES[asset.kind] and not asset.hired
        if note and fits and links[pk] is None and note.pk not in taken:
            yield AssetDB(pk=pk, db_note_id=note.pk)


class _Shelf:
    """Every note in the game, and those to be added."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._notes = {(n.character_id, n.staff_only, n.key): n for n in Note.objects.all()}
        self._last: Counter[tuple[int, bool]] = Counter()
        for (owner, staff_only, _), note in self._notes.items():
            self._last[owner, staff_only] = max(self._last[owner, staff_only], note.number)

    def find(self, owner: str, title: str, staff_only: bool = False) -> Note | None:
        return self._notes.get((self._job.person(owner), staff_only, fold(title)))

    def put(
        self,
        owner: str,
        title: str,
        entry: NoteEntry,
        asset: Asset | None,
        staff_only: bool = False,
    ) -> None:
        job, note = self._job, self.find(owner, title, staff_only)
        category = categories.known(entry.category) or entry.category
        if fault := _fault(entry, category, note, asset, staff_only):
            where = f"assets/{asset.name}" if asset else f"notes/{title}"
            job.faults.note(f"characters/{owner}/{where}", [fault])
        elif note:
            job.update(
                note, f"{owner}'s note {quoted(title)}", self._columns(note, entry, category)
            )
        else:
            note = self._new(job.person(owner), title, staff_only)
            note.__dict__.update(self._columns(note, entry, category))
            if asset is None:
                job.changed(f"{owner}'s note {quoted(title)}", ["new"])

    def save(self) -> None:
        Note.objects.bulk_create(note for note in self._notes.values() if note.pk is None)
        held = Counter(key[:2] for key in self._notes)
        for name in self._job.file.document.characters:
            if held[self._job.person(name), False] > limits.NOTES_PER_CHARACTER:
                most = f"a character has up to {limits.NOTES_PER_CHARACTER} notes. Remove some."
                self._job.faults.note(f"characters/{name}", [most])

    def _new(self, owner: int, title: str, staff_only: bool) -> Note:
        self._last[owner, staff_only] += 1
        note = self._notes[owner, staff_only, fold(title)] = Note(
            character_id=owner,
            staff_only=staff_only,
            number=self._last[owner, staff_only],
            title=title,
            key=fold(title),
            written_by=_AUTHOR,
            written_at=self._job.now,
        )
        return note

    def _columns(self, note: Note, entry: NoteEntry, category: str) -> dict[str, Any]:
        """A text that the file leaves out stays as it is."""
        now = self._job.now
        values: dict[str, Any] = {"category": category}
        if entry.text and entry.text != note.approved_text:
            values |= {"approved_text": entry.text, "approved_by": _AUTHOR, "approved_at": now}
        if entry.pending and not note.draft and entry.pending != note.approved_text:
            values |= {"pending_text": entry.pending, "pending_since": now}
        elif entry.returned and not note.draft:
            values |= {"returned_text": entry.returned, "returned_by": _AUTHOR}
            values |= {"returned_reason": entry.reason}
        return values


def _fault(
    entry: NoteEntry, category: str, present: Note | None, asset: Asset | None, staff_only: bool
) -> str:
    if not (entry.text or entry.pending or entry.returned):
        return "this note is blank. Give it text, or pending text."
    is_record = categories.kind_of(category) is not None
    if (
        present
        and present.category != category
        and (is_record or categories.kind_of(present.category))
    ):
        return f"the game has a note of that title in {present.category}. Rename or delete one."
    if asset and not asset.hired and asset.exists and category != assetnotes.CATEGORIES[asset.kind]:
        return f"its note belongs in {assetnotes.CATEGORIES[asset.kind]}. Give that as category."
    if is_record and (staff_only or (entry.text and asset is None)):
        return f"a note in {category} is an asset's record. List it under assets too."
    return ""

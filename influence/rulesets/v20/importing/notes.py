"""The notes that are assets' records."""

import re
from collections.abc import Iterator
from dataclasses import replace

from influence.notes.models import Note
from influence.notes.services import categories
from influence.rulesets.v20.importing.work import Job, Survey
from influence.rulesets.v20.models import AssetDB
from influence.rulesets.v20.reading import assetnotes
from influence.rulesets.v20.rules.world import Asset
from influence.rulesets.v20.rules.worldschema import AssetEntry
from influence.text.names import fold
from influence.worldfile.notes import Notes, history
from influence.worldfile.schema import History, NoteEntry
from influence.worldfile.survey import Entry, filled

_RECORD_LINE = re.compile(
    r"^(?:Level|Area of Influence|Area of Expertise|Merits|Stats|Animal|Ghoul|Age):.*\n?",
    re.IGNORECASE | re.MULTILINE,
)


def store(job: Job) -> None:
    notes = Notes(job)
    for name, person in job.file.document.characters.items():
        verbatim = {fold(title): (title, note) for title, note in person.notes.items()}
        for title, entry in person.assets.items():
            asset = job.file.world.assets[f"{name}/{title}"]
            if given := verbatim.pop(fold(title), None):
                _keep_for(job, notes, asset, *given)
            elif not asset.hired:
                _write_for(job, notes, asset, entry)
        for title, note in verbatim.values():
            if note.text and (kind := categories.kind_of(note.category)):
                fault = f"a note in {kind.category} is an asset's record. List it under assets too."
                job.faults.note(f"characters/{name}/notes/{title}", [fault])
    notes.save()
    AssetDB.objects.bulk_update(list(_unlinked(job, notes)), ["db_note"], batch_size=200)


def describe(survey: Survey) -> None:
    """`assets.describe` writes each asset's note, and the core writes the rest."""


def shorthand(survey: Survey, asset: Asset, row: AssetDB, *, roster: bool) -> Entry:
    """The asset's `note` key. A world file uses it only if it gives back the very same note."""
    note = row.db_note
    if note is None or note.approved_text is None:
        return {}
    prose = _prose(note.approved_text)
    same = asset.exists and not note.draft and note.title == asset.name
    if same and _written(asset, prose) == note.approved_text:
        survey.written_notes.add(note.pk)
        return filled(note=prose, history=history(survey, note))
    return filled(note=roster and prose)


def _written(asset: Asset, prose: str) -> str:
    """Writes the note with sorted merits and stats, since PostgreSQL reorders JSON keys."""
    merits, stats = dict(sorted(asset.merits.items())), dict(sorted(asset.stats.items()))
    return assetnotes.written(replace(asset, merits=merits, stats=stats), prose)


def _prose(text: str) -> str:
    return _RECORD_LINE.sub("", text).strip()


def _keep_for(job: Job, notes: Notes, asset: Asset, title: str, note: NoteEntry) -> None:
    where, category = f"assets/{asset.name}", assetnotes.CATEGORIES[asset.kind]
    if asset.exists and not asset.hired and categories.known(note.category) != category:
        fault = f"its note belongs in {category}. Give that as category."
        job.faults.note(f"characters/{asset.owner}/{where}", [fault])
    else:
        notes.put(asset.owner, title, note, where=where)


def _write_for(job: Job, notes: Notes, asset: Asset, entry: AssetEntry) -> None:
    """Keeps a player's own words, unless the file has others, and any draft of theirs."""
    old = notes.find(asset.owner, asset.name) or Note()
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
        history=History() if old.pk else entry.history,
    )
    notes.put(asset.owner, asset.name, note, where=f"assets/{asset.name}")


def _unlinked(job: Job, notes: Notes) -> Iterator[AssetDB]:
    links = dict(AssetDB.objects.values_list("pk", "db_note_id"))
    taken = set(links.values())
    for asset in job.file.world.assets.values():
        pk, note = job.ids["asset", asset.id], notes.find(asset.owner, asset.name)
        fits = note and note.category == assetnotes.CATEGORIES[asset.kind] and not asset.hired
        if note and fits and links[pk] is None and note.pk not in taken:
            yield AssetDB(pk=pk, db_note_id=note.pk)

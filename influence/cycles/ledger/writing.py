"""Storing what a turn changed, in a fixed number of batches."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import islice
from typing import Any

from django.db import models

from influence.characters import players
from influence.core.actor import Role
from influence.cycles.ledger.models import Awaited, JournalEntry, LedgerRecord, ShownRoll
from influence.cycles.ledger.store import Store, head_of
from influence.cycles.seam import Record
from influence.cycles.seam.changes import Changes, Drawn, Pending, Question, Told
from influence.notices import services as notices
from influence.notices.events import Event, announce
from influence.notices.models import NoticeKind
from influence.text.documents import SNAPSHOTS
from influence.text.marks import mention
from influence.text.words import counted, listed

_BATCH = 400
_MOST_IN_A_NOTICE = 3
_TAG_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_TAG_LENGTH = 5
_IDENTITY = ["ruleset", "kind", "head", "key"]


def store(source: Store, changes: Changes) -> None:
    store_state(source.game.key, changes, source.now)
    _store_entries(source, changes)
    _store_rolls(source, changes)
    _announce_questions(source, changes)


def store_state(ruleset: str, changes: Changes, now: datetime) -> None:
    """Records, timers and questions alone, with no one told."""
    _delete(LedgerRecord, ruleset, (at for at, record in changes.records.items() if record is None))
    LedgerRecord.objects.bulk_create(
        [
            LedgerRecord(
                ruleset=ruleset,
                kind=kind.kind(),
                head=head_of(key),
                key=key,
                content=SNAPSHOTS.dumps(record),
            )
            for (kind, key), record in changes.records.items()
            if record is not None
        ],
        update_conflicts=True,
        update_fields=["content"],
        unique_fields=_IDENTITY,
    )
    _delete(Awaited, ruleset, changes.pending)
    Awaited.objects.bulk_create(
        _awaited(ruleset, each, now) for each in changes.pending.values() if each
    )


def _tag(ruleset: str, event: Record, question: Question) -> str:
    """A reworded question has a new tag, so that no one approves words they have not read."""
    return tag_for(f"{ruleset}/{event.kind()}/{event.key()}/{question.text}")


def tag_for(identity: str) -> str:
    """Makes a few letters that a storyteller can type to name something."""
    digest = hashlib.sha256(identity.encode()).digest()
    return "".join(_TAG_LETTERS[byte % len(_TAG_LETTERS)] for byte in digest[:_TAG_LENGTH])


def _awaited(ruleset: str, pending: Pending, now: datetime) -> Awaited:
    event, question = pending.event, pending.question or Question("")
    return Awaited(
        ruleset=ruleset,
        kind=event.kind(),
        head=head_of(event.key()),
        key=event.key(),
        content=SNAPSHOTS.dumps(event),
        due=pending.due,
        since=now,
        question=question.text,
        options=question.options,
        default=question.default,
        asked_of_id=question.to,
        concerns=question.concerns,
        tag=_tag(ruleset, event, question) if pending.question and not question.to else "",
    )


def _delete(
    table: type[models.Model], ruleset: str, gone: Iterable[tuple[type[Record], str]]
) -> None:
    keys = defaultdict(list)
    for kind, key in gone:
        keys[kind.kind()].append(key)
    for name, all_keys in keys.items():
        for batch in _batches(all_keys):
            heads = {head_of(key) for key in batch}
            table._default_manager.filter(
                ruleset=ruleset, kind=name, head__in=heads, key__in=batch
            ).delete()


def _batches(keys: Iterable[str]) -> Iterator[list[str]]:
    remaining = iter(keys)
    while batch := list(islice(remaining, _BATCH)):
        yield batch


def _store_rolls(source: Store, changes: Changes) -> None:
    if not (changes.rolls and source.ledger):
        return
    source.ledger.save(update_fields=["rolls"])
    ShownRoll.objects.bulk_create(
        ShownRoll(
            week=source.week,
            roller_id=roll.roller,
            ruleset=source.game.key,
            receipt=roll.stream.receipt,
            sides=roll.sides,
            **_outcome(source, roll),
        )
        for roll in changes.rolls
        if roll.roller and roll.stream.receipt not in source.reused
    )
    for roll in changes.rolls:
        if spare := source.reused.get(roll.stream.receipt):
            ShownRoll.objects.filter(pk=spare.pk).update(spare=False, **_outcome(source, roll))


def _outcome(source: Store, roll: Drawn) -> dict[str, Any]:
    return {"why": roll.why, "faces": " ".join(map(str, roll.faces)), "turn": source.past}


def _store_entries(source: Store, changes: Changes) -> None:
    actor = source.actor
    stored = JournalEntry.objects.bulk_create(
        JournalEntry(
            ruleset=source.game.key,
            reader_id=told.reader,
            at=source.now,
            heading=told.heading,
            rows=json.dumps(told.rows),
            prose=told.prose,
            author_name=actor.name if actor and actor.is_storyteller else "",
            read=actor is not None and told.reader == actor.id,
            turn=source.past,
        )
        for told in changes.told
    )
    for entry in stored:
        if entry.reader_id is None:
            announce(Event.LEDGER_NEWS, source.now, entry.pk)
    entries: dict[int, list[Told]] = defaultdict(list)
    for told in changes.told:
        if told.reader and not (source.actor and told.reader == source.actor.id):
            entries[told.reader].append(told)
    pointer = f"See {mention(f'+influence/report {source.game.key}')}"
    notices.send(
        NoticeKind.REPORT,
        ((reader, f"{_in_brief(all_)} {pointer}") for reader, all_ in entries.items()),
        source.now,
    )


def _in_brief(entries: list[Told]) -> str:
    """Gives each entry's heading and result, which is the last row that is good or bad news."""
    sentences = []
    for entry in entries[:_MOST_IN_A_NOTICE]:
        sentences.append(entry.heading)
        for row in [row for row in entry.rows if row.tone in ("good", "bad")][-1:]:
            sentences.append(row.text if row.label == "Result" else f"{row.label}: {row.text}")
    if rest := len(entries[_MOST_IN_A_NOTICE:]):
        sentences.append(f"And {counted(rest, 'more entry', 'more entries')}")
    return " ".join(f"{each.removesuffix('.')}." for each in sentences)


def _announce_questions(source: Store, changes: Changes) -> None:
    questions = [each.question for each in changes.pending.values() if each and each.question]
    letters = (
        (
            each.to,
            (
                f"{each.text} Answer with {mention('+influence/choose')}: "
                f"{listed(each.options, 'or')}."
            ),
        )
        for each in questions
        if each.to
    )
    notices.send(NoticeKind.ORDERS, letters, source.now)
    waiting = f"A question waits for a storyteller. See {mention('+cycle/queue')}"
    for_staff = [
        *changes.for_staff,
        *((waiting, each.concerns) for each in questions if not each.to),
    ]
    if for_staff:
        notices.send(
            NoticeKind.DESK, _to_those_who_may_see(for_staff, source), source.now, Role.STORYTELLER
        )


def _to_those_who_may_see(
    messages: Iterable[tuple[str, Iterable[int]]], source: Store
) -> list[tuple[int, str]]:
    desks: Mapping[int, frozenset[int]] = players.storytellers()
    letters = (
        (reader, text)
        for text, concerns in messages
        for reader, own in desks.items()
        if own.isdisjoint(concerns) and not (source.actor and reader == source.actor.id)
    )
    return list(dict.fromkeys(letters))

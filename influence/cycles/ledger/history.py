"""Keeps what each order or answer changed, so that it can be undone."""

import json
import secrets
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

from cattrs import Converter
from cattrs.preconf.json import make_converter
from django.db.models import QuerySet

from influence.cycles.ledger.models import Awaited, LedgerRecord, PastTurn
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.ledger.store import Store, head_of
from influence.cycles.ledger.writing import tag_for
from influence.cycles.seam import Person, Record, Turn
from influence.cycles.seam.changes import Changes, Pending, Question
from influence.text.documents import SNAPSHOTS

KEPT_FOR = timedelta(days=90)

Place = tuple[type[Record], str]


class Deed(NamedTuple):
    """What the actor did, as the list of past turns shows it."""

    line: str
    is_ruling: bool


@dataclass(frozen=True)
class Stored:
    """One record, timer or question, in a past turn. With no `content` it did not exist."""

    kind: str
    key: str
    waits: bool = False
    content: Any = None
    due: datetime | None = None
    question: Question | None = None


def keep(store: Store, turn: Turn[Any], deed: Deed) -> PastTurn | None:
    """Call it before the turn's changes are stored. A turn that changed nothing is not kept."""
    game, after = store.game, turn.changes
    if not game.ruleset.undo or not (after.records or after.pending):
        return None
    read = sorted(f"{kind.kind()}/{prefix}" for kind, prefix in after.read)
    before = as_it_stands(game, after)
    rollers = [roll.roller for roll in after.rolls]
    others = set(_concerned(game, turn, before)) - {turn.actor}
    return PastTurn.objects.create(
        ruleset=game.key,
        at=turn.now,
        tag=tag_for(secrets.token_hex(16)),
        actor_id=turn.actor,
        is_ruling=deed.is_ruling,
        line=deed.line,
        concerns=sorted(others if deed.is_ruling else {*others, turn.actor}),
        before=_dumped(before),
        after=_dumped(after),
        read=read,
        rolled=bool(rollers),
        rolled_unseen=None in rollers,
        told_others=any(told.reader != turn.actor for told in after.told)
        or any(each and each.question and each.question.to for each in after.pending.values()),
        told_staff=bool(after.for_staff),
        final=after.final,
        undone_by=after.undone_by,
    )


def forget_old(now: datetime) -> None:
    PastTurn.objects.filter(at__lt=now - KEPT_FOR).delete()


def as_it_stands(game: Chosen, changes: Changes) -> Changes:
    """Reads what is stored now in each place that these changes touch."""
    records = {
        (row.kind, row.key): SNAPSHOTS.loads(row.content, game.ruleset.records[row.kind])
        for row in _among(LedgerRecord.objects.all(), game, changes.records)
    }
    pending = {
        (row.kind, row.key): _pending(game, row)
        for row in _among(Awaited.objects.all(), game, changes.pending)
    }
    return Changes(
        {(kind, key): records.get((kind.kind(), key)) for kind, key in changes.records},
        {(kind, key): pending.get((kind.kind(), key)) for kind, key in changes.pending},
    )


def loaded(game: Chosen, dumped: str) -> Changes:
    changes = Changes()
    for each in SNAPSHOTS.loads(dumped, list[Stored]):
        kind = game.ruleset.events[each.kind][0] if each.waits else game.ruleset.records[each.kind]
        record = None if each.content is None else SNAPSHOTS.structure(each.content, kind)
        if each.waits:
            changes.pending[kind, each.key] = (
                Pending(record, each.due, each.question) if record else None
            )
        else:
            changes.records[kind, each.key] = record
    return changes


def places_written(past: PastTurn) -> set[str]:
    """Names them as `PastTurn.read` does."""
    return {f"{each['kind']}/{each['key']}" for each in json.loads(past.after)}


def _dumped(changes: Changes) -> str:
    stored = [
        Stored(kind.kind(), key, content=SNAPSHOTS.unstructure(record))
        for (kind, key), record in changes.records.items()
    ]
    for (kind, key), each in changes.pending.items():
        details = (SNAPSHOTS.unstructure(each.event), each.due, each.question) if each else ()
        stored.append(Stored(kind.kind(), key, True, *details))
    return SNAPSHOTS.dumps(stored, list[Stored])


def _among(rows: QuerySet[Any], game: Chosen, places: Collection[Place]) -> QuerySet[Any]:
    return rows.filter(
        ruleset=game.key,
        kind__in={kind.kind() for kind, _ in places},
        head__in={head_of(key) for _, key in places},
        key__in={key for _, key in places},
    )


def _pending(game: Chosen, row: Awaited) -> Pending:
    to = Person(row.asked_of_id) if row.asked_of_id else None
    question = Question(row.question, tuple(row.options), to, row.default, tuple(row.concerns))
    event = SNAPSHOTS.loads(row.content, game.ruleset.events[row.kind][0])
    return Pending(event, row.due, question if row.question else None)


def _concerned(game: Chosen, turn: Turn[Any], before: Changes) -> Iterator[Person]:
    """Yields everyone whom the turn told, or who is named in something that it changed."""
    after = turn.changes
    yield from after.concerned
    yield from (told.reader for told in after.told if told.reader)
    pending = list(filter(None, (*before.pending.values(), *after.pending.values())))
    yield from (who for each in pending if each.question for who in each.question.concerns)
    records = filter(None, (*before.records.values(), *after.records.values()))
    for record in (*records, *(each.event for each in pending)):
        yield from _people_in(_marking_people().unstructure(record))
    made = (*after.records.values(), *(each.event for each in after.pending.values() if each))
    for record in filter(None, made):
        if game.ruleset.now_concerned:
            yield from game.ruleset.now_concerned(turn, record)


class _Someone(int):
    """A character's id, told apart from the other numbers in a record."""


@cache
def _marking_people() -> Converter:
    converter = make_converter()
    converter.register_unstructure_hook(Person, _Someone)
    return converter


def _people_in(value: object) -> Iterator[Person]:
    if isinstance(value, _Someone):
        yield Person(int(value))
    elif isinstance(value, dict):
        yield from _people_in([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _people_in(each)

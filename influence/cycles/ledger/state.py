"""The ledger's state in a world file, with names in place of ids."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from datetime import datetime
from typing import Any

from cattrs.preconf.json import make_converter

from influence import config
from influence.cycles.ledger import turns, writing
from influence.cycles.ledger.models import Awaited, LedgerRecord
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.ledger.store import Store
from influence.cycles.seam import Person, Record, Turn
from influence.cycles.seam.changes import Changes, Pending, Question
from influence.errors import Refusal
from influence.text import names
from influence.text.documents import SNAPSHOTS, Document, Reader


class Waiting(Document):
    """A timer, or with `question` a question."""

    event: str
    details: Any = None
    due: datetime | None = None
    question: str = ""
    options: tuple[str, ...] = ()
    to: Person | None = None
    default: str | None = None
    concerns: tuple[Person, ...] = ()


class State(Document):
    records: dict[str, tuple[Any, ...]] = field(default_factory=dict)
    waiting: tuple[Waiting, ...] = ()


def read(game: Chosen, data: Any, people: Mapping[str, int], source: str) -> Changes:
    """`people` is each character's id, by name. Raises Refusal, naming every fault."""
    by_key = {names.fold(name): pk for name, pk in people.items()}

    def person(name: Any, _: object) -> int:
        if names.fold(str(name)) not in by_key:
            advice = names.did_you_mean(str(name), people) or " Add them under characters."
            raise ValueError(f"there is no character {names.quoted(str(name))}.{advice}")
        return by_key[names.fold(str(name))]

    reader, where = Reader({Person: person}), f"state/{game.key}"
    state, changes = reader.check(data, State, source, where), Changes()
    faults: list[str] = []

    def attempt(kinds: Mapping[str, Any], typed: str, content: Any, at: str) -> Any:
        try:
            kind = names.pick(typed, kinds, f"{at}: {game.key} has nothing called")
            return reader.check(content, kind, source, at)
        except Refusal as refusal:
            faults.extend(refusal.faults or [refusal.message])
            return None

    for typed, entries in state.records.items():
        for number, content in enumerate(entries, 1):
            at = f"{where}/records/{typed}/{number}"
            if record := attempt(game.ruleset.records, typed, content, at):
                if (type(record), record.key()) in changes.records:
                    faults.append(f"{at}: this is listed twice. Keep one.")
                changes.records[type(record), record.key()] = record
    events = {name: kind for name, (kind, _) in game.ruleset.events.items()}
    for number, each in enumerate(state.waiting, 1):
        at = f"{where}/waiting/{number}"
        if not each.due and not each.question:
            faults.append(f"{at}: give it a due time or a question.")
        if event := attempt(events, each.event, each.details, at):
            question = Question(each.question, each.options, each.to, each.default, each.concerns)
            changes.pending[type(event), event.key()] = Pending(
                event, each.due, question if each.question else None
            )
    if faults:
        raise Refusal(f"{source} cannot be used as it is:", faults)
    return changes


def store(game: Chosen, changes: Changes, now: datetime, seed: str | None = None) -> list[str]:
    """Adds to what is there, replacing whatever has the same identity. Says what was new."""
    turns.locked(game, now, seed)
    held = _contents(LedgerRecord, game)
    awaited = _contents(Awaited, game)
    fresh = Changes(
        {
            at: each
            for at, each in changes.records.items()
            if held.get(_at(at)) != SNAPSHOTS.dumps(each)
        },
        {
            at: each
            for at, each in changes.pending.items()
            if each and awaited.get(_at(at)) != SNAPSHOTS.dumps(each.event)
        },
    )
    writing.store_state(game.key, fresh, now)
    kinds = Counter(kind.kind() for kind, _ in (*fresh.records, *fresh.pending))
    return [f"{number} {kind}" for kind, number in kinds.items()]


def faults(game: Chosen, now: datetime) -> list[str]:
    """What the ruleset finds wrong with its records as they are now stored."""
    turn = Turn(Store(game, now, None), game.numbers, now, config.zone(), None, previewing=True)
    return list(game.ruleset.find_faults(turn))


def _at(place: tuple[type[Record], str]) -> tuple[str, str]:
    return place[0].kind(), place[1]


def _contents(table: type[LedgerRecord | Awaited], game: Chosen) -> dict[tuple[str, str], str]:
    rows = table.objects.filter(ruleset=game.key).values_list("kind", "key", "content")
    return {(kind, key): content for kind, key, content in rows}


def dump(game: Chosen, name_of: Callable[[int], str]) -> dict[str, Any]:
    """What `read` takes."""
    plain = make_converter(omit_if_default=True)
    plain.register_unstructure_hook(Person, name_of)
    records = defaultdict(list)
    for row in LedgerRecord.objects.filter(ruleset=game.key).order_by("kind", "pk"):
        records[row.kind].append(
            plain.unstructure(SNAPSHOTS.loads(row.content, game.ruleset.records[row.kind]))
        )
    awaited: Sequence[Awaited] = list(
        Awaited.objects.filter(ruleset=game.key).exclude(kind=Awaited.CLOCK).order_by("pk")
    )
    waiting = [
        Waiting(
            event=row.kind,
            details=plain.unstructure(
                SNAPSHOTS.loads(row.content, game.ruleset.events[row.kind][0])
            ),
            due=row.due,
            question=row.question,
            options=tuple(row.options),
            to=Person(row.asked_of_id) if row.asked_of_id else None,
            default=row.default,
            concerns=tuple(row.concerns),
        )
        for row in awaited
    ]
    return {"records": dict(records), "waiting": [plain.unstructure(each) for each in waiting]}

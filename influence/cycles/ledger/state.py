"""The ledger's state in a world file, with names in place of ids."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import field
from datetime import datetime
from typing import Any

from cattrs.preconf.json import make_converter

from influence.core import config
from influence.cycles.ledger import turns, writing
from influence.cycles.ledger.models import Awaited, LedgerRecord
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.ledger.store import Store
from influence.cycles.seam import Person, Record, Turn
from influence.cycles.seam.changes import Changes, Pending, Question
from influence.errors import Refusal
from influence.text import names
from influence.text.documents import SNAPSHOTS, Document, Reader
from influence.text.escapes import printable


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

    def asked(self) -> Question | None:
        if not self.question:
            return None
        return Question(self.question, self.options, self.to, self.default, self.concerns)


class State(Document):
    records: dict[str, tuple[Any, ...]] = field(default_factory=dict)
    waiting: tuple[Waiting, ...] = ()


class _Reading:
    """One ruleset's part of a file, read to its end so that every fault is found."""

    def __init__(self, game: Chosen, people: Mapping[str, int], source: str) -> None:
        self.changes = Changes()
        self.faults: list[str] = []
        self.reader = Reader({Person: self._person})
        self._game, self._people, self._source = game, people, source
        self._ids = {names.fold(name): pk for name, pk in people.items()}

    def add_record(self, kind: str, content: Any, at: str) -> None:
        if record := self._checked(self._game.ruleset.records, kind, content, at):
            if (type(record), record.key()) in self.changes.records:
                self.faults.append(f"{at}: this is listed twice. Keep one.")
            self.changes.records[type(record), record.key()] = record

    def add_waiting(self, waiting: Waiting, at: str) -> None:
        if not waiting.due and not waiting.question:
            self.faults.append(f"{at}: give it a due time or a question.")
        kinds = {name: kind for name, (kind, _) in self._game.ruleset.events.items()}
        if event := self._checked(kinds, waiting.event, waiting.details, at):
            pending = Pending(event, waiting.due, waiting.asked())
            self.changes.pending[type(event), event.key()] = pending

    def _checked(
        self, kinds: Mapping[str, type[Record]], typed: str, content: Any, at: str
    ) -> Record | None:
        try:
            kind = names.pick(typed, kinds, f"{at}: {self._game.key} has nothing called")
            return self.reader.check(content, kind, self._source, at)
        except Refusal as refusal:
            self.faults += refusal.faults or [refusal.message]
            return None

    def _person(self, name: Any, _: object) -> int:
        if names.fold(str(name)) not in self._ids:
            advice = names.did_you_mean(str(name), self._people) or " Add them under characters."
            raise ValueError(f"there is no character {names.quoted(str(name))}.{advice}")
        return self._ids[names.fold(str(name))]


def read(game: Chosen, data: Any, people: Mapping[str, int], source: str) -> Changes:
    """`people` is each character's id, by name. Raises Refusal, naming every fault."""
    reading, where = _Reading(game, people, source), f"state/{game.key}"
    state = reading.reader.check(data, State, source, where)
    for kind, entries in state.records.items():
        for number, content in enumerate(entries, 1):
            reading.add_record(kind, content, f"{where}/records/{kind}/{number}")
    for number, waiting in enumerate(state.waiting, 1):
        reading.add_waiting(waiting, f"{where}/waiting/{number}")
    if reading.faults:
        raise Refusal(f"{source} cannot be used as it is:", reading.faults)
    return reading.changes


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
    turn = _without_dice(game, now)
    game.ruleset.complete_import(turn)
    writing.store_state(game.key, turn.changes, now)
    kinds = Counter(kind.kind() for kind, _ in (*fresh.records, *fresh.pending))
    return [f"{number} {kind}" for kind, number in kinds.items()]


def faults(game: Chosen, now: datetime) -> list[str]:
    """What the ruleset finds wrong with its records as they are now stored."""
    return list(game.ruleset.find_faults(_without_dice(game, now)))


def dump(game: Chosen, name_of: Callable[[int], str]) -> dict[str, Any]:
    """Returns the ruleset's whole state, in the form that `read` takes."""
    plain = make_converter(omit_if_default=True)
    plain.register_unstructure_hook(Person, name_of)
    records = defaultdict(list)
    for row in LedgerRecord.objects.filter(ruleset=game.key).order_by("kind", "pk"):
        records[row.kind].append(
            plain.unstructure(SNAPSHOTS.loads(row.content, game.ruleset.records[row.kind]))
        )
    awaited = Awaited.objects.filter(ruleset=game.key).exclude(kind=Awaited.CLOCK).order_by("pk")
    waiting = [
        Waiting(
            event=row.kind,
            details=plain.unstructure(turns.event_of(game, row)),
            due=row.due,
            question=printable(row.question),
            options=tuple(row.options),
            to=Person(row.asked_of_id) if row.asked_of_id else None,
            default=row.default,
            concerns=tuple(row.concerns),
        )
        for row in awaited
    ]
    return {"records": dict(records), "waiting": [plain.unstructure(each) for each in waiting]}


def _without_dice(game: Chosen, now: datetime) -> Turn[Any]:
    return Turn(Store(game, now), game.numbers, now, config.zone(), previewing=True)


def _at(place: tuple[type[Record], str]) -> tuple[str, str]:
    return place[0].kind(), place[1]


def _contents(table: type[LedgerRecord | Awaited], game: Chosen) -> dict[tuple[str, str], str]:
    rows = table.objects.filter(ruleset=game.key).values_list("kind", "key", "content")
    return {(kind, key): content for kind, key, content in rows}

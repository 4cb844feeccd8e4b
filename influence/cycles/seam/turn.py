"""One order, tick, timer or answer, from the ruleset's side."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from fractions import Fraction
from functools import partial
from typing import Any, Generic, TypeVar

from influence.cycles.results import Row, as_fields
from influence.cycles.seam.cache import RecordCache
from influence.cycles.seam.changes import Changes, Drawn, Pending, Question, Source, Told
from influence.cycles.seam.records import Person, Record, key_of
from influence.errors import Refusal
from influence.text import times
from influence.text.screens import Block, Chart, Heading, Quote, Text

N = TypeVar("N")
R = TypeVar("R", bound=Record)


class Previewed(Exception):
    """A preview has come to its first roll, and so ends."""


class Counter(Record):
    identity = ("owner", "what")
    owner: Person
    what: str
    last: int = 0


class Narration(Record):
    """The ledger's own question: a storyteller's words for one reader."""

    identity = ("reader", "number")
    reader: Person
    number: int
    heading: str


@dataclass(frozen=True)
class Filled:
    """What a form holds: which of the usage lines it is for, and each argument's texts by key."""

    way: int
    texts: Mapping[str, Sequence[str]]
    inner: "Filled | None" = None  # the form of an order that is given for someone else


class Turn(Generic[N]):
    """`rules` is the ruleset's numbers. A Refusal raised anywhere undoes the whole turn."""

    def __init__(
        self,
        source: Source,
        rules: N,
        now: datetime,
        zone: tzinfo,
        actor: Person | None = None,
        *,
        previewing: bool = False,
    ) -> None:
        self.rules, self.now, self.zone = rules, now, zone
        # A turn that stores nothing shows times in its reader's own zone.
        self.shown_zone: Callable[[], tzinfo] = lambda: zone
        self.changes = Changes()
        self.text = ""  # what followed the colon in an order, or the answer to a question
        self.filled: Filled | None = None  # if it came from a form, whose words need no splitting
        self.acting_for: Any = None  # whom a storyteller is giving a player's order for
        self._source, self._actor, self._previewing = source, actor, previewing
        self._caches: dict[type[Record], RecordCache] = {}

    # People

    @property
    def actor(self) -> Person:
        """Who gave the order or answer. A tick or timer has no one."""
        assert self._actor is not None
        return self._actor

    def find(self, typed: str) -> Person:
        """A character in play, by name or unique prefix; else it refuses."""
        return self._source.find(typed)

    def name(self, person: Person) -> str:
        return self._source.name(person)

    def in_play(self, person: Person) -> bool:
        return self._source.in_play(person)

    def is_npc(self, person: Person) -> bool:
        return self._source.is_npc(person)

    def trait(self, person: Person, name: str) -> int:
        """Reads one of the ruleset's `traits` from the game's sheet, or else from ours."""
        return self._source.trait(person, name)

    def may_see(self, *people: Person) -> bool:
        """Whether none of these is the storyteller's own character. Use it to filter a list."""
        return not set(people) & set(self._source.off_limits())

    def may_rule_on(self, *people: Person) -> bool:
        """Like `may_see`, but the owner may where every other storyteller is concerned too."""
        return self._source.may_rule_on(people)

    def concerns(self, *people: Person) -> None:
        """A storyteller's order says whom it touches, for recusal and the log."""
        if not self.may_rule_on(*people):
            raise Refusal("That concerns your own character, so another storyteller must do it.")
        self.changes.concerned += people

    # State

    def get(self, kind: type[R], *identity: object) -> R | None:
        return next(iter(self.all(kind, *identity)), None)

    def all(self, kind: type[R], *leading: object) -> list[R]:
        """Returns the records whose identity starts with these values, in order of identity."""
        prefix = key_of(*leading)
        self.changes.read.add((kind, prefix))
        return sorted(self._cache(kind).under(prefix), key=_by_identity)

    def put(self, record: R) -> R:
        self._set(type(record), record.key(), record)
        return record

    def drop(self, record: Record) -> None:
        self._set(type(record), record.key(), None)

    def number(
        self, owner: Person, what: str, *, taken: Callable[[int], object] | None = None
    ) -> int:
        """Counts from 1 for each owner, since a game-wide number would show how much others do.

        It steps over those that are `taken`, since a world file brings numbers of its own.
        """
        counter = self.get(Counter, owner, what)
        number = counter.last + 1 if counter else 1
        while taken and taken(number):
            number += 1
        return self.put(Counter(owner=owner, what=what, last=number)).last

    def retire(self, owner: Person, what: str, number: int) -> None:
        """Keeps a number from being given again, even if it came from a world file."""
        counter = self.get(Counter, owner, what)
        if counter is None or counter.last < number:
            self.put(Counter(owner=owner, what=what, last=number))

    # Undoing

    def make_final(self) -> None:
        """Keeps the player from undoing this order, as when it has told them a secret."""
        self.changes.final = True

    def undone_by(self, order: str) -> None:
        """Has the player's undo give this order, instead of putting the records back.

        Use it where others can change those records unseen, since a refused undo would tell of it.
        """
        self.changes.undone_by = order

    # Time and questions

    def after(self, wait: timedelta | datetime, event: Record) -> datetime:
        """Sets a timer that calls the event's handler. It replaces one of the same identity."""
        due = self.now + wait if isinstance(wait, timedelta) else max(wait, self.now)
        self.changes.pending[type(event), event.key()] = Pending(event, due)
        return due

    def ask_staff(
        self, event: Record, text: str, options: Sequence[str] = (), *, concerns: Iterable[Person]
    ) -> None:
        """Puts a question on the desk, once. Its handler finds the answer in `turn.text`."""
        question = Question(text, tuple(options), concerns=tuple(concerns))
        self.changes.pending[type(event), event.key()] = Pending(event, None, question)

    def ask(
        self,
        person: Person,
        event: Record,
        text: str,
        options: Sequence[str],
        *,
        default: tuple[timedelta, str] | None = None,
    ) -> None:
        """Asks a player to choose. `default` is how long they have, and what silence means."""
        due, silence = (self.now + default[0], default[1]) if default else (None, None)
        question = Question(text, tuple(options), person, silence, (person,))
        self.changes.pending[type(event), event.key()] = Pending(event, due, question)

    def narrate(self, reader: Person, heading: str, brief: str, *concerns: Person) -> None:
        """Asks the storytellers for words, which go into the reader's report."""
        event = Narration(reader=reader, number=self.number(reader, "narration"), heading=heading)
        self.ask_staff(event, brief, concerns=(reader, *concerns))

    def cancel(self, event: Record) -> None:
        self.changes.pending[type(event), event.key()] = None

    def waiting(self, kind: type[R], *leading: object) -> list[tuple[R, datetime | None]]:
        """Timers and questions that are still open, with when each is due."""
        prefix = key_of(*leading)
        found: dict[str, Any] = dict(self._source.waiting(kind, prefix))
        for (changed, key), pending in self.changes.pending.items():
            if changed is kind and key.startswith(prefix):
                found[key] = pending and (pending.event, pending.due)
        return sorted(filter(None, found.values()), key=lambda pair: _by_identity(pair[0]))

    def moment(self, when: datetime) -> str:
        return times.moment(when, self.shown_zone())

    # Dice

    def dice(self, roller: Person | None, why: str, *, sides: int = 10) -> Drawn:
        """Dice that `roller` can verify afterwards, under the label `why`.

        With no roller they are hidden: use that for any roll that its owner may not know of.
        """
        if self._previewing:
            raise Previewed
        drawn = Drawn(roller, why, sides, self._source.stream(roller, sides))
        self.changes.rolls.append(drawn)
        return drawn

    def odds(self, pool: str, chances: Iterable[tuple[str, Fraction]]) -> None:
        """Shows the chances in a preview. Call it before rolling, with nothing that is hidden."""
        if self._previewing:
            self.changes.reply += [as_fields([Row("Pool", pool)]), Chart(list(chances))]

    # Words

    def say(self, *parts: str | Block) -> None:
        """Replies to the actor."""
        self.changes.reply += [
            Text(part) if isinstance(part, str) else part for part in parts if part
        ]

    def tell(self, reader: Person, heading: str, *rows: Row, prose: str = "") -> None:
        """Adds to a report. The actor sees it in the reply, and anyone else gets a notice."""
        self.changes.told.append(Told(reader, heading, rows, prose))
        if reader == self._actor:
            self.say(Heading(heading), as_fields(rows), Quote(prose) if prose else "")

    def news(self, heading: str, prose: str = "") -> None:
        self.changes.told.append(Told(None, heading, (), prose))

    def tell_staff(self, text: str, *concerns: Person) -> None:
        self.changes.for_staff.append((text, concerns))

    def _cache(self, kind: type[Record]) -> RecordCache:
        if kind not in self._caches:
            self._caches[kind] = RecordCache(partial(self._source.records, kind))
        return self._caches[kind]

    def _set(self, kind: type[Record], key: str, record: Record | None) -> None:
        if self._cache(kind).set(key, record):
            self.changes.records[kind, key] = record


def _by_identity(record: Record) -> list[Any]:
    return [getattr(record, name) for name in record.identity]

"""Declaring a ruleset: its numbers, records, verbs, clocks and handlers."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from influence.core.actor import Role
from influence.cycles.seam import matching
from influence.cycles.seam.arguments import Argument, Character, Choice
from influence.cycles.seam.records import Person, Record
from influence.cycles.seam.turn import Counter, Narration, Turn
from influence.cycles.seam.usage import Usage
from influence.text.documents import Document, check_document, overridden
from influence.text.help import Help
from influence.text.screens import Block
from influence.text.yamlfiles import parse_yaml

N = TypeVar("N", bound=Document)
R = TypeVar("R", bound=Record)
H = TypeVar("H", bound=Callable[..., None])

Clock = Literal["day", "week", "month"]
OrderHandler = Callable[[Turn[N], str], None]
Answers = Callable[[Turn[N], Any], Iterable[str]]
Checker = Callable[[Turn[N]], Iterable[str]]
Concerned = Callable[[Turn[N], Any], Iterable[Person]]
SheetMaker = Callable[[Turn[N], Person], Iterable[Block]]
TopicWriter = Callable[[N], Iterable[str | Block]]
Roller = Callable[[Turn[N], str], "SceneRoll"]
ConflictFinder = Callable[[Turn[N]], Iterable["Conflict"]]

_COMMAND_AND_VERB = re.compile(r"^\S+ [\w-]+ ?")


@dataclass(frozen=True)
class Verb:
    names: tuple[str, ...]
    role: Role
    handler: OrderHandler[Any]
    help: Help
    reads_only: bool
    when: Callable[[Any], bool]
    able: Callable[[Turn[Any]], bool]
    takes: Mapping[str, Argument]


@dataclass(frozen=True)
class Topic:
    names: tuple[str, ...]
    summary: str
    write: TopicWriter[Any]


class SceneRoll(NamedTuple):
    pool: str  # for the roller, with each rating
    seen_as: str  # for onlookers, who learn the traits' names alone
    result: str


class Conflict(NamedTuple):
    """One move against another. `people` is everyone whom it concerns."""

    who: str
    against: str
    how: str
    people: Sequence[Person]


class Ruleset(Generic[N]):
    """`numbers` is the schema of its house rules.

    With `defaults`, a package's name, their values start from tables.yaml in that package.
    `traits` are the ratings that it reads from a sheet, or a function of its numbers that gives
    them. With `undo` its turns can be undone, and its `concerned` function is also given records.
    """

    def __init__(
        self,
        key: str,
        title: str,
        numbers: type[N],
        *,
        records: Sequence[type[Record]] = (),
        traits: Sequence[str] | Callable[[N], Iterable[str]] = (),
        defaults: str = "",
        undo: bool = False,
    ) -> None:
        self.key, self.title, self.undo = key, title, undo
        self._numbers, self._traits, self._defaults = numbers, traits, defaults
        kinds: list[type[Record]] = [*records, Counter]
        self.records = {kind.kind(): kind for kind in kinds}
        self.verbs: list[Verb] = []
        self.topics: list[Topic] = []
        self.answers: dict[str, Answers[N]] = {}
        self._arguments: dict[str, Argument | str] = {
            "character": Character(),
            "trait": Choice(lambda turn: self.traits(turn.rules), blank="As usual"),
        }
        self.roll_in_a_scene: Roller[N] | None = None
        self.find_conflicts: ConflictFinder[N] = lambda turn: ()
        self.clocks: dict[Clock, Callable[[Turn[N]], None]] = {}
        self.events: dict[str, tuple[type[Record], Callable[[Turn[N], Any], None]]] = {}
        self.make_sheet: SheetMaker[N] = lambda turn, person: ()
        self.find_faults: Checker[N] = lambda turn: ()
        self.complete_import: Callable[[Turn[N]], None] = lambda turn: None
        self.now_concerned: Concerned[N] | None = None
        self.on(Narration)(_deliver)

    def numbers(self, changes: Mapping[str, Any] | None, source: str) -> N:
        shipped = {}
        if self._defaults:
            content = resources.files(self._defaults).joinpath("tables.yaml").read_bytes()
            shipped = parse_yaml(content, "tables.yaml")
        within = f"rulesets/{self.key}"
        return check_document(overridden(shipped, changes or {}), self._numbers, source, within)

    def traits(self, numbers: N) -> tuple[str, ...]:
        return tuple(self._traits(numbers) if callable(self._traits) else self._traits)

    def verb(
        self,
        *names: str,
        role: Role = Role.PLAYER,
        reads_only: bool = False,
        when: Callable[[N], bool] = lambda numbers: True,
        able: Callable[[Turn[N]], bool] = lambda turn: True,
        takes: Mapping[str, Argument] | None = None,
    ) -> Callable[[H], H]:
        """An order, carried out at once, from (turn, the words before any colon).

        Players give it with +influence/add, and storytellers theirs with +influence/staff. The
        docstring is its help, as for a switch. `when` says whether a game's numbers use it, and
        `able` whether the web offers it to the actor now.

        With `takes`, the kinds of the arguments in its usage, the words are read for it, and the
        handler is given each argument by name.
        """

        def add(handler: H) -> H:
            def with_values(turn: Turn[N], typed: str) -> None:
                handler(turn, **matching.read(turn, self.usages(verb)[0], typed))

            run = handler if takes is None else with_values
            verb = Verb(names, role, run, Help.of(handler), reads_only, when, able, takes or {})
            self.verbs.append(verb)
            return handler

        return add

    def arguments(self, kinds: Mapping[str, Argument | str]) -> None:
        """Declares the kinds of arguments that several verbs take, by their names in usage lines.

        A key such as "raise: war", "staff: pool" or "staff veto: effect" is for those verbs
        alone. A string is more usage, which stands in that argument's place.
        """
        self._arguments.update(kinds)

    def usages(self, verb: Verb) -> list[Usage]:
        staff = ["staff"] if verb.role else []
        scopes = [" ".join([*staff, verb.names[0]]), *staff]
        lines = (_COMMAND_AND_VERB.sub("", line, count=1) for line in verb.help.usage)
        return [self.usage(line, scopes, verb.takes) for line in lines]

    def usage(
        self, line: str, scopes: Sequence[str] = (), own: Mapping[str, Argument] | None = None
    ) -> Usage:
        def declared(name: str) -> Argument | str | None:
            keys = (*(f"{scope}: {name}" for scope in scopes), name)
            shared = (self._arguments[key] for key in keys if key in self._arguments)
            return (own or {}).get(name) or next(shared, None)

        return Usage.of(line, declared)

    def topic(self, *names: str) -> Callable[[TopicWriter[N]], TopicWriter[N]]:
        """Adds a page of help, written from this game's numbers. The docstring is its summary."""

        def add(writer: TopicWriter[N]) -> TopicWriter[N]:
            self.topics.append(Topic(names, inspect.getdoc(writer) or "", writer))
            return writer

        return add

    def roller(self, handler: Roller[N]) -> Roller[N]:
        """Declares how +roll reads and rolls a pool in these rules. The docstring is its help."""
        self.roll_in_a_scene = handler
        return handler

    def conflicts(self, finder: ConflictFinder[N]) -> ConflictFinder[N]:
        """Declares who is moving against whom. The desk leaves out a storyteller's own affairs."""
        self.find_conflicts = finder
        return finder

    def every(
        self, clock: Clock
    ) -> Callable[[Callable[[Turn[N]], None]], Callable[[Turn[N]], None]]:
        """Runs as each day, week (on Monday) or month begins, in the game's time zone."""

        def add(handler: Callable[[Turn[N]], None]) -> Callable[[Turn[N]], None]:
            self.clocks[clock] = handler
            return handler

        return add

    def on(
        self, kind: type[R], *, answers: Answers[N] | None = None
    ) -> Callable[[Callable[[Turn[N], R], None]], Callable[[Turn[N], R], None]]:
        """Handles an event: a timer that has run out, or a question that has been answered.

        Where an answer has several parts, `answers` gives a usage line for each way to answer.
        """
        if answers:
            self.answers[kind.kind()] = answers

        def add(handler: Callable[[Turn[N], R], None]) -> Callable[[Turn[N], R], None]:
            self.events[kind.kind()] = (kind, handler)
            return handler

        return add

    def sheet(self, maker: SheetMaker[N]) -> SheetMaker[N]:
        """One character's part of +influence. It must show only what they know."""
        self.make_sheet = maker
        return maker

    def concerned(self, finder: Concerned[N]) -> Concerned[N]:
        """Declares a function of (turn, event) that says whom a waiting question now concerns."""
        self.now_concerned = finder
        return finder

    def imported(self, handler: Callable[[Turn[N]], None]) -> Callable[[Turn[N]], None]:
        """Adds the records and timers that a world file need not spell out. No one is told."""
        self.complete_import = handler
        return handler

    def check(self, checker: Checker[N]) -> Checker[N]:
        """Declares a function that yields a sentence for each faulty record."""
        self.find_faults = checker
        return checker


def _deliver(turn: Turn[Any], event: Narration) -> None:
    turn.tell(event.reader, event.heading, prose=turn.text)

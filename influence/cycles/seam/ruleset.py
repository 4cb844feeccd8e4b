"""Declaring a ruleset: its numbers, records, verbs, clocks and handlers."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import resources
from itertools import pairwise
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from influence.core.actor import Role
from influence.cycles.seam import matching, reading
from influence.cycles.seam.arguments import ALIKE, Argument, Character, Choice, Order, Several, Tick
from influence.cycles.seam.records import Person, Record
from influence.cycles.seam.turn import Counter, Narration, Turn
from influence.cycles.seam.usage import Usage
from influence.errors import Refusal
from influence.text.arguments import UsageError
from influence.text.documents import Document, check_document, overridden
from influence.text.help import Help
from influence.text.marks import for_typists
from influence.text.names import pick
from influence.text.screens import Block
from influence.text.yamlfiles import parse_yaml

N = TypeVar("N", bound=Document)
H = TypeVar("H", bound=Callable[..., None])

Clock = Literal["day", "week", "month"]
OrderHandler = Callable[[Turn[N], str], None]
Answers = Callable[[Turn[N], Any], Iterable[str]]
Wording = Callable[[Turn[N], Any], str]
Checker = Callable[[Turn[N]], Iterable[str]]
Concerned = Callable[[Turn[N], Any], Iterable[Person]]
SheetMaker = Callable[[Turn[N], Person], Iterable[Block]]
TopicWriter = Callable[[N], Iterable[str | Block]]
Roller = Callable[[Turn[N], str], "SceneRoll"]
ConflictFinder = Callable[[Turn[N]], Iterable["Conflict"]]

_ANSWER_AND_NOTE = re.compile(r":(?:\s+|$)")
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
        self._answers: dict[str, Answers[N]] = {}
        self.wordings: dict[str, Wording[N]] = {}
        self._usages: dict[Help, list[Usage]] = {}
        self._arguments: dict[str, Argument | str] = {
            "character": Character(),
            "staff: character": Character(read=reading.judged),
            "traits": Several(lambda turn: self.traits(turn.rules)),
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
        """An order, carried out at once.

        Players give it with +influence/add, and storytellers theirs with +influence/staff. The
        docstring is its help, whose usage lines declare its arguments; `takes` gives their kinds.
        The handler takes the turn, and each argument as a keyword. One that takes a second
        positional parameter is given the words before any colon instead, to read for itself.

        `when` says whether a game's numbers use it, and `able` whether the web offers it now.
        """

        def add(handler: H) -> H:
            def with_values(turn: Turn[N], typed: str) -> None:
                handler(turn, **self._values(turn, self.usages(verb), typed))

            run = handler if _takes_the_words(handler) else with_values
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
        self._usages.clear()

    def usages(self, verb: Verb) -> list[Usage]:
        if verb.help not in self._usages:
            staff = ["staff"] if verb.role else []
            scopes = [" ".join([*staff, verb.names[0]]), *staff]
            lines = (_COMMAND_AND_VERB.sub("", line, count=1) for line in verb.help.usage)
            self._usages[verb.help] = [self._usage(line, scopes, verb.takes) for line in lines]
        return self._usages[verb.help]

    def ways_to_answer(self, turn: Turn[N], event: Record) -> list[Usage]:
        """Each begins with a tick, which is the answer's first word."""
        usages, answers = [], self._answers.get(event.kind())
        for line in answers(turn, event) if answers else ():
            word = re.findall(r"\w+", line)[0]
            tick = declared if isinstance(declared := self._arguments.get(word), Tick) else Tick()
            alike = sorted(each for words in ALIKE if word in words for each in words)
            own = {word: replace(tick, also=(*tick.also, *alike))}
            usages.append(self._usage(line, ["staff"], own))
        return usages

    def reads_answers(self, kind: str) -> bool:
        return kind in self._answers

    def how_to_answer(self, turn: Turn[N], event: Record) -> str:
        """A sentence for the end of a question, which the web leaves out."""
        ways = (each.spelled_out for each in self.ways_to_answer(turn, event))
        return for_typists(f"Answer {', or '.join(ways)}.")

    def orders(self, kind: Order, numbers: N) -> list[Verb]:
        """The verbs that a storyteller can give for someone else."""
        named = (each for each in self.verbs if each.names[0] in kind.verbs)
        return [each for each in named if not each.role and each.when(numbers)]

    def _usage(self, line: str, scopes: Sequence[str], own: Mapping[str, Argument]) -> Usage:
        def declared(name: str) -> Argument | str | None:
            keys = (*(f"{scope}: {name}" for scope in scopes), name)
            shared = (self._arguments[key] for key in keys if key in self._arguments)
            return own.get(name) or next(shared, None)

        return Usage.of(line, declared)

    def _values(self, turn: Turn[N], usages: Sequence[Usage], typed: str) -> dict[str, Any]:
        values = matching.read(turn, usages, typed)
        for before, slot in pairwise(usages[0].slots):
            if isinstance(slot.kind, Order):
                whose, line = values[before.key], values[slot.key]
                values[slot.key] = partial(self._give_for, turn, slot.kind, whose, line)
        return values

    def _give_for(self, turn: Turn[N], kind: Order, whose: object, line: str) -> None:
        name, _, words = line.partition(" ")
        verbs = {each: verb for verb in self.orders(kind, turn.rules) for each in verb.names}
        verb = pick(name, verbs, "You can give no order called")
        turn.acting_for, turn.filled = whose, turn.filled and turn.filled.inner
        verb.handler(turn, words)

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
        self,
        kind: type[Record],
        *,
        answers: Answers[N] | None = None,
        wording: Wording[N] | None = None,
    ) -> Callable[[H], H]:
        """Handles an event, from (turn, event): a timer that has run out, or an answered question.

        Where an answer has several parts, `answers` gives a usage line for each way to answer,
        and the handler is also given each part as a keyword. Where a question to the storytellers
        states facts that can change, `wording` words it afresh whenever it is read.
        """

        def add(handler: H) -> H:
            def with_values(turn: Turn[N], event: Record) -> None:
                typed, *note = _ANSWER_AND_NOTE.split(turn.text, maxsplit=1)
                usages, turn.text = self.ways_to_answer(turn, event), "".join(note).strip()
                try:
                    if not (values := matching.read(turn, usages, typed)):
                        raise UsageError("That is only a note.")
                except UsageError as error:
                    fix = self.how_to_answer(turn, event)
                    raise Refusal(f"{error.message} {fix}", code=error.code) from None
                handler(turn, event, **values)

            if answers:
                self._answers[kind.kind()] = answers
            if wording:
                self.wordings[kind.kind()] = wording
            self.events[kind.kind()] = (kind, with_values if answers else handler)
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


def _takes_the_words(handler: Callable[..., None]) -> bool:
    try:
        inspect.signature(handler, follow_wrapped=False).bind("the turn", "the words")
    except TypeError:
        return False
    return True


def _deliver(turn: Turn[Any], event: Narration) -> None:
    turn.tell(event.reader, event.heading, prose=turn.text)

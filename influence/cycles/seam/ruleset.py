"""Declaring a ruleset: its numbers, records, verbs, clocks and handlers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Any, Generic, Literal, TypeVar

from influence.actor import Role
from influence.cycles.seam.records import Person, Record
from influence.cycles.seam.turn import Counter, Narration, Turn
from influence.text.documents import Document, check_document, overridden
from influence.text.help import Help
from influence.text.screens import Block
from influence.text.yamlfiles import parse_yaml

N = TypeVar("N", bound=Document)
R = TypeVar("R", bound=Record)

Clock = Literal["day", "week", "month"]
OrderHandler = Callable[[Turn[N], str], None]
Checker = Callable[[Turn[N]], Iterable[str]]
Concerned = Callable[[Turn[N], Any], Iterable[Person]]
SheetMaker = Callable[[Turn[N], Person], Iterable[Block]]


@dataclass(frozen=True)
class Verb:
    names: tuple[str, ...]
    role: Role
    handler: OrderHandler[Any]
    help: Help
    reads_only: bool


class Ruleset(Generic[N]):
    """`numbers` is the schema of its house rules.

    With `defaults`, a package's name, their values start from tables.yaml in that package.
    `traits` are the ratings that it reads from a sheet, or a function of its numbers that gives
    them.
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
    ) -> None:
        self.key, self.title = key, title
        self._numbers, self._traits, self._defaults = numbers, traits, defaults
        kinds: list[type[Record]] = [*records, Counter]
        self.records = {kind.kind(): kind for kind in kinds}
        self.verbs: list[Verb] = []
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
        self, *names: str, role: Role = Role.PLAYER, reads_only: bool = False
    ) -> Callable[[OrderHandler[N]], OrderHandler[N]]:
        """An order, carried out at once, from (turn, the words before any colon).

        Players give it with +influence/add, and storytellers theirs with +influence/staff. The
        docstring is its help, as for a switch.
        """

        def add(handler: OrderHandler[N]) -> OrderHandler[N]:
            self.verbs.append(Verb(names, role, handler, Help.of(handler), reads_only))
            return handler

        return add

    def every(
        self, clock: Clock
    ) -> Callable[[Callable[[Turn[N]], None]], Callable[[Turn[N]], None]]:
        """Runs as each day, week (on Monday) or month begins, in the game's time zone."""

        def add(handler: Callable[[Turn[N]], None]) -> Callable[[Turn[N]], None]:
            self.clocks[clock] = handler
            return handler

        return add

    def on(
        self, kind: type[R]
    ) -> Callable[[Callable[[Turn[N], R], None]], Callable[[Turn[N], R], None]]:
        """Handles an event: a timer that has run out, or a question that has been answered."""

        def add(handler: Callable[[Turn[N], R], None]) -> Callable[[Turn[N], R], None]:
            self.events[kind.kind()] = (kind, handler)
            return handler

        return add

    def sheet(self, maker: SheetMaker[N]) -> SheetMaker[N]:
        """One character's part of +influence. It must show only what they know."""
        self.make_sheet = maker
        return maker

    def concerned(self, finder: Concerned[N]) -> Concerned[N]:
        """From (turn, event): whom a waiting question has come to concern since it was asked."""
        self.now_concerned = finder
        return finder

    def imported(self, handler: Callable[[Turn[N]], None]) -> Callable[[Turn[N]], None]:
        """Adds the records and timers that a world file need not spell out. No one is told."""
        self.complete_import = handler
        return handler

    def check(self, checker: Checker[N]) -> Checker[N]:
        """Yields a sentence for each record that is out of joint. Any refuses a world file."""
        self.find_faults = checker
        return checker


def _deliver(turn: Turn[Any], event: Narration) -> None:
    turn.tell(event.reader, event.heading, prose=turn.text)

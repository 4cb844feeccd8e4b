"""What a cycle asks of a ruleset."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from django.db.models import QuerySet

from influence.core import config
from influence.core.actor import Actor
from influence.cycles.results import Change, Draft, Entry, Finding, Lapsed, Row
from influence.cycles.windows.models import Cycle, Order
from influence.text.screens import Block, Screen


def character_topic(character_id: int | str) -> str:
    return f"character:{character_id}"


@dataclass(frozen=True)
class Plan:
    """A legal order: the ruleset's own `content`, and what the core needs to know of it."""

    content: dict[str, Any]
    asset_name: str
    text: str
    summary: str
    desk_summary: str
    basis: str
    guard: bool = False
    unread: bool = False
    standing: bool = False
    rulings: str = ""
    flags: Sequence[Finding] = ()
    topics: Mapping[str, str] = field(default_factory=dict)  # key: label
    mentions: Mapping[str, str] = field(default_factory=dict)


class Sketch(NamedTuple):
    """An order as ruled, with no more than it takes to tell what it depends on."""

    pk: int
    character_id: int
    content: dict[str, Any]


class Reach(NamedTuple):
    """Whose results, reports and effects a change may alter, and the orders that decide them."""

    readers: frozenset[int]
    orders: frozenset[int]


@dataclass(frozen=True)
class Adjudged:
    draft: Draft
    effects: Any  # the ruleset's own, for `store_effects` and `amend_effects`


class Ruleset(Protocol):
    standing_line: str  # ends every report that has a failure in it

    def traits(self) -> Sequence[str]:
        """Names the ratings that this ruleset reads from a sheet."""

    def faults(
        self, cycle: Cycle, orders: Sequence[Order], snapshot: str | None = None
    ) -> Mapping[int, str]:
        """Maps each illegal order's id to its fault, in words that its owner may read."""

    def freeze(self, cycle: Cycle, orders: Sequence[Order]) -> tuple[str, Mapping[int, Lapsed]]:
        """Returns a snapshot to roll in, and by id the orders that lapse."""

    def revive(self, cycle: Cycle, snapshot: str, order: Order) -> str:
        """Returns the snapshot, with whatever made this order lapse as staff have since set it."""

    def adjudge(
        self, cycle: Cycle, snapshot: str, orders: Sequence[Order], readers: Collection[int] | None
    ) -> Adjudged:
        """Resolves the orders. It reads nothing else, so the same arguments give the same draft.

        With `readers`, the draft and its effects hold only what is theirs.
        """

    def reach(
        self, snapshot: str, counting: Sequence[Sketch], earlier: Sequence[Sketch]
    ) -> Reach | None:
        """Finds what to recount, now that the `earlier` orders have changed. None is everything."""

    def store_effects(self, made: Any) -> None:
        """Stores a draft's effects in place of any earlier count's. They count once published."""

    def amend_effects(self, cycle: Cycle, old: Any, new: Any, now: datetime) -> Sequence[Change]:
        """Applies the difference between two counts of a published cycle, and returns it."""

    def relies_on(self, order: Sketch) -> Collection[str]:
        """Returns the `Change.key` of every change that could matter to this order."""

    def carry_forward(self, cycle: Cycle, snapshot: str, changes: Sequence[Change]) -> str:
        """Returns a draft's snapshot, with these changes to an earlier cycle taken in."""

    def phrase(self, finding: Finding) -> str:
        """Words a verdict, an effect, a flag or a defender."""

    def account(self, facts: Any) -> Sequence[Row]:
        """Words `OrderResult.facts` for a storyteller."""

    def report(self, facts: Any) -> Sequence[Entry]:
        """Words one reader's part of `Draft.reports`."""

    def rule(
        self, cycle: Cycle, snapshot: str | None, order: Order, others: Sequence[Order], typed: str
    ) -> Plan:
        """Plans the order after a typed ruling, or with none as its owner gave it."""

    def as_given(self, cycle: Cycle, orders: Sequence[Order]) -> Sequence[Plan]:
        """Plans each order without its rulings, for another cycle."""

    def briefing(self, actor: Actor, order: Order, *, rolled: bool) -> Sequence[Block]:
        """Returns what a storyteller would otherwise look up, such as the asset's note."""

    def factions(self, character: int) -> QuerySet[Any, Any]:
        """Selects the topics of the groups for which this NPC acts. A player has none."""

    def unknown_to(self, reader: int, text: str, now: datetime, *, assets: bool) -> Sequence[str]:
        """Returns the secret names in a storyteller's text that its reader has not learned.

        With `assets` they include other players', which one who also plays must not find out so.
        """

    def renew(self, closed: Cycle, opened: Cycle, orders: Sequence[Order]) -> Sequence[Order]:
        """Carries over whatever lasts, and returns those standing `orders` that can go on."""

    def published(self, cycle: Cycle, now: datetime) -> None:
        """Is called when a cycle's effects have just come into force."""

    def relabel(self, orders: Sequence[Order], old: str, new: str) -> None:
        """Stores a character's new name in these orders, which are aimed at them."""

    def knows_aim(self, order: Order, topic: str) -> bool:
        """Whether the order's owner knows that it is aimed at this person or place."""

    def is_strike(self, order: Order) -> bool:
        """Whether the order, as ruled, sets out to harm its target."""

    def players(self, cycle: Cycle) -> Collection[int]:
        """Returns the ids of the characters who could give orders."""

    def idle(
        self, cycle: Cycle, orders: Sequence[Order], only: int | None = None
    ) -> Mapping[int, Sequence[str]]:
        """Maps each player who could give orders to the names of their assets that have none."""

    def stakes(self, character_ids: Collection[int]) -> Collection[str]:
        """Returns the topics of the places and organisations that these characters belong to."""

    def sways_another(self, order: Order) -> bool:
        """Whether it adds to someone else's order, which may be hidden from a storyteller."""

    def waiting(self, actor: Actor, cycle: Cycle) -> Sequence[str]:
        """Lines for the queue, about whatever awaits this storyteller besides orders."""

    def storytellers_named(self, texts: Sequence[str]) -> list[set[int]]:
        """Finds in each text the storytellers' characters that it names, or names a secret of."""

    def topic(self, actor: Actor, typed: str) -> tuple[str, str]:
        """Returns the topic's key and label for anything that a storyteller names."""

    def is_an_order(self, actor: Actor, typed: str) -> bool:
        """Whether a line that also begins with another ruleset's verb is meant for this one."""

    def choices(self, order: Order) -> Sequence[str]:
        """The readings that an unread order's owner was offered."""

    def judge_form(self, actor: Actor, title: str, text: str, *, expected: bool = False) -> str:
        """Says "form", "maybe" or "no". `expected` means that the text came where orders do."""

    def submit_form(self, actor: Actor, title: str, text: str, *, adding: bool = False) -> Screen:
        """With `adding`, an asset that has an action to spare keeps its earlier order."""


def ruleset() -> Ruleset:
    """The game's windowed ruleset. A game with none still has the default one's sheets."""
    return config.parts(Ruleset)[0]

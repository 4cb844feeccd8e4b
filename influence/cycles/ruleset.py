"""What a cycle asks of a ruleset."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any, Protocol

from django.utils.module_loading import import_string

from influence import config
from influence.actor import Actor
from influence.cycles.models import Cycle, Order
from influence.cycles.results import Draft
from influence.text.screens import Block, Screen

_RULESET = "influence.rulesets.v20.ruleset.V20"


def character_topic(character_id: int | str) -> str:
    return f"character:{character_id}"


@dataclass(frozen=True)
class Plan:
    """A legal order: the ruleset's own `content`, and what the core needs to know of it."""

    content: dict[str, Any]
    text: str
    summary: str
    desk_summary: str
    basis: str
    guard: bool = False
    unread: bool = False
    standing: bool = False
    rulings: str = ""
    flags: Sequence[str] = ()
    topics: Mapping[str, str] = field(default_factory=dict)  # key: label
    mentions: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Adjudged:
    """`store_effects` replaces the cycle's effect rows, which count once it is published."""

    draft: Draft
    store_effects: Callable[[], None]


class Ruleset(Protocol):
    standing_line: str  # ends every report

    def traits(self) -> Sequence[str]:
        """The names of the ratings that it reads from a sheet."""

    def faults(self, cycle: Cycle, orders: Sequence[Order]) -> Mapping[int, str]:
        """By order id, why each illegal one is, in words fit for its owner."""

    def freeze(self, cycle: Cycle, orders: Sequence[Order]) -> tuple[str, Mapping[int, str]]:
        """A snapshot to roll in, and the faults of the orders that lapse for good."""

    def with_approval(self, cycle: Cycle, snapshot: str, order: Order) -> str:
        """The snapshot, for an order that lapsed as UNAPPROVED, once that has been given."""

    def adjudge(self, cycle: Cycle, snapshot: str, orders: Sequence[Order]) -> Adjudged:
        """Reads nothing else, so the same arguments always give the same draft."""

    def rule(
        self, cycle: Cycle, snapshot: str | None, order: Order, others: Sequence[Order], typed: str
    ) -> Plan:
        """The order after a typed ruling; with none, as its owner gave it."""

    def as_given(self, cycle: Cycle, orders: Sequence[Order]) -> Sequence[Plan]:
        """Each order without its rulings, for another cycle."""

    def briefing(self, order: Order, *, rolled: bool) -> Sequence[Block]:
        """What a storyteller would otherwise look up."""

    def renew(self, closed: Cycle, opened: Cycle, orders: Sequence[Order]) -> Sequence[Order]:
        """Carries over whatever lasts, and returns those standing `orders` that can go on."""

    def published(self, cycle: Cycle, now: datetime) -> None:
        """Its effects have just come into force."""

    def players(self, cycle: Cycle) -> Collection[int]:
        """Those who could give orders."""

    def idle(
        self, cycle: Cycle, orders: Sequence[Order], only: int | None = None
    ) -> Mapping[int, Sequence[str]]:
        """For each player who could give orders, the names of what has none."""

    def stakes(self, character_ids: Collection[int]) -> Collection[str]:
        """The topics, beyond themselves, in which these characters have an interest."""

    def storytellers_named(self, texts: Sequence[str]) -> list[set[int]]:
        """For each text, the storytellers' own characters that it names, or names a secret of."""

    def topic(self, actor: Actor, typed: str) -> tuple[str, str]:
        """The key and label of anything that a storyteller names."""

    def is_an_order(self, actor: Actor, typed: str) -> bool:
        """Whether a line that also begins with another ruleset's verb is meant for this one."""

    def is_form(self, title: str, text: str) -> bool: ...

    def submit_form(self, actor: Actor, title: str, text: str) -> Screen: ...


@cache
def ruleset() -> Ruleset:
    loaded: Ruleset = import_string(_RULESET)()
    return loaded


def traits_in_play() -> list[str]:
    """Every rating that this game's rulesets read from a sheet."""
    windowed = ruleset().traits() if config.has_windows() else ()
    return [*windowed, *(trait for game in config.ledger_rulesets() for trait in game.traits)]

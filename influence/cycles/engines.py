"""One interface over the two engines: windows, and the ledger. A game can run either, or both.

Each engine has its own switches for reports, the queue and verifying, under the same names.
`shared` makes one switch of such a pair.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime

from influence.characters.models import Character
from influence.core import clock, config, wayin
from influence.core.actor import Actor
from influence.core.dispatch import Handler, Switch
from influence.cycles.said import Said
from influence.errors import Refusal
from influence.text.screens import GAP, Screen, Text

_SHOWN_TOGETHER = frozenset({"", "sheet", "report", "news", "verify", "queue", "conflicts"})


class Engine(ABC):
    @abstractmethod
    def tick(self, now: datetime) -> None:
        """Does whatever has come due, once."""

    @abstractmethod
    def begin_again(self, since: datetime, now: datetime) -> None:
        """The clock was wrong. What began at `since` or later begins now, and lasts as long.

        What was closed, rolled or ticked meanwhile stands.
        """

    @abstractmethod
    def traits(self) -> Sequence[str]:
        """The ratings that its rulesets read from a sheet."""

    @abstractmethod
    def status(self) -> str:
        """A sentence for the doctor. Raises Refusal if staff have yet to start it."""

    @abstractmethod
    def said(self, actor: Actor, reader: Character | None) -> Iterator[Said]:
        """Yields what this storyteller may take back from a reader or the news, newest first."""

    @abstractmethod
    def claims(self, switch: str, actor: Actor, typed: str) -> bool:
        """Whether a line for a switch that both engines have is plainly meant for this one."""

    def setting_up(self) -> Screen | None:
        """What staff must still do before it takes orders. Show it only to them."""
        return None


def tick(now: datetime | None = None) -> None:
    """One engine's failure is raised only after the other has had its turn."""
    now = now or clock.now()
    with ExitStack() as each:
        each.callback(wayin.current.check_roles)
        for engine in config.parts(Engine):
            each.callback(engine.tick, now)


def setting_up() -> Screen | None:
    return next(filter(None, (engine.setting_up() for engine in config.parts(Engine))), None)


def traits() -> list[str]:
    return [trait for engine in config.parts(Engine) for trait in engine.traits()]


def shared(first: Switch, second: Switch) -> Switch:
    """A line goes to the first engine unless only the second claims it. A bare one shows both."""
    name = first.names[0]

    def handler(actor: Actor, typed: str) -> Screen:
        usual, other = config.parts(Engine)
        if other.claims(name, actor, typed) and not usual.claims(name, actor, typed):
            with second.help.explaining_usage():
                return second.handler(actor, typed)
        if name in _SHOWN_TOGETHER and (not typed or name == "sheet"):
            return _together(first.handler, second.handler, actor, typed)
        return first.handler(actor, typed)

    return replace(first, handler=handler, help=first.help.with_usage_of(second.help))


def _together(first: Handler, second: Handler, actor: Actor, typed: str) -> Screen:
    below = second(actor, typed)
    try:
        above = first(actor, typed)
    except Refusal as refusal:  # no window yet, say, which is no reason to hide the rest
        return replace(below, blocks=[Text(refusal.message), GAP, *below.blocks])
    return replace(above, blocks=[*above.blocks, GAP, *below.blocks])

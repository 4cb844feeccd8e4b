"""Running one turn whole or not at all, and whatever has come due."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction

from influence import config
from influence.actor import Actor
from influence.cycles.ledger import clocks, weeks, writing
from influence.cycles.ledger.models import Awaited, Ledger
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.ledger.store import Store
from influence.cycles.seam import Person, Turn
from influence.text.documents import SNAPSHOTS


def reading(game: Chosen, actor: Actor, *, previewing: bool = True) -> Turn[Any]:
    """A turn whose changes are never stored, and which can roll no dice."""
    store = Store(game, actor.now, actor)
    return Turn(
        store, game.numbers, actor.now, config.zone(), Person(actor.id), previewing=previewing
    )


@contextmanager
def taking(game: Chosen, actor: Actor) -> Iterator[Turn[Any]]:
    """What is overdue happens first, so that an order cannot slip in ahead of a missed tick."""
    catch_up(game, actor.now)
    with transaction.atomic(), _turn(game, locked(game, actor.now), actor.now, actor) as turn:
        yield turn


def catch_up(game: Chosen, now: datetime) -> None:
    """Each tick and timer in turn, once, as of the time when it fell due."""
    due = Awaited.objects.filter(ruleset=game.key, due__lte=now).order_by("due", "pk")
    while due.exists():
        with transaction.atomic():
            ledger = locked(game, now)
            if first := due.first():
                _handle_due(game, ledger, _first_of_its_moment(first))


def catch_all_up(now: datetime) -> None:
    for game in config.ledger_rulesets():
        catch_up(game, now)


def start(game: Chosen, now: datetime) -> None:
    """Winds any clock that is not yet running, and fixes this week's dice."""
    weeks.at(now)
    running = Awaited.objects.filter(ruleset=game.key, kind=Awaited.CLOCK)
    for clock in game.ruleset.clocks.keys() - set(running.values_list("key", flat=True)):
        due = clocks.next_tick(clock, now, config.zone())
        row = Awaited(ruleset=game.key, kind=Awaited.CLOCK, key=clock, due=due, since=now)
        Awaited.objects.bulk_create([row], ignore_conflicts=True)


def handle(turn: Turn[Any], game: Chosen, row: Awaited, answer: str) -> None:
    kind, handler = game.ruleset.events[row.kind]
    row.delete()
    turn.text = answer
    handler(turn, SNAPSHOTS.loads(row.content, kind))


def locked(game: Chosen, now: datetime, seed: str | None = None) -> Ledger:
    """Only the tour and the tests pass a seed, and only a ruleset's first turn takes it."""
    ledger, new = Ledger.objects.select_for_update().get_or_create(ruleset=game.key)
    if new:
        if seed:
            weeks.fix_ahead(now, seed)
        start(game, now)
    return ledger


@contextmanager
def _turn(
    game: Chosen, ledger: Ledger, now: datetime, actor: Actor | None = None
) -> Iterator[Turn[Any]]:
    store = Store(game, now, actor, ledger)
    turn = Turn(store, game.numbers, now, config.zone(), Person(actor.id) if actor else None)
    yield turn
    writing.store(store, turn.changes)


def _first_of_its_moment(row: Awaited) -> Awaited:
    """Timers come before the clocks that tick with them, and the day before the week and month."""
    if row.kind != Awaited.CLOCK:
        return row
    together = Awaited.objects.filter(ruleset=row.ruleset, due=row.due).order_by("pk")
    return min(
        together,
        key=lambda each: clocks.CLOCKS.index(each.key) if each.kind == Awaited.CLOCK else -1,
    )


def _handle_due(game: Chosen, ledger: Ledger, row: Awaited) -> None:
    assert row.due is not None
    with _turn(game, ledger, row.due) as turn:
        if row.kind != Awaited.CLOCK:
            handle(turn, game, row, row.default or "")
            return
        row.due = clocks.next_tick(row.key, row.due, config.zone())
        row.save(update_fields=["due"])
        for clock, tick in game.ruleset.clocks.items():
            if clock == row.key:
                tick(turn)

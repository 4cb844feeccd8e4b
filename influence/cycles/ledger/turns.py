"""Running one turn whole or not at all, and whatever has come due."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from influence import config
from influence.actor import Actor
from influence.cycles import readiness
from influence.cycles.ledger import clocks, weeks, writing
from influence.cycles.ledger.models import Awaited, Ledger
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.ledger.store import Store
from influence.cycles.seam import Person, Record, Turn
from influence.prepared import prepared
from influence.text.documents import SNAPSHOTS


def reading(game: Chosen, actor: Actor) -> Turn[Any]:
    """A turn whose changes are never stored, and which can roll no dice."""
    store = Store(game, actor.now, actor)
    return Turn(store, game.numbers, actor.now, config.zone(), Person(actor.id), previewing=True)


@contextmanager
def taking(game: Chosen, actor: Actor) -> Iterator[Turn[Any]]:
    """What is overdue happens first, so that an order cannot slip in ahead of a missed tick."""
    catch_up(game, actor.now)
    if readiness.heard_until(actor.now) < actor.now:
        for (moment,) in _first_due(game.key, actor.now):
            readiness.require(moment, actor.now)
    with transaction.atomic(), _turn(game, locked(game, actor.now), actor.now, actor) as turn:
        yield turn


def catch_up(game: Chosen, now: datetime) -> None:
    """Each tick and timer in turn, once, as of the time when it fell due."""
    now = readiness.heard_until(now)
    while _first_due(game.key, now):
        with transaction.atomic():
            ledger = locked(game, now)
            for (moment,) in _first_due(game.key, now):
                _handle_moment(game, ledger, moment)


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


def next_ticks(now: datetime) -> list[Awaited]:
    """When each clock next ticks, which is public."""
    games = config.ledger_rulesets()
    for game in games:
        start(game, now)
        catch_up(game, now)
    running = Awaited.objects.filter(kind=Awaited.CLOCK, ruleset__in=[game.key for game in games])
    return list(running.order_by("ruleset", "due"))


def event_of(game: Chosen, row: Awaited) -> Record:
    return SNAPSHOTS.loads(row.content, game.ruleset.events[row.kind][0])


def handle(turn: Turn[Any], game: Chosen, row: Awaited, answer: str) -> None:
    kind, handler = game.ruleset.events[row.kind]
    event = event_of(game, row)
    # An earlier event of the same turn may have cancelled or replaced it.
    if (kind, event.key()) not in turn.changes.pending:
        turn.cancel(event)
        turn.text = answer
        handler(turn, event)


def locked(game: Chosen, now: datetime, seed: str | None = None) -> Ledger:
    """Only the tour and the tests pass a seed, and only a ruleset's first turn takes it."""
    for ledger in _locked_ledger(game.key):
        return ledger
    ledger, new = Ledger.objects.select_for_update().get_or_create(ruleset=game.key)
    if new:
        if seed:
            weeks.fix_ahead(now, seed)
        start(game, now)
    return ledger


@prepared
def _first_due(ruleset: str, now: datetime) -> QuerySet[Awaited, tuple[Any]]:
    due = Awaited.objects.filter(ruleset=ruleset, due__lte=now)
    return due.order_by("due").values_list("due")[:1]


@prepared
def _locked_ledger(ruleset: str) -> QuerySet[Ledger]:
    return Ledger.objects.select_for_update().filter(ruleset=ruleset)


@contextmanager
def _turn(
    game: Chosen, ledger: Ledger, now: datetime, actor: Actor | None = None
) -> Iterator[Turn[Any]]:
    store = Store(game, now, actor, ledger)
    turn = Turn(store, game.numbers, now, config.zone(), Person(actor.id) if actor else None)
    yield turn
    writing.store(store, turn.changes)


def _handle_moment(game: Chosen, ledger: Ledger, moment: datetime) -> None:
    """All of its timers in one turn; or with none left, its day, then its week, then its month."""
    rows = list(Awaited.objects.filter(ruleset=game.key, due=moment).order_by("pk"))
    timers = [row for row in rows if row.kind != Awaited.CLOCK]
    with _turn(game, ledger, moment) as turn:
        for row in timers:
            handle(turn, game, row, row.default or "")
        if not timers:
            _tick(turn, game, min(rows, key=lambda row: clocks.CLOCKS.index(row.key)))


def _tick(turn: Turn[Any], game: Chosen, row: Awaited) -> None:
    row.due = clocks.next_tick(row.key, turn.now, config.zone())
    row.save(update_fields=["due"])
    for clock, tick in game.ruleset.clocks.items():
        if clock == row.key:
            tick(turn)

"""Running one turn whole or not at all, and whatever has come due."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction

from influence.characters import zones
from influence.core import config
from influence.core.actor import Actor
from influence.cycles import readiness
from influence.cycles.ledger import clocks, history, weeks, writing
from influence.cycles.ledger.history import Deed
from influence.cycles.ledger.models import Awaited, Ledger
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.ledger.store import Store
from influence.cycles.seam import Person, Record, Turn
from influence.notices.events import Event, announce
from influence.text.documents import SNAPSHOTS

_ANNOUNCED = {"week": Event.WEEK_TURNED, "month": Event.MONTH_TURNED}


def reading(game: Chosen, actor: Actor) -> Turn[Any]:
    """A turn whose changes are never stored, and which can roll no dice."""
    store = Store(game, actor.now, actor)
    turn = Turn(store, game.numbers, actor.now, config.zone(), Person(actor.id), previewing=True)
    turn.shown_zone = zones.of_the_reader
    return turn


@contextmanager
def taking(
    game: Chosen, actor: Actor, deed: Deed | None = None, *, in_a_scene: bool = False
) -> Iterator[Turn[Any]]:
    """Runs one turn of the actor's. With `deed`, it is kept so that it can be undone.

    What is overdue happens first, so that an order cannot slip in ahead of a missed tick.
    """
    catch_up(game, actor.now)
    if readiness.heard_until(actor.now) < actor.now:
        for (moment,) in _first_due(game.key, actor.now):
            readiness.require(moment, actor.now)
    with transaction.atomic():
        store = Store(game, actor.now, actor, locked(game, actor.now))
        store.in_a_scene = in_a_scene
        with _turn(store) as turn:
            yield turn
            store.past = history.keep(store, turn, deed) if deed else None


def catch_up(game: Chosen, now: datetime) -> None:
    """Runs each tick and timer that is due, once and in order, as of the time when it fell due."""
    now = readiness.heard_until(now)
    while _first_due(game.key, now):
        with transaction.atomic():
            ledger = locked(game, now)
            for (moment,) in _first_due(game.key, now):
                _handle_moment(game, ledger, moment)


def catch_all_up(now: datetime) -> None:
    for game in config.parts(Chosen):
        catch_up(game, now)


def start(game: Chosen, now: datetime) -> None:
    """Starts any clock that is not yet running, and fixes this week's dice."""
    weeks.at(now)
    running = Awaited.objects.filter(ruleset=game.key, kind=Awaited.CLOCK)
    for clock in game.ruleset.clocks.keys() - set(running.values_list("key", flat=True)):
        due = clocks.next_tick(clock, now, config.zone())
        row = Awaited(ruleset=game.key, kind=Awaited.CLOCK, key=clock, due=due, since=now)
        Awaited.objects.bulk_create([row], ignore_conflicts=True)


def next_ticks(now: datetime) -> list[Awaited]:
    """When each clock next ticks, which is public."""
    games = config.parts(Chosen)
    for game in games:
        start(game, now)
        catch_up(game, now)
    running = Awaited.objects.filter(kind=Awaited.CLOCK, ruleset__in=[game.key for game in games])
    return list(running.order_by("ruleset", "due"))


def deadlines(now: datetime) -> list[tuple[str, datetime]]:
    """When the week and the month next turn, in a game that has them. Nothing overdue is run."""
    games = [game.key for game in config.parts(Chosen)]
    ticks = Awaited.objects.filter(kind=Awaited.CLOCK, ruleset__in=games, key__in=list(_ANNOUNCED))
    return [(row.key, row.due) for row in ticks.order_by("due") if row.due and row.due > now]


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
    """Locks the ruleset's row. Only the tour and the tests pass a seed, for its first turn."""
    for ledger in _locked_ledger(game.key):
        return ledger
    ledger, new = Ledger.objects.select_for_update().get_or_create(ruleset=game.key)
    if new:
        if seed:
            weeks.fix_ahead(now, seed)
        start(game, now)
    return ledger


def _first_due(ruleset: str, now: datetime) -> list[tuple[Any]]:
    due = Awaited.objects.filter(ruleset=ruleset, due__lte=now)
    return list(due.order_by("due").values_list("due")[:1])


def _locked_ledger(ruleset: str) -> list[Ledger]:
    return list(Ledger.objects.select_for_update().filter(ruleset=ruleset))


@contextmanager
def _turn(store: Store) -> Iterator[Turn[Any]]:
    actor = Person(store.actor.id) if store.actor else None
    turn = Turn(store, store.game.numbers, store.now, config.zone(), actor)
    yield turn
    writing.store(store, turn.changes)


def _handle_moment(game: Chosen, ledger: Ledger, moment: datetime) -> None:
    """Runs a moment's timers in one turn. With none left, it runs the next of its clocks."""
    rows = list(Awaited.objects.filter(ruleset=game.key, due=moment).order_by("pk"))
    timers = [row for row in rows if row.kind != Awaited.CLOCK]
    with _turn(Store(game, moment, ledger=ledger)) as turn:
        for row in timers:
            handle(turn, game, row, row.default or "")
        if not timers:
            _tick(turn, game, min(rows, key=lambda row: clocks.CLOCKS.index(row.key)))


def _is_first_with(game: Chosen, clock: str) -> bool:
    """Several rulesets may have one clock, which the city should hear of once."""
    return game.key == next(
        each.key for each in config.parts(Chosen) if clock in each.ruleset.clocks
    )


def _tick(turn: Turn[Any], game: Chosen, row: Awaited) -> None:
    row.due = clocks.next_tick(row.key, turn.now, config.zone())
    row.save(update_fields=["due"])
    history.forget_old(turn.now)
    if row.key in _ANNOUNCED and _is_first_with(game, row.key):
        announce(_ANNOUNCED[row.key], turn.now)
    for clock, tick in game.ruleset.clocks.items():
        if clock == row.key:
            tick(turn)

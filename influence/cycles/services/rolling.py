"""Rolling a closed window into a draft.

A large one is worked out on another thread, so that the game goes on, and stored in one
transaction like any other. Until then nothing of it exists: after a crash, it is rolled afresh.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from threading import Event

from django.db import transaction
from django.db.models import F
from evennia.utils import logger

from influence import config, signals, threads
from influence.audit import services as audit
from influence.characters import notices, sheets
from influence.commits import afterwards
from influence.cycles.models import Cycle, Order, Snapshot
from influence.cycles.ruleset import ruleset
from influence.cycles.services import cycles, drafts, orders, publishing

MOST_AT_ONCE = 400  # orders, which take about a tenth of a second

_under_way = Event()


@dataclass(frozen=True)
class _Roll:
    given: Sequence[Order]
    snapshot: str
    faults: Mapping[int, str]
    rows: drafts.Rows


def is_due(cycle: Cycle, now: datetime) -> bool:
    """Of the oldest unpublished cycle."""
    is_time = bool(cycle.wanted) or (not cycle.held and now >= cycle.resolve_at)
    return cycle.state == Cycle.State.CLOSED and is_time


def is_under_way() -> bool:
    return _under_way.is_set()


def is_large(cycle: Cycle) -> bool:
    return threads.has_players() and Order.objects.filter(cycle=cycle).count() > MOST_AT_ONCE


@threads.collecting_no_garbage()
def roll(cycle: Cycle, now: datetime, *, untold: Collection[int] = ()) -> None:
    """The cycle is locked and closed, and the one before it is published."""
    _keep(cycle, _work_out(cycle), now, untold)


def roll_aside(cycle: Cycle, now: datetime) -> None:
    """Starts once this transaction has committed."""
    sheets.require_at_hand()
    afterwards(_start, cycle.number, now)


def on_schedule(cycle: Cycle, now: datetime) -> None:
    if is_large(cycle):
        roll_aside(cycle, now)
    else:
        roll(cycle, now)
        audit.record_scheduled(f"resolved {cycle}", now)


def _work_out(cycle: Cycle) -> _Roll:
    given = list(orders.for_the_rules(orders.submitted(cycle)))
    snapshot, faults = ruleset().freeze(cycle, given)
    counting = [order for order in given if not order.lapsed and order.pk not in faults]
    return _Roll(given, snapshot, faults, drafts.work_out(cycle, snapshot, counting))


def _keep(cycle: Cycle, rolled: _Roll, now: datetime, untold: Collection[int] = ()) -> None:
    drafts.lapse([order for order in rolled.given if not order.lapsed], rolled.faults, now)
    Snapshot.objects.create(cycle=cycle, content=rolled.snapshot)
    drafts.store(cycle, rolled.rows)
    # The roll knows every name, so it may raise checks that no one saw before it.
    read_early = Order.objects.filter(cycle=cycle, seen=True)
    read_early.exclude(result__flags=F("flags")).update(seen=False)
    Order.objects.filter(cycle=cycle).exclude(claimed_at=None).update(
        claimed_by=None, claimed_at=None
    )
    cycle.state, cycle.resolved_at = Cycle.State.DRAFT, now
    wait = config.house_rules().publish_after_days
    cycle.publish_at = None if wait == "never" else now + timedelta(days=wait)
    cycle.save()
    signals.announce(signals.resolved, cycle=cycle)
    text = f"Cycle {cycle.number} is rolled into a draft. +cycle/queue lists what needs you."
    notices.tell_storytellers(text, now, but=untold)


def _start(number: int, now: datetime) -> None:
    if not is_under_way():
        _under_way.set()
        threads.start_job(partial(_job, number, now))


def _job(number: int, now: datetime) -> None:
    try:
        _roll_until_current(number, now)
        threads.in_the_game(partial(publishing.if_wanted, now))
    except Exception:
        logger.log_trace(f"Influence could not roll cycle {number}.")
        threads.in_the_game(partial(_give_up, number, now))
    finally:
        _under_way.clear()


@threads.collecting_no_garbage()
def _roll_until_current(number: int, now: datetime) -> None:
    done = False
    while not done:
        rolled = _work_out(cycles.numbered(number))
        done = threads.in_the_game(partial(_keep_if_current, number, rolled, now))


@transaction.atomic
def _keep_if_current(number: int, rolled: _Roll, now: datetime) -> bool:
    """False if a ruling or a late order has come meanwhile, so that it must be worked out again."""
    cycle = cycles.numbered(number, lock=True)
    if not is_due(cycle, now):
        return True
    as_rolled = [(order.pk, order.lapsed, order.ruled) for order in rolled.given]
    if as_rolled != list(orders.submitted(cycle).values_list("pk", "lapsed", "ruled")):
        return False
    _keep(cycle, rolled, now)
    audit.record_scheduled(f"resolved {cycle}", now)
    return True


@transaction.atomic
def _give_up(number: int, now: datetime) -> None:
    """Staff who asked are waiting to hear. The scheduler's own attempts just go on."""
    if (
        Cycle.objects.filter(pk=number, state=Cycle.State.CLOSED)
        .exclude(wanted="")
        .update(wanted="")
    ):
        notices.tell_storytellers(
            f"Cycle {number} could not be rolled, and its orders are as they were. The fault is in "
            "the game's log. Staff can try again with +cycle/resolve.",
            now,
        )

"""A large cycle is worked out on another thread, so that the game goes on.

Nothing is stored until the roll is finished. After a crash it is rolled again, on the same dice.
"""

from datetime import datetime
from functools import partial
from threading import Event

from django.db import transaction

from influence.audit import services as audit
from influence.characters import sheets
from influence.core import threads
from influence.core.commits import afterwards
from influence.cycles import failures
from influence.cycles.windows.models import Cycle, Order
from influence.cycles.windows.services import cycles, publishing, rolling

MOST_AT_ONCE = 400  # orders, which take about a tenth of a second

_under_way = Event()


def is_needed(cycle: Cycle) -> bool:
    return threads.has_players() and Order.objects.filter(cycle=cycle).count() > MOST_AT_ONCE


def is_busy() -> bool:
    return _under_way.is_set()


def roll(cycle: Cycle, now: datetime) -> None:
    """Starts once this transaction has committed."""
    sheets.require_at_hand()
    afterwards(_start, cycle.number, now)


def _start(number: int, now: datetime) -> None:
    if not is_busy():
        _under_way.set()
        try:
            threads.start_job(partial(_job, number, now))
        except RuntimeError:
            _under_way.clear()
            raise


def _job(number: int, now: datetime) -> None:
    try:
        _roll_until_current(number, now)
        threads.in_the_game(partial(publishing.if_wanted, now))
    except Exception as error:
        failures.report(error, now)
    finally:
        _under_way.clear()


def _roll_until_current(number: int, now: datetime) -> None:
    done = False
    while not done:
        cycle = cycles.numbered(number)
        rolled = rolling.work_out(cycle)
        done = threads.in_the_game(partial(_keep_if_current, cycle, rolled, now))


@transaction.atomic
def _keep_if_current(read: Cycle, rolled: rolling.Roll, now: datetime) -> bool:
    """Stores the roll, or returns False if the cycle has been revised since it was `read`."""
    cycle = cycles.numbered(read.number, lock=True)
    if not rolling.is_due(cycle, now):
        return True
    if cycle.revision != read.revision:
        return False
    rolling.keep(cycle, rolled, now)
    audit.record_scheduled(f"resolved {cycle}", now)
    return True

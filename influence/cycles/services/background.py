"""A large cycle is worked out on another thread, so that the game goes on.

Until it is kept nothing of it exists, so after a crash it is rolled afresh, on the same dice.
"""

from datetime import datetime
from functools import partial
from threading import Event

from django.db import transaction

from influence import threads
from influence.actor import Role
from influence.audit import services as audit
from influence.audit.models import AuditEntry
from influence.characters import sheets
from influence.commits import afterwards
from influence.cycles.models import Cycle, Order
from influence.cycles.services import cycles, mishaps, publishing, rolling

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
        mishaps.report(error, now)
    finally:
        _under_way.clear()


@threads.collecting_no_garbage()
def _roll_until_current(number: int, now: datetime) -> None:
    done = False
    while not done:
        logged = AuditEntry.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
        rolled = rolling.work_out(cycles.numbered(number))
        done = threads.in_the_game(partial(_keep_if_current, number, rolled, logged, now))


@transaction.atomic
def _keep_if_current(number: int, rolled: rolling.Roll, logged: int, now: datetime) -> bool:
    """False if a storyteller has changed anything meanwhile, as only they can after the close."""
    cycle = cycles.numbered(number, lock=True)
    if not rolling.is_due(cycle, now):
        return True
    since = AuditEntry.objects.filter(pk__gt=logged, author__last_role__gte=Role.STORYTELLER)
    if since.filter(kind__in=("ruling", "approval", "change")).exists():
        return False
    rolling.keep(cycle, rolled, now)
    audit.record_scheduled(f"resolved {cycle}", now)
    return True

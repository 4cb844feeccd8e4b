"""A large cycle is rolled or replayed on another thread, so that the game goes on.

Nothing is stored until the roll is finished. After a crash it is rolled again, on the same dice.
"""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from threading import Event

from django.db import transaction

from influence.audit import services as audit
from influence.characters import sheets
from influence.core import threads
from influence.core.actor import Actor, Role
from influence.core.commits import afterwards
from influence.cycles import failures
from influence.cycles.windows.models import Cycle, Order
from influence.cycles.windows.services import cycles, drafts, publishing, rolling
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind

MOST_AT_ONCE = 400  # orders, which take about a tenth of a second

_under_way = Event()


def is_needed(cycle: Cycle) -> bool:
    return threads.has_players() and Order.objects.filter(cycle=cycle).count() > MOST_AT_ONCE


def is_busy() -> bool:
    return _under_way.is_set()


def roll(cycle: Cycle, now: datetime) -> None:
    """Starts once this transaction has committed."""
    sheets.require_at_hand()
    afterwards(_start, partial(_roll, cycle.number, now), now)


def replay(actor: Actor, cycle: Cycle) -> None:
    """The actor is sent what it finds."""
    if is_busy():
        raise Refusal("A cycle is being rolled or replayed. Try again in a moment.")
    _start(partial(_replay, actor, cycle.number), actor.now)


def _start(work: Callable[[], None], now: datetime) -> None:
    if not is_busy():
        _under_way.set()
        try:
            threads.start_job(partial(_job, work, now))
        except RuntimeError:
            _under_way.clear()
            raise


def _job(work: Callable[[], None], now: datetime) -> None:
    try:
        work()
    except Exception as error:
        failures.report(error, now)
    finally:
        _under_way.clear()


def _replay(actor: Actor, number: int) -> None:
    checks = drafts.replay(actor, number).checks
    if not all(checks.values()):
        # A ruling may have landed between two reads, so look again while nothing can change.
        checks = threads.in_the_game(partial(drafts.replay, actor, number)).checks
    found = " ".join(f"{what}: {'yes' if ok else 'NO'}." for what, ok in checks.items())
    letter = (actor.id, f"Replayed cycle {number}. {found}")
    threads.in_the_game(
        partial(notices.send, NoticeKind.DESK, [letter], actor.now, Role.STORYTELLER)
    )


def _roll(number: int, now: datetime) -> None:
    done = False
    while not done:
        cycle = cycles.numbered(number)
        rolled = rolling.work_out(cycle)
        done = threads.in_the_game(partial(_keep_if_current, cycle, rolled, now))
    threads.in_the_game(partial(publishing.if_wanted, now))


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

"""Finding the cycle that a command means."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import QuerySet

from influence import config
from influence.cycles.models import Cycle
from influence.errors import Refusal
from influence.prepared import prepared
from influence.text import times

UNPUBLISHED = (Cycle.State.OPEN, Cycle.State.CLOSED, Cycle.State.DRAFT)
NO_WINDOW = (
    "No window is open yet. Staff open the first with +cycle/open. Until then, players can choose "
    "their +influence/areas and write their +assets."
)


def unpublished(*, lock: bool = False) -> list[Cycle]:
    """Oldest first, so the open one is last."""
    # On PostgreSQL, a query that waited for the lock misses a window that opened meanwhile.
    while True:
        found = _in_state(UNPUBLISHED, lock)
        ends_open = bool(found) and found[-1].state == Cycle.State.OPEN
        if not lock or ends_open or not _in_state([Cycle.State.OPEN], False):
            return found


def open_or_none(*, lock: bool = False) -> Cycle | None:
    cycles = unpublished(lock=lock)
    return cycles[-1] if cycles else None


def the_open_one(*, lock: bool = False) -> Cycle:
    cycle = open_or_none(lock=lock)
    if cycle is None:
        raise Refusal(NO_WINDOW)
    return cycle


def accepting(now: datetime) -> Cycle:
    """The open cycle, locked, for a change made at this time."""
    cycle = the_open_one(lock=True)
    if now >= cycle.deadline:
        raise Refusal(
            f"That is too late: the window for {cycle} closed at {moment(cycle.deadline)}. Your "
            "orders stand as they were. The next window opens in a moment; try again then."
        )
    return cycle


def oldest_unpublished(*, lock: bool = False) -> Cycle:
    cycles = unpublished(lock=lock)
    if not cycles:
        raise Refusal(NO_WINDOW)
    return cycles[0]


def latest_published() -> Cycle | None:
    return next(iter(_latest_published()), None)


def numbered(number: int, *, lock: bool = False) -> Cycle:
    cycle = (Cycle.objects.select_for_update() if lock else Cycle.objects).filter(pk=number).first()
    if cycle is None:
        raise Refusal(f"There is no cycle {number}. +cycle shows the calendar.")
    return cycle


def moment(when: datetime) -> str:
    return times.moment(when, config.zone())


def deadline_told(cycle: Cycle, now: datetime) -> str:
    left = f"{times.span(cycle.deadline - now)} left" if now < cycle.deadline else "passed"
    return f"{moment(cycle.deadline)} ({left})"


@prepared
def _in_state(states: Collection[str], lock: bool) -> QuerySet[Cycle]:
    cycles = Cycle.objects.filter(state__in=states).order_by("number")
    return cycles.select_for_update() if lock else cycles


@prepared
def _latest_published() -> QuerySet[Cycle]:
    return Cycle.objects.filter(state=Cycle.State.PUBLISHED).order_by("-number")[:1]

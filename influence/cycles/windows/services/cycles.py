"""Finding the cycle that a command means."""

from collections.abc import Collection
from datetime import datetime, tzinfo

from django.db.models import F

from influence.characters import zones
from influence.cycles.windows.models import Cycle
from influence.errors import Refusal
from influence.text import times
from influence.text.marks import mention

UNPUBLISHED = (Cycle.State.OPEN, Cycle.State.CLOSED, Cycle.State.DRAFT)
NO_WINDOW = (
    f"No window is open yet. Staff open the first with {mention('+cycle/open')}. Until then, "
    f"players can choose their {mention('+influence/areas')} and write their {mention('+assets')}."
)


def unpublished(*, lock: bool = False) -> list[Cycle]:
    """Returns the unpublished cycles, oldest first. The open one is last."""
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
    """Locks and returns the open cycle, or refuses if its deadline has passed."""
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
    return Cycle.objects.filter(state=Cycle.State.PUBLISHED).order_by("-number").first()


def numbered(number: int, *, lock: bool = False) -> Cycle:
    cycle = (Cycle.objects.select_for_update() if lock else Cycle.objects).filter(pk=number).first()
    if cycle is None:
        raise Refusal(f"There is no cycle {number}. {mention('+cycle')} shows the calendar.")
    return cycle


def revise() -> None:
    """Notes a change that could alter a roll, so that one being worked out starts again."""
    Cycle.objects.filter(state=Cycle.State.CLOSED).update(revision=F("revision") + 1)


def moment(when: datetime, zone: tzinfo | None = None) -> str:
    """In the reader's own zone. Pass `zone` for text that is stored, or sent to someone else."""
    return times.moment(when, zone or zones.of_the_reader())


def deadline_told(cycle: Cycle, now: datetime, zone: tzinfo | None = None) -> str:
    left = f"{times.span(cycle.deadline - now)} left" if now < cycle.deadline else "passed"
    return f"{moment(cycle.deadline, zone)} ({left})"


def _in_state(states: Collection[str], lock: bool) -> list[Cycle]:
    cycles = Cycle.objects.filter(state__in=states).order_by("number")
    return list(cycles.select_for_update() if lock else cycles)

"""The housekeeping that a running game does around each tick of the scheduler."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from importlib import import_module

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal

from influence.audit import services as audit
from influence.core import clock, config
from influence.cycles.engines import Engine
from influence.health import record
from influence.health.models import Health
from influence.notices import services as notices
from influence.notices.events import Event, announce
from influence.notices.models import NoticeKind
from influence.text import times
from influence.text.marks import mention

HEARTBEAT = timedelta(minutes=1)
# After a smaller step back the game just waits, so that no day's tick happens twice.
LARGE_STEP = timedelta(days=7)

ticked = Signal()  # sent after each tick, even one that failed


@contextmanager
def around_a_tick() -> Iterator[None]:
    record.store_backup_outcomes()
    health, now = record.read(), clock.now()
    if not health.backup_fault_told:
        _tell_of_backup(health, now)
    if ahead := clock.new_doubt():
        _tell_staff(
            Event.CLOCK_MOVED,
            f"This machine's clock has leapt to {_day(ahead)}. The game keeps its own time for "
            "a day, in case that is a mistake. If it is right, restart or reload the game.",
            now,
        )
    if _is_stale(health.seen, now):
        _note_the_time(health, now)
    try:
        yield
    finally:
        ticked.send_robust(None)
    if _is_stale(health.ticked, now):
        record.write(ticked=now)


def _is_stale(written: datetime | None, now: datetime) -> bool:
    return written is None or abs(now - written) >= HEARTBEAT


@transaction.atomic
def _note_the_time(health: Health, now: datetime) -> None:
    before = health.seen or now
    if before - now > LARGE_STEP:
        _begin_again(now, before, now)
        record.write(set_back_from=before, set_back_to=now)
    elif health.set_back_from and health.set_back_to and now >= health.set_back_from:
        # If the clock leapt back to where it had been, then setting it back was the mistake.
        if now - before > LARGE_STEP:
            _begin_again(health.set_back_to, before, now)
        record.write(set_back_from=None, set_back_to=None)
    if before.date() != now.date():
        # Django leaves this to a cron job, which few games have.
        import_module(settings.SESSION_ENGINE).SessionStore.clear_expired()
    record.write(seen=now)


def _begin_again(since: datetime, before: datetime, now: datetime) -> None:
    for engine in config.parts(Engine):
        engine.begin_again(since, now)
    audit.record_scheduled("followed a change of the clock", now)
    _tell_staff(
        Event.CLOCK_MOVED,
        f"This machine's clock has moved from {_day(before)} to {_day(now)}. Whatever began "
        f"while it was wrong now runs from today. Check the dates in {mention('+cycle')}.",
        now,
    )


@transaction.atomic
def _tell_of_backup(health: Health, now: datetime) -> None:
    _tell_staff(Event.BACKUP_FAILED, f"The latest backup failed. {health.backup_fault}", now)
    record.write(backup_fault_told=True)


@transaction.atomic
def _tell_staff(event: Event, text: str, now: datetime) -> None:
    notices.tell_staff(NoticeKind.FAILURE, text, now)
    announce(event, now)


def _day(moment: datetime) -> str:
    return times.local_day(moment, config.zone())

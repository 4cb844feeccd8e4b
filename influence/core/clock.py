"""The time. The INFLUENCE_CLOCK setting can name a function to ask instead."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.utils.module_loading import import_string

_LEAP_SECONDS = timedelta(days=30).total_seconds()
_DOUBT_SECONDS = timedelta(days=1).total_seconds()


class SystemClock:
    """The machine's clock, except for a day after it leaps far ahead.

    A leap would close windows and run ticks, which cannot be undone when it is corrected.
    """

    def __init__(self, wall: Callable[[], float], steady: Callable[[], float]) -> None:
        self._wall, self._steady = wall, steady
        # How far the wall clock is ahead of the steady one: as last believed, and at most.
        self._offset = self._highest_offset = wall() - steady()
        self._doubted_since: float | None = None
        self.news: datetime | None = None

    def now(self) -> datetime:
        wall, steady = self._wall(), self._steady()
        if wall - steady > self._highest_offset + _LEAP_SECONDS:
            if self._doubted_since is None:
                self._doubted_since, self.news = steady, datetime.fromtimestamp(wall, UTC)
            if steady - self._doubted_since < _DOUBT_SECONDS:
                return datetime.fromtimestamp(steady + self._offset, UTC)
        self._offset, self._doubted_since = wall - steady, None
        self._highest_offset = max(self._highest_offset, self._offset)
        return datetime.fromtimestamp(wall, UTC)


_system = SystemClock(time.time, time.monotonic)


def now() -> datetime:
    if path := getattr(settings, "INFLUENCE_CLOCK", None):
        injected: datetime = import_string(path)()
        return injected
    return _system.now()


def new_doubt() -> datetime | None:
    """What the machine's clock has leapt to. Each leap is reported once."""
    news, _system.news = _system.news, None
    return news

"""What `outside/` follows. These are sent inside the transaction, so its rows commit with it."""

from datetime import datetime
from enum import StrEnum

from django.dispatch import Signal


class Event(StrEnum):
    """Something that a whole audience may know, including when it happened."""

    OPENED = "opened"
    DEADLINE_MOVED = "deadline moved"
    DEADLINE_NEAR = "deadline near"
    PUBLISHED = "published"
    NEWS = "news"  # published with its cycle
    LATE_NEWS = "late news"
    LEDGER_NEWS = "ledger news"
    WEEK_TURNED = "week turned"
    MONTH_TURNED = "month turned"

    DRAFTED = "drafted"
    PUBLISHING_SOON = "publishing soon"
    SUMMARY = "summary"
    STEP_FAILED = "step failed"
    BACKUP_FAILED = "backup failed"
    CLOCK_MOVED = "clock moved"
    CHANNEL_FAILED = "channel failed"


FOR_STAFF = frozenset(
    {
        Event.DRAFTED,
        Event.PUBLISHING_SOON,
        Event.SUMMARY,
        Event.STEP_FAILED,
        Event.BACKUP_FAILED,
        Event.CLOCK_MOVED,
        Event.CHANNEL_FAILED,
    }
)

made = Signal()  # has `notices`
announced = Signal()  # the sender is an Event; has `about` and `now`


def announce(event: Event, now: datetime, about: int = 0) -> None:
    """`about` is a cycle's number, or the id of a piece of news.

    Whether and when this is called must not depend on any secret.
    """
    announced.send(event, about=about, now=now)

"""Telling storytellers when a step that no one is watching has failed."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django import db
from django.db import transaction
from evennia.utils import logger

from influence.core import threads
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.events import Event, announce
from influence.notices.models import NoticeKind
from influence.text.marks import mention

_QUIET_FOR = timedelta(hours=6)
_NEWS = (
    "Something that was due, such as rolling or publishing, has failed and changed nothing. It "
    f"will be tried again. The fault is in the game's log, and {mention('+cycle')} shows how "
    "things stand."
)

_last_told: list[datetime] = []
# The scheduler tries every few seconds, and a log of each failure could itself fill the disk.
_last_logged: list[tuple[str, datetime]] = []


def report(error: Exception, now: datetime) -> None:
    """Logs an error and tells storytellers. Call it in the `except` block, on any thread."""
    if not any(said == repr(error) and _is_recent(at, now) for said, at in _last_logged):
        logger.log_trace("Influence: the scheduler failed, and will try again.")
        _last_logged[:] = [(repr(error), now)]
    if any(_is_recent(at, now) for at in _last_told):
        return
    # A refusal, such as of faulty house rules, is in words meant to be read.
    news = f"The scheduler is stopped. {error}" if isinstance(error, Refusal) else _NEWS
    # The database may be what failed.
    with suppress(db.Error):
        threads.in_the_game(partial(_tell, news, now))
        _last_told[:] = [now]


@transaction.atomic
def _tell(news: str, now: datetime) -> None:
    notices.tell_storytellers(NoticeKind.FAILURE, news, now)
    announce(Event.STEP_FAILED, now)


def _is_recent(moment: datetime, now: datetime) -> bool:
    return timedelta(0) <= now - moment < _QUIET_FOR

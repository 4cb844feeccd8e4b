"""Telling storytellers when a step that no one is watching has failed."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db import DatabaseError
from evennia.utils import logger

from influence import threads
from influence.characters import notices
from influence.errors import Refusal

_QUIET_FOR = timedelta(hours=6)
_NEWS = (
    "Something that was due, such as rolling or publishing, has failed and changed nothing. It "
    "will be tried again. The fault is in the game's log, and +cycle shows how things stand."
)

_last_told: list[datetime] = []


def report(error: Exception, now: datetime) -> None:
    """Call it, on any thread, while handling the error."""
    is_news = not _last_told or now - _last_told[0] >= _QUIET_FOR
    if is_news or not isinstance(error, Refusal):
        logger.log_trace("Influence: the scheduler failed, and will try again.")
    if not is_news:
        return
    # A refusal, such as of faulty house rules, is in words meant to be read.
    news = f"The scheduler is stopped. {error}" if isinstance(error, Refusal) else _NEWS
    # The database may be what failed.
    with suppress(DatabaseError):
        threads.in_the_game(partial(notices.tell_storytellers, news, now))
        _last_told[:] = [now]

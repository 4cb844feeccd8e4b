"""Whether every line typed before a moment has reached us.

A way in that can hand lines over late adds a function to `sources`. Given the time, it returns
the moment up to which it has handed over everything.
"""

from collections.abc import Callable
from datetime import datetime

from influence.errors import Refusal

sources: list[Callable[[datetime], datetime]] = []


def heard_until(now: datetime) -> datetime:
    return min([now, *(source(now) for source in sources)])


def require(deadline: datetime, now: datetime) -> None:
    if heard_until(now) < deadline:
        raise Refusal(
            "Commands that players have typed may still be on their way, so nothing changed. Try "
            "again once the link to the game is up and has caught up."
        )

"""Whether every line typed before a moment has reached us."""

from datetime import datetime

from influence.core import wayin
from influence.errors import Refusal


def heard_until(now: datetime) -> datetime:
    return min(now, wayin.current.heard_until(now))


def require(deadline: datetime, now: datetime) -> None:
    if heard_until(now) < deadline:
        raise Refusal(
            "Commands that players have typed may still be on their way, so nothing changed. Try "
            "again once the link to the game is up and has caught up."
        )

"""A window's dates, as the pages show them."""

from dataclasses import dataclass
from datetime import datetime

from influence.cycles.windows.models import Cycle
from influence.text import times


@dataclass(frozen=True)
class Countdown:
    number: int
    left: str  # blank once the deadline has passed
    deadline: datetime
    first_day: str
    last_day: str
    percent_gone: int
    dice_hash: str

    @classmethod
    def of(cls, cycle: Cycle, now: datetime) -> "Countdown":
        is_open = now < cycle.deadline
        gone = (now - cycle.opens_at) / (cycle.deadline - cycle.opens_at) if is_open else 1
        first, last = map(times.day, cycle.window)
        left = times.span(cycle.deadline - now) if is_open else ""
        percent = max(1, round(100 * gone))
        return cls(cycle.number, left, cycle.deadline, first, last, percent, cycle.commitment)

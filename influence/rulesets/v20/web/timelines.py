"""Laying out the assets that are out of action along one scale of days."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from influence.core import config
from influence.rulesets.v20.services.outages import Outage
from influence.text import times


class Bar(NamedTuple):
    """Its place is in hundredths of the scale."""

    outage: Outage
    start: float
    length: float
    last_day: str
    left: str


@dataclass(frozen=True)
class Timeline:
    bars: Sequence[Bar]
    today: float
    marks: Sequence[str]  # the days at its start, middle and end


def draw(outages: Sequence[Outage], now: datetime) -> Timeline | None:
    if not outages:
        return None
    zone = config.zone()
    first, last = min(now, *(each.starts for each in outages)), max(e.ends for e in outages)

    def place(when: datetime) -> float:
        return round(100 * (when - first) / (last - first), 1)

    bars = [
        Bar(
            each,
            place(each.starts),
            round(place(each.ends) - place(each.starts), 1),
            times.day(times.last_day(each.ends, zone)),
            times.span(each.ends - now).partition(",")[0],
        )
        for each in outages
    ]
    days = [times.local_day(when, zone) for when in (first, first + (last - first) / 2)]
    return Timeline(bars, place(now), [*days, times.day(times.last_day(last, zone))])

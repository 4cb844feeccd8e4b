"""Showing and reading dates in the game's time zone."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import partial

from influence.errors import Refusal
from influence.text.names import plain_punctuation, quoted
from influence.text.words import counted

_INSTANT = timedelta(microseconds=1)
_RANGE_WORD = re.compile(r" -+ ?|-+ |--|->|\.\.+|~| (?:to|through|thru|until|till) ", re.IGNORECASE)
_IN_FIGURES = re.compile(
    "|".join(rf"[0-9]{{1,4}}{mark}[0-9]{{1,2}}{mark}[0-9]{{1,4}}" for mark in ("/", "-", r"\."))
)
_MONTH_FIRST = re.compile(r"[a-z]{3,9}\.? ", re.IGNORECASE)
_DAY_ALONE = re.compile(r"[0-9]{1,2}(?:st|nd|rd|th)?(?:,? [0-9]{4})?$")
_YEAR_FIRST = re.compile(r"[0-9]{4}[-/.][0-9]{1,2}[-/.]")


def end_of(last: date, zone: tzinfo) -> datetime:
    """The first instant that is no longer that day."""
    return datetime.combine(last + timedelta(days=1), time(), zone).astimezone(UTC)


def days_later(start: datetime, days: float, zone: tzinfo) -> datetime:
    """The same time on the clock, whether or not the clocks change in between."""
    return (start.astimezone(zone) + timedelta(days=days)).astimezone(UTC)


def last_day(deadline: datetime, zone: tzinfo) -> date:
    return (deadline - _INSTANT).astimezone(zone).date()


def day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def local_day(when: datetime, zone: tzinfo) -> str:
    return day(when.astimezone(zone))


def moment(when: datetime, zone: tzinfo) -> str:
    """Midnight is told as the end of the day before, so no one reads it a day late."""
    local = when.astimezone(zone)
    if local.time() == time():
        eve = (when - _INSTANT).astimezone(zone)
        return f"the end of {eve:%a} {day(eve)} {eve:%Z}"
    return f"{local:%H:%M %Z} on {local:%a} {day(local)}"


def span(length: timedelta) -> str:
    """The two largest units, rounded down."""
    minutes = int(length.total_seconds() // 60)
    if minutes < 1:
        return "under a minute"
    days, hours = divmod(minutes // 60, 24)
    units = [(days, "day"), (hours, "hour"), (minutes % 60, "minute")][0 if days else 1 :][:2]
    return ", ".join(counted(number, unit) for number, unit in units if number)


def read_day(text: str, today: date) -> date:
    """A day from today on. Numbers are month first; a missing year means the next such day."""
    from dateutil import parser  # slow to import, and few commands need it

    starts = (datetime.combine(date(today.year + n, today.month, 1), time()) for n in (0, 1))
    try:
        found, next_year = (
            parser.parse(text[:60], default=start, ignoretz=True).date() for start in starts
        )
    except (ValueError, ArithmeticError):
        raise Refusal(
            f"{quoted(text)} is not a date. Write it like {today} or {day(today)}."
        ) from None
    return found if found >= today else next_year


def readings_of_range(text: str, near: date) -> list[tuple[date, date]]:
    """Every way to read "3/1 - 3/21" and the like: month first, and day first."""
    from dateutil import parser

    text = plain_punctuation(text[:100])
    sides = _IN_FIGURES.findall(text)
    if len(sides) != 2:
        sides = _RANGE_WORD.split(text, maxsplit=1)
    if len(sides) == 1 and text.count("-") == 1:
        sides = text.split("-")
    if len(sides) == 2 and (month := _MONTH_FIRST.match(sides[0])) and _DAY_ALONE.match(sides[1]):
        sides[1] = month[0] + sides[1]  # "March 1-21"
    readings = []
    for dayfirst in (False, True) if not _YEAR_FIRST.search(text) else (False,):
        read = partial(parser.parse, dayfirst=dayfirst, fuzzy=True, ignoretz=True)
        with suppress(ValueError, ArithmeticError):
            last = read(sides[-1], default=datetime.combine(near, time()))
            readings.append((read(sides[0], default=last).date(), last.date()))
    return readings

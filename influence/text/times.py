"""Showing and reading dates in the game's time zone."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import partial

from influence.errors import Refusal
from influence.text.names import plain_punctuation, quoted
from influence.text.words import NUMBERS, counted

_INSTANT = timedelta(microseconds=1)
_RANGE_WORD = re.compile(r" -+ ?|-+ |--|->|\.\.+|~| (?:to|through|thru|until|till) ", re.IGNORECASE)
_IN_FIGURES = re.compile(
    "|".join(rf"[0-9]{{1,4}}{mark}[0-9]{{1,2}}{mark}[0-9]{{1,4}}" for mark in ("/", "-", r"\."))
)
_MONTH_FIRST = re.compile(r"[a-z]{3,9}\.? ", re.IGNORECASE)
_DAY_ALONE = re.compile(r"[0-9]{1,2}(?:st|nd|rd|th)?(?:,? [0-9]{4})?$")
_YEAR_FIRST = re.compile(r"[0-9]{4}")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_FROM_TODAY = re.compile(
    r"(?:(?:on|by|in|until|this|the|coming) )*(?:today|tonight|(tomorrow)"
    rf"|(next )?({'|'.join(_WEEKDAYS)})(?:s|r|rs|[a-z]*day)?"
    rf"|\+?([0-9]{{1,3}}|an?|next|{'|'.join(NUMBERS)}) ?(d|day|w|week|month)s?"
    r"|\+([0-9]{1,3}))\.?(?: night| evening)?"
)
_TIME_OF_DAY = re.compile(
    r"(?:\bat |@ ?)?\b(noon|midnight"
    r"|[0-9]{1,2}(?:[:.][0-9]{2})? ?[ap]\.?m\b\.?|[0-9]{1,2}:[0-9]{2}),?",
    re.IGNORECASE,
)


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


def final_day(end: datetime, zone: tzinfo) -> str:
    """For something that lasts weeks, whose minute and zone no one needs."""
    return day(last_day(end, zone))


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


def readings(text: str, near: datetime, *, fuzzy: bool = False) -> list[datetime]:
    """Every way to read a date: month first, then day first. `near` fills in what it leaves out."""
    from dateutil import parser  # slow to import, and few commands need it

    text = plain_punctuation(text[:60]).strip().removeprefix("the ")
    read = partial(parser.parse, default=near, ignoretz=not near.tzinfo, fuzzy=fuzzy)
    found = []
    for dayfirst in (False,) if _YEAR_FIRST.match(text) else (False, True):
        with suppress(ValueError, ArithmeticError):
            found.append(read(text, dayfirst=dayfirst))
    return found


def read_day(text: str, today: date) -> date:
    """With no month or year, it is the next such day. One like 5/2 is refused as unclear.

    A day of the last two months stays in the past, for the caller to refuse: it is more likely
    a slip than meant for next year.
    """
    if (ahead := _days_ahead(text, today)) is not None:
        return today + timedelta(days=ahead)
    # Each start has its own day of the month, so that a text which names no day shows.
    year, month = divmod(today.year * 12 + today.month, 12)
    starts = (today.year, today.month, 1), (year, month + 1, 2), (today.year + 1, today.month, 3)
    nears = [datetime(*start, tzinfo=UTC) for start in starts]
    ways = [readings(text, near) for near in nears]
    if len(set(ways[0])) > 1:
        either = " or ".join(f"{each.day} {each:%b}" for each in ways[0])
        raise Refusal(
            f"{quoted(text)} could be {either}. Write the month's name.", code="ambiguous"
        )
    found = [each.date() for way in ways for each in way[:1]]
    if len({each.day for each in found}) != 1:
        raise Refusal(f"{quoted(text)} is not a date. Write it like {day(today)}, or Friday.")
    lately = today if len({each.month for each in found}) > 1 else today - timedelta(days=60)
    return next((each for each in found if each >= lately), found[0])


def read_deadline(text: str, today: date, zone: tzinfo) -> datetime:
    """A day, as for `read_day`, and perhaps a time. With none, or midnight, it is the day's end."""
    said = _TIME_OF_DAY.search(text[:60])
    if said is None:
        return end_of(read_day(text, today), zone)
    last = read_day((text[: said.start()] + text[said.end() :]).strip(" ,") or "today", today)
    clock = {"noon": "12:00", "midnight": "0:00"}.get(said[1].lower(), said[1])
    found = readings(re.sub(r"\.(?=[0-9])", ":", clock), datetime.combine(last, time(), zone))
    if not found:
        raise Refusal(f"{quoted(said[1])} is not a time. Write it like 8pm, or 20:30.")
    return end_of(last, zone) if found[0].time() == time() else found[0].astimezone(UTC)


def as_typed(deadline: datetime, zone: tzinfo) -> str:
    """What `read_deadline` reads back as this moment."""
    local = deadline.astimezone(zone)
    return f"{last_day(deadline, zone)}" + ("" if local.time() == time() else f" {local:%H:%M}")


def _days_ahead(text: str, today: date) -> int | None:
    """For "tomorrow", "in 2 weeks" or "Friday". "Next Friday" is the first one after today."""
    said = _FROM_TODAY.fullmatch(" ".join(text[:60].lower().split()))
    if said is None:
        return None
    tomorrow, after_today, weekday, number, unit, days = said.groups()
    if weekday:
        return (_WEEKDAYS.index(weekday) - today.weekday()) % 7 or 7 * bool(after_today)
    if unit:
        from dateutil.relativedelta import relativedelta

        spelt = NUMBERS.index(number) if number in NUMBERS else 1
        count = int(number) if number.isdecimal() else spelt
        if unit == "month":
            return (today + relativedelta(months=count) - today).days
        return count * (7 if unit[0] == "w" else 1)
    return int(days or bool(tomorrow))


def readings_of_range(text: str, near: date) -> list[tuple[date, date]]:
    """Every way to read "3/1 - 3/21" and the like: month first, and day first."""
    text = plain_punctuation(text[:100])
    sides = _IN_FIGURES.findall(text)
    if len(sides) != 2:
        sides = _RANGE_WORD.split(text, maxsplit=1)
    if len(sides) == 1 and text.count("-") == 1:
        sides = text.split("-")
    if len(sides) == 2 and (month := _MONTH_FIRST.match(sides[0])) and _DAY_ALONE.match(sides[1]):
        sides[1] = month[0] + sides[1]  # "March 1-21"
    ends = readings(sides[-1], datetime.combine(near, time()), fuzzy=True)
    return [
        (first.date(), last.date())
        for way, last in enumerate(ends)
        for first in readings(sides[0], last, fuzzy=True)[way:][:1]
    ]

"""Showing and reading dates in the game's time zone."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from influence.errors import Refusal
from influence.text.names import quoted
from influence.text.words import counted

_INSTANT = timedelta(microseconds=1)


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

    try:
        found, next_year = (
            parser.parse(text[:60], default=datetime(year, today.month, 1), ignoretz=True).date()
            for year in (today.year, today.year + 1)
        )
    except (ValueError, OverflowError):
        raise Refusal(
            f"{quoted(text)} is not a date. Write it like {today} or {day(today)}."
        ) from None
    return found if found >= today else next_year

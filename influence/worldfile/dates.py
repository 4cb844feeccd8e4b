"""Dates in files: written as ISO, and read in any spelling that has one meaning."""

from datetime import UTC, datetime, time, timedelta, tzinfo

from influence.errors import Refusal
from influence.text import times
from influence.text.names import quoted

_YEARS = range(1990, 2200)


def read_start(text: str, zone: tzinfo) -> datetime | None:
    """A day with no time means its first moment."""
    return _read(text, zone) if text else None


def read_end(text: str, zone: tzinfo) -> datetime | None:
    """A day with no time, or at the bare midnight that spreadsheets add, means its end."""
    if not text:
        return None
    moment = _read(text, zone)
    local = moment.astimezone(zone)
    return times.end_of(local.date(), zone) if local.time() == time() else moment


def written_start(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    return local.date().isoformat() if local.time() == time() else local.isoformat(" ")


def written_end(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    if local.time() == time():
        return (local.date() - timedelta(days=1)).isoformat()
    return local.isoformat(" ")


def _read(text: str, zone: tzinfo) -> datetime:
    # Two defaults that share nothing, so that a missing day, month or year shows.
    defaults = (datetime(1, 1, 1, tzinfo=zone), datetime(2, 3, 3, tzinfo=zone))
    readings = {each for default in defaults for each in times.readings(text, default)}
    if not readings or any(each.year not in _YEARS for each in readings):
        raise Refusal(f"{quoted(text)} is not a whole date. Write it like 2027-03-21.")
    if len(readings) > 1:
        first, *_, last = map(times.day, sorted(readings))
        raise Refusal(f"{quoted(text)} could be {first} or {last}. Write it like 2027-03-21.")
    return readings.pop().astimezone(UTC)

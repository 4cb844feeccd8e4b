"""Whether a form's dates mean the open window."""

import re
from datetime import date

from influence.text import times

Dates = tuple[date, date]

_CYCLE = re.compile(r"\bcycle ?#?[0-9]{0,4}\b[\s:,]*|[()]", re.IGNORECASE)
_DATE = re.compile(
    r"[0-9][-/.][0-9]|[0-9]{4}|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.I
)


def written(window: Dates) -> str:
    return f"{window[0]:%m/%d/%Y} - {window[1]:%m/%d/%Y}"


def means(typed: str, window: Dates, previous: Dates | None) -> bool | None:
    """Returns None if no dates can be read. One right end, or a day's slip, is enough."""
    first, last = window
    typed = _CYCLE.sub(" ", typed).strip()
    readings = times.readings_of_range(typed, last) if _DATE.search(typed) else []
    if not readings:
        return None
    if window in readings or previous in readings:
        return window in readings
    return any(
        abs((start - first).days) <= 1
        or abs((end - last).days) <= 1
        or first <= start <= end <= last
        for start, end in readings
    )

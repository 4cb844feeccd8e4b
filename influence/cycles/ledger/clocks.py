"""When each clock next ticks. Pure."""

from datetime import date, datetime, timedelta, tzinfo

from influence.text import times

# Where several fall on one midnight, they tick in this order.
CLOCKS = ("day", "week", "month")

_SUNDAY = 6


def next_tick(clock: str, after: datetime, zone: tzinfo) -> datetime:
    today = after.astimezone(zone).date()
    return times.end_of(_last_day(clock, today), zone)


def week_of(when: datetime, zone: tzinfo) -> tuple[datetime, datetime]:
    sunday = _last_day("week", when.astimezone(zone).date())
    return times.end_of(sunday - timedelta(days=7), zone), times.end_of(sunday, zone)


def _last_day(clock: str, today: date) -> date:
    if clock == "week":
        return today + timedelta(days=_SUNDAY - today.weekday())
    if clock == "month":
        in_the_next = today.replace(day=28) + timedelta(days=4)
        return in_the_next - timedelta(days=in_the_next.day)
    return today

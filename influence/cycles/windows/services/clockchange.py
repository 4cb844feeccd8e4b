"""Dates the calendar afresh after the machine's clock has been wrong."""

from datetime import datetime, timedelta

from influence.core import config
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.services import calendar, cycles
from influence.notices.events import Event
from influence.text import times


def begin_again(since: datetime, now: datetime) -> None:
    for cycle in cycles.unpublished(lock=True):
        if cycle.state == Cycle.State.OPEN:
            if cycle.opens_at >= since:
                _reopen(cycle, now)
        elif cycle.state == Cycle.State.CLOSED:
            if cycle.deadline >= since:
                cycle.deadline, cycle.resolve_at = now, now + (cycle.resolve_at - cycle.deadline)
                cycle.save()
        else:
            _reschedule_publishing(cycle, since, now)


def _reopen(cycle: Cycle, now: datetime) -> None:
    (first, last), zone = cycle.window, config.zone()
    deadline = times.end_of(now.astimezone(zone).date() + (last - first), zone)
    cycle.opens_at, cycle.deadline, cycle.resolve_at = now, deadline, deadline
    cycle.players_reminded = False
    cycle.save()
    news = f"The game's clock was wrong. Orders for {cycle} are due by"
    calendar.tell_players(Event.DEADLINE_MOVED, cycle, news, now)


def _reschedule_publishing(draft: Cycle, since: datetime, now: datetime) -> None:
    wait = config.house_rules().publish_after_days
    if wait == "never" or draft.publish_at is None or draft.resolved_at is None:
        return
    publish_at = now + timedelta(days=wait)
    if draft.resolved_at >= since or draft.publish_at > publish_at:
        draft.resolved_at, draft.publish_at, draft.staff_reminded = now, publish_at, False
        draft.save()

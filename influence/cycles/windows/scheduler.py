"""Whatever is due, done once. Every time is a column, so a reload or an outage loses nothing."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from influence.audit import services as audit
from influence.core import config
from influence.cycles import readiness
from influence.cycles.results import Lapse
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.services import (
    background,
    calendar,
    cycles,
    orders,
    publishing,
    reminders,
    rolling,
)
from influence.notices import services as notices
from influence.notices.events import Event, announce
from influence.notices.models import NoticeKind
from influence.text.marks import mention

Step = Callable[[Cycle, datetime], None]

_WARNING_BEFORE_PUBLISHING = timedelta(hours=24)


def run(now: datetime) -> None:
    while _due(cycles.unpublished(), now):
        # Staff may have got there first, so look again under the lock.
        with transaction.atomic():
            if due := _due(cycles.unpublished(lock=True), now):
                step, cycle = due
                step(cycle, now)
                if step is _roll and not cycle.is_rolled:
                    return  # a job has it


def _due(unpublished: list[Cycle], now: datetime) -> tuple[Step, Cycle] | None:
    if not unpublished:
        return None
    oldest, newest = unpublished[0], unpublished[-1]
    if readiness.heard_until(now) >= newest.deadline:
        return _close, newest
    if rolling.is_due(oldest, now) and not background.is_busy():
        return _roll, oldest
    if publishing.is_wanted(oldest):
        return publishing.as_wanted, oldest
    if not oldest.held and oldest.publish_at:
        if now >= oldest.publish_at:
            return _publish, oldest
        if not oldest.staff_reminded and now >= oldest.publish_at - _WARNING_BEFORE_PUBLISHING:
            return _warn_staff, oldest
    lead = timedelta(hours=config.house_rules().remind_hours_before)
    if not newest.players_reminded and now >= newest.deadline - lead:
        return reminders.remind_players, newest
    return None


def _close(cycle: Cycle, now: datetime) -> None:
    calendar.close(cycle, now)
    audit.record_scheduled(f"closed {cycle}", now)


def _roll(cycle: Cycle, now: datetime) -> None:
    if background.is_needed(cycle):
        background.roll(cycle, now)
    else:
        rolling.roll(cycle, now)
        audit.record_scheduled(f"resolved {cycle}", now)


def _publish(cycle: Cycle, now: datetime) -> None:
    wait = config.house_rules().publish_after_days
    if wait == "never":
        cycle.publish_at = None
        cycle.save()
    elif wait and not cycle.delayed and _awaits_a_reader(cycle):
        cycle.delayed, cycle.staff_reminded = True, False
        cycle.publish_at = now + timedelta(days=wait)
        cycle.save()
        notices.tell_storytellers(
            NoticeKind.DESK,
            f"Cycle {cycle.number} still needs a storyteller, so publishing waits until "
            f"{cycles.moment(cycle.publish_at)}, and no longer. See {mention('+cycle/queue')}",
            now,
        )
        audit.record_scheduled(f"put off publishing {cycle}", now)
    else:
        publishing.publish(cycle, now)
        audit.record_scheduled(f"published {cycle}", now)


def _awaits_a_reader(cycle: Cycle) -> bool:
    unseen = Q(seen=False) & (Q(result__doubtful=True) | Q(lapsed=Lapse.UNAPPROVED))
    return orders.submitted(cycle).filter(unseen | Q(unread=True, lapsed="")).exists()


def _warn_staff(cycle: Cycle, now: datetime) -> None:
    assert cycle.publish_at is not None
    cycle.staff_reminded = True
    cycle.save(update_fields=["staff_reminded"])
    announce(Event.PUBLISHING_SOON, now, cycle.number)
    notices.tell_storytellers(
        NoticeKind.DESK,
        f"Cycle {cycle.number} publishes itself at {cycles.moment(cycle.publish_at)}. "
        f"{mention('+cycle/queue')} lists what is left, and staff can {mention('+cycle/hold')} it.",
        now,
    )

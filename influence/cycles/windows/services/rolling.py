"""Rolling a closed window into a draft: first worked out, then kept in one transaction."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F

from influence import signals
from influence.core import config
from influence.cycles.results import Lapsed
from influence.cycles.windows.models import Cycle, Order, Snapshot
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import drafts, orders
from influence.notices import services as notices
from influence.notices.events import Event, announce
from influence.notices.models import NoticeKind
from influence.text.marks import mention


@dataclass(frozen=True)
class Roll:
    given: Sequence[Order]
    snapshot: str
    lapses: Mapping[int, Lapsed]
    rows: drafts.Rows


def is_due(cycle: Cycle, now: datetime) -> bool:
    """Whether the oldest unpublished cycle should be rolled now."""
    is_time = bool(cycle.wanted) or (not cycle.held and now >= cycle.resolve_at)
    return cycle.state == Cycle.State.CLOSED and is_time


def roll(cycle: Cycle, now: datetime, *, untold: Collection[int] = ()) -> None:
    """The caller has locked the cycle. It must be closed, and the one before it published."""
    keep(cycle, work_out(cycle), now, untold)


def work_out(cycle: Cycle) -> Roll:
    given = list(orders.for_the_rules(orders.submitted(cycle)))
    snapshot, lapses = ruleset().freeze(cycle, given)
    counting = [order for order in given if not order.lapsed and order.pk not in lapses]
    return Roll(given, snapshot, lapses, drafts.work_out(cycle, snapshot, counting))


def keep(cycle: Cycle, rolled: Roll, now: datetime, untold: Collection[int] = ()) -> None:
    drafts.lapse([order for order in rolled.given if not order.lapsed], rolled.lapses, now)
    Snapshot.objects.create(cycle=cycle, content=rolled.snapshot)
    drafts.store(cycle, rolled.rows)
    # The roll knows every name, so it may raise checks that no one saw before it.
    read_early = Order.objects.filter(cycle=cycle, seen=True)
    read_early.exclude(result__flags=F("flags")).update(seen=False)
    Order.objects.filter(cycle=cycle).exclude(claimed_at=None).update(
        claimed_by=None, claimed_at=None
    )
    cycle.state, cycle.resolved_at = Cycle.State.DRAFT, now
    wait = config.house_rules().publish_after_days
    cycle.publish_at = None if wait == "never" else now + timedelta(days=wait)
    cycle.save()
    signals.announce(signals.resolved, cycle=cycle)
    text = (
        f"Cycle {cycle.number} is rolled into a draft. {mention('+cycle/queue')} lists what needs "
        "you."
    )
    notices.tell_storytellers(NoticeKind.DESK, text, now, but=untold)
    announce(Event.DRAFTED, now, cycle.number)

"""Publishing: one row changes, and every effect and report of the draft counts at once."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction

from influence import signals
from influence.audit import services as audit
from influence.cycles.results import Lapse, Lapsed
from influence.cycles.windows.models import Addendum, Cycle, Order, Report, Result, Submission
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import cycles, drafts, orders, scenes, unanswered
from influence.notices import services as notices
from influence.notices.events import Event, announce
from influence.notices.models import NoticeKind
from influence.requests.services import filing as requests
from influence.text.marks import mention


@transaction.atomic
def if_wanted(now: datetime) -> None:
    """Publishes the draft if staff asked for that while it was still being rolled."""
    cycle = cycles.oldest_unpublished(lock=True)
    if is_wanted(cycle):
        as_wanted(cycle, now)


def as_wanted(cycle: Cycle, now: datetime) -> None:
    publish(cycle, now)
    audit.record_scheduled(f"published {cycle}", now)
    notices.tell_storytellers(
        NoticeKind.DESK, f"Cycle {cycle.number} is published, as staff asked.", now
    )


def is_wanted(cycle: Cycle) -> bool:
    return (cycle.state, cycle.wanted) == (Cycle.State.DRAFT, Cycle.State.PUBLISHED)


def publish(cycle: Cycle, now: datetime) -> None:
    """Publishes a draft that the caller has locked."""
    signals.about_to_publish.send_robust(signals.SENDER, cycle=cycle)
    cycle.state, cycle.published_at = Cycle.State.PUBLISHED, now
    cycle.save()

    unread = list(orders.submitted(cycle).filter(unread=True, lapsed=""))
    drafts.lapse(unread, dict.fromkeys((order.pk for order in unread), Lapsed(Lapse.UNREAD)), now)
    mark_owed(cycle)
    Order.objects.filter(cycle=cycle).exclude(claimed_by=None).update(claimed_by=None)

    submitted = Submission.objects.filter(cycle=cycle, active=True)
    filed = dict(submitted.values_list("character_id", "request_id"))
    ready = f"Your report for {cycle} is ready: {mention(f'+influence/report {cycle.number}')}"
    unanswered.carry_over(cycle, now)
    requests.close_many(filter(None, filed.values()), ready, now)
    readers = {
        *filed,
        *Report.objects.filter(cycle=cycle).values_list("reader_id", flat=True),
        *Addendum.objects.filter(cycle=cycle).values_list("reader_id", flat=True),
    }
    notices.send(NoticeKind.REPORT, ((reader, ready) for reader in readers if reader), now)

    scenes.follow(cycle, now)
    announce(Event.PUBLISHED, now, cycle.number)
    news = Addendum.objects.filter(cycle=cycle, reader=None).order_by("pk")
    for entry in news.values_list("pk", flat=True):
        announce(Event.NEWS, now, entry)

    ruleset().published(cycle, now)
    signals.announce(signals.published, cycle=cycle)
    for later in cycles.unpublished():
        given = Order.objects.filter(cycle=later, lapsed="").order_by("character_id", "number")
        live = list(orders.for_the_rules(given))
        if live:
            drafts.lapse(live, drafts.illegal(ruleset().faults(later, live)), now)


def mark_owed(cycle: Cycle, readers: Collection[int] | None = None) -> None:
    """Marks the results of a published cycle whose readers still wait for an answer."""
    wanting = drafts.results_of(cycle, readers).filter(needs_answer=True)
    answered = wanting.exclude(order__answer="").select_related("order")
    done = [result.pk for result in answered if result.order.is_answered]
    late = Addendum.objects.filter(cycle=cycle, order__isnull=False).values("order_id")
    Result.objects.filter(pk__in=late, owed=True).update(owed=False)
    wanting.exclude(pk__in=done).exclude(pk__in=late).update(owed=True)

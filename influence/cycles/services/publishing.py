"""Publishing: one row changes, and every effect and report of the draft counts at once."""

from datetime import datetime

from django.db import transaction

from influence import signals, threads
from influence.audit import services as audit
from influence.characters import notices
from influence.cycles.models import Addendum, Cycle, Order, Report, Result, Submission
from influence.cycles.ruleset import ruleset
from influence.cycles.services import cycles, drafts, orders
from influence.requests import services as requests

UNREAD = "No storyteller could make out its action in time. Name the action outright next time."


@transaction.atomic
def if_wanted(now: datetime) -> None:
    """For staff who asked while it was still being rolled."""
    cycle = cycles.oldest_unpublished(lock=True)
    if is_wanted(cycle):
        as_wanted(cycle, now)


def as_wanted(cycle: Cycle, now: datetime) -> None:
    publish(cycle, now)
    audit.record_scheduled(f"published {cycle}", now)
    notices.tell_storytellers(f"Cycle {cycle.number} is published, as staff asked.", now)


def is_wanted(cycle: Cycle) -> bool:
    return (cycle.state, cycle.wanted) == (Cycle.State.DRAFT, Cycle.State.PUBLISHED)


@threads.collecting_no_garbage()
def publish(cycle: Cycle, now: datetime) -> None:
    """The cycle is a locked draft."""
    signals.about_to_publish.send_robust(signals.SENDER, cycle=cycle)
    cycle.state, cycle.published_at = Cycle.State.PUBLISHED, now
    cycle.save()

    unread = list(orders.submitted(cycle).filter(unread=True, lapsed=""))
    drafts.lapse(unread, dict.fromkeys((order.pk for order in unread), UNREAD), now)
    wanting = Result.objects.filter(order__cycle=cycle, needs_answer=True)
    answered = wanting.exclude(order__answer="").select_related("order")
    done = [result.pk for result in answered if result.order.is_answered]
    wanting.exclude(pk__in=done).update(owed=True)
    Order.objects.filter(cycle=cycle).exclude(claimed_by=None).update(claimed_by=None)

    submitted = Submission.objects.filter(cycle=cycle, active=True)
    filed = dict(submitted.values_list("character_id", "request_id"))
    ready = f"Your report for {cycle} is ready: +influence/report {cycle.number}"
    requests.close_many(filter(None, filed.values()), ready, now)
    readers = {
        *filed,
        *Report.objects.filter(cycle=cycle).values_list("reader_id", flat=True),
        *Addendum.objects.filter(cycle=cycle).values_list("reader_id", flat=True),
    }
    notices.send(((reader, ready) for reader in readers if reader), now)

    ruleset().published(cycle, now)
    signals.announce(signals.published, cycle=cycle)
    for later in cycles.unpublished():
        given = Order.objects.filter(cycle=later, lapsed="").order_by("character_id", "number")
        live = list(orders.for_the_rules(given))
        if live:
            drafts.lapse(live, ruleset().faults(later, live), now)

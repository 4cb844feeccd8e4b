"""Publishing: one row changes, and every effect and report of the draft counts at once."""

from datetime import datetime, timedelta

from django.db import transaction

from influence import signals
from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.characters import notices
from influence.cycles.models import Addendum, Cycle, Order, Report, Result, Submission
from influence.cycles.ruleset import ruleset
from influence.cycles.services import cycles, drafts, orders
from influence.errors import Refusal
from influence.requests import services as requests

UNREAD = "No storyteller could make out its action in time. Name the action outright next time."

_A_REPEAT_WITHIN = timedelta(minutes=10)


@transaction.atomic
def publish_now(actor: Actor, number: int | None = None) -> Cycle:
    actor.require(Role.STAFF)
    cycle = cycles.oldest_unpublished(lock=True)
    if number not in (None, cycle.number):
        raise Refusal(f"{_already()}The next to be published is {cycle}, so nothing changed.")
    if not cycle.is_rolled:
        raise Refusal(f"{_already()}Cycle {cycle.number} is not rolled yet: see +cycle/resolve.")
    publish(cycle, actor.now)
    audit.record(actor, "calendar", f"published {cycle}")
    return cycle


@transaction.atomic
def resolve_and_publish(actor: Actor, *, early: bool) -> Cycle:
    actor.require(Role.STAFF)
    cycle = cycles.oldest_unpublished(lock=True)
    fresh = Submission.objects.filter(cycle=cycle, active=True, request__isnull=False)
    just_opened = cycle.state == Cycle.State.OPEN and actor.now < cycle.opens_at + _A_REPEAT_WITHIN
    if early and just_opened and cycle.number > 1 and not fresh.exists():
        # The same line sent twice must not spend the next window too.
        raise Refusal(
            f"{_already()}The window for {cycle} has only just opened, so nothing changed. To "
            "end it too, type +cycle/resolve now."
        )
    drafts.resolve_now(actor, early=early)
    return publish_now(actor)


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

    submissions = list(Submission.objects.filter(cycle=cycle, active=True))
    ready = f"Your report for {cycle} is ready: +influence/report {cycle.number}"
    requests.close_many((each.request_id for each in submissions if each.request_id), ready, now)
    readers = {
        *(each.character_id for each in submissions),
        *Report.objects.filter(cycle=cycle).values_list("reader_id", flat=True),
        *Addendum.objects.filter(cycle=cycle).values_list("reader_id", flat=True),
    }
    notices.send(((reader, ready) for reader in readers if reader), now)

    ruleset().published(cycle, now)
    signals.announce(signals.published, cycle=cycle)
    for later in cycles.unpublished():
        live = list(Order.objects.filter(cycle=later, lapsed="").order_by("character_id", "number"))
        if live:
            drafts.lapse(live, ruleset().faults(later, live), now)


def _already() -> str:
    last = cycles.latest_published()
    if last is None or last.published_at is None:
        return ""
    return f"Cycle {last.number} was already published, at {cycles.moment(last.published_at)}. "

"""Handles staff's requests to resolve or publish. A large cycle is resolved in the background."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q

from influence.audit import services as audit
from influence.characters import services as characters
from influence.core.actor import Actor, Role
from influence.cycles.results import Lapse
from influence.cycles.windows.models import Cycle, Submission
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import (
    background,
    calendar,
    cycles,
    items,
    orders,
    publishing,
    rolling,
)
from influence.errors import Refusal
from influence.text import times
from influence.text.marks import mention
from influence.text.words import counted, listed

_MOST_NAMED = 40
_A_REPEAT_WITHIN = timedelta(minutes=10)


@transaction.atomic
def resolve_now(actor: Actor, *, early: bool) -> tuple[Cycle, bool]:
    """The oldest unpublished cycle, and whether it had been rolled already."""
    actor.require(Role.STAFF)
    cycle = cycles.oldest_unpublished(lock=True)
    if cycle.is_rolled:
        return cycle, True
    if cycle.state == Cycle.State.OPEN:
        if actor.now < cycle.deadline and not early:
            raise _too_soon(actor, cycle)
        calendar.close(cycle, actor.now)
    if not background.is_needed(cycle):
        rolling.roll(cycle, actor.now, untold=[actor.id])
        audit.record(actor, "calendar", f"resolved {cycle}")
    elif not cycle.wanted:
        _want(actor, cycle, Cycle.State.DRAFT, "resolved")
        background.roll(cycle, actor.now)
    return cycle, False


@transaction.atomic
def publish_now(actor: Actor, number: int | None = None, *, anyway: bool = False) -> Cycle:
    actor.require(Role.STAFF)
    cycle = cycles.oldest_unpublished(lock=True)
    if number not in (None, cycle.number):
        raise Refusal(f"{_already()}The next to be published is {cycle}, so nothing changed.")
    if (cycle.is_rolled or cycle.wanted) and not anyway:
        _require_nothing_lost(actor, cycle)
    if cycle.is_rolled:
        publishing.publish(cycle, actor.now)
        audit.record(actor, "calendar", f"published {cycle}")
    elif cycle.wanted:
        _want(actor, cycle, Cycle.State.PUBLISHED, "published")
    else:
        raise Refusal(
            f"{_already()}Cycle {cycle.number} is not rolled yet: see {mention('+cycle/resolve')}."
        )
    return cycle


@transaction.atomic
def resolve_and_publish(actor: Actor, *, early: bool, anyway: bool = False) -> Cycle:
    actor.require(Role.STAFF)
    cycle = cycles.oldest_unpublished(lock=True)
    fresh = Submission.objects.filter(cycle=cycle, active=True, request__isnull=False)
    just_opened = cycle.state == Cycle.State.OPEN and actor.now < cycle.opens_at + _A_REPEAT_WITHIN
    if early and just_opened and cycle.number > 1 and not fresh.exists():
        # The same line sent twice must not spend the next window too.
        raise Refusal(
            f"{_already()}The window for {cycle} has only just opened, so nothing changed. To end "
            f"it too, use {mention('+cycle/resolve now')}."
        )
    resolve_now(actor, early=early)
    try:
        return publish_now(actor, anyway=anyway)
    except Refusal as asking:
        now = " now" * early
        again = f"{mention(f'+cycle/resolve{now}')} rolls it for the desk. To lose them, use "
        again += f"{mention(f'+cycle/resolve/publish{now} anyway')}."
        raise Refusal(asking.message, asking.faults, again, code=asking.code) from None


def _require_nothing_lost(actor: Actor, cycle: Cycle) -> None:
    """One who stands aside is always asked, since only asking sometimes would tell them why."""
    desk = visibility.of(actor)
    waiting = Q(unread=True, lapsed="") | Q(lapsed=Lapse.UNAPPROVED, seen=False)
    lost = [
        f"{item.address}: {'its asset awaits approval' if item.lapsed else 'no one has read it'}."
        for item in items.of(desk, orders.submitted(cycle).filter(waiting), cycle.number)
    ]
    if len(lost) > _MOST_NAMED:
        lost[_MOST_NAMED:] = [f"And {len(lost) - _MOST_NAMED} more."]
    if not desk.sees_everything:
        lost.append("Any unread order that you stand aside from. Ask a colleague if there is one.")
    if lost:
        raise Refusal(
            f"Cycle {cycle.number} is not published, because these orders would be lost:",
            lost,
            f"{mention('+cycle/queue')} takes them up. To lose them, use "
            f"{mention('+cycle/publish anyway')}.",
            code="confirm",
        )


def _want(actor: Actor, cycle: Cycle, state: Cycle.State, done: str) -> None:
    cycle.wanted = state
    cycle.save(update_fields=["wanted"])
    audit.record(actor, "calendar", f"asked for {cycle} to be {done}")


def _already() -> str:
    last = cycles.latest_published()
    if last is None or last.published_at is None:
        return ""
    return f"Cycle {last.number} was already published, at {cycles.moment(last.published_at)}. "


def _too_soon(actor: Actor, cycle: Cycle) -> Refusal:
    desk = visibility.of(actor)
    active = Submission.objects.filter(cycle=cycle, active=True)
    done = set(active.values_list("character_id", flat=True))
    done -= {character for _, character in desk.hidden_orders([cycle.number]).wholly_hidden}
    late = sorted(characters.names_of(set(ruleset().players(cycle)) - done - desk.own).values())
    more = [counted(len(late) - _MOST_NAMED, "other")] if len(late) > _MOST_NAMED else []
    who = f"Not yet submitted: {listed([*late[:_MOST_NAMED], *more])}." if late else ""
    return Refusal(
        f"The window for {cycle} is open for another {times.span(cycle.deadline - actor.now)}, "
        f"until {cycles.moment(cycle.deadline)}. {who or 'Everyone has submitted.'}",
        hint=f"To make this moment the deadline and roll, use {mention('+cycle/resolve now')}.",
        code="confirm",
    )

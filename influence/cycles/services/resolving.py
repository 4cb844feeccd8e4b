"""Staff's word to roll or publish. A large cycle comes back with `wanted` set, and follows."""

from datetime import timedelta

from django.db import transaction

from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.characters import services as characters
from influence.cycles.models import Cycle, Submission
from influence.cycles.ruleset import ruleset
from influence.cycles.services import background, calendar, cycles, publishing, rolling, sight
from influence.errors import Refusal
from influence.text import times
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
def publish_now(actor: Actor, number: int | None = None) -> Cycle:
    actor.require(Role.STAFF)
    cycle = cycles.oldest_unpublished(lock=True)
    if number not in (None, cycle.number):
        raise Refusal(f"{_already()}The next to be published is {cycle}, so nothing changed.")
    if cycle.is_rolled:
        publishing.publish(cycle, actor.now)
        audit.record(actor, "calendar", f"published {cycle}")
    elif cycle.wanted:
        _want(actor, cycle, Cycle.State.PUBLISHED, "published")
    else:
        raise Refusal(f"{_already()}Cycle {cycle.number} is not rolled yet: see +cycle/resolve.")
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
    resolve_now(actor, early=early)
    return publish_now(actor)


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
    desk = sight.of(actor)
    active = Submission.objects.filter(cycle=cycle, active=True)
    done = set(active.values_list("character_id", flat=True))
    done -= {character for _, character in desk.veil([cycle.number]).wholly_hidden}
    late = sorted(characters.names_of(set(ruleset().players(cycle)) - done - desk.own).values())
    more = [counted(len(late) - _MOST_NAMED, "other")] if len(late) > _MOST_NAMED else []
    who = f"Not yet submitted: {listed([*late[:_MOST_NAMED], *more])}." if late else ""
    return Refusal(
        f"The window for {cycle} is open for another {times.span(cycle.deadline - actor.now)}, "
        f"until {cycles.moment(cycle.deadline)}. {who or 'Everyone has submitted.'}",
        hint="To make this moment the deadline and roll, type +cycle/resolve now.",
    )

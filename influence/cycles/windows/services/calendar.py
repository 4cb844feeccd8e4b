"""Opening, moving, holding and closing windows."""

import secrets
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from django.db import IntegrityError, transaction

from influence.audit import services as audit
from influence.characters import players, zones
from influence.characters import services as characters
from influence.characters.models import Character
from influence.core import config
from influence.core.actor import Actor, Role
from influence.cycles import readiness
from influence.cycles.windows.models import Cycle, Order, Submission
from influence.cycles.windows.recusal import conflicts, visibility
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import cycles, orders, unsubmitted
from influence.dice.streams import SeededDice, commitment
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.events import Event, announce
from influence.notices.models import NoticeKind
from influence.requests.services import filing as requests
from influence.text import times
from influence.text.marks import mention
from influence.text.words import counted

_FAR_DAYS = 7  # a deadline that moves further may be a slip of the hand
_LONGEST_WINDOW = timedelta(days=366)


def start(
    number: int, now: datetime, due: datetime | None = None, seed: str | None = None
) -> Cycle:
    """Opens a new window now. Only the tour and the tests pass a seed."""
    rules = config.house_rules()
    dice = SeededDice.from_one(seed or secrets.token_hex(32))
    deadline = due or times.end_of(_today(now) + timedelta(days=rules.window_days - 1), rules.zone)
    try:
        return Cycle.objects.create(
            number=number,
            opens_at=now,
            deadline=deadline,
            resolve_at=deadline,
            action_seed=dice.action_seed,
            hidden_seed=dice.hidden_seed,
            commitment=commitment(dice.action_seed),
        )
    except IntegrityError:
        # Before the first cycle there is no row to lock, so two staff can both get this far.
        raise Refusal(
            f"The window for cycle {number} is already open. See {mention('+cycle')}."
        ) from None


@transaction.atomic
def open_first(actor: Actor, last_day: str) -> Cycle:
    actor.require(Role.STAFF)
    if cycle := cycles.open_or_none(lock=True):
        raise Refusal(
            f"The window for {cycle} is already open, until {cycles.moment(cycle.deadline)}. Move "
            f"that with {mention('+cycle/extend')}, or end it with {mention('+cycle/close')}."
        )
    cycle = start(1, actor.now, _coming(last_day, actor.now) if last_day else None)
    audit.record(actor, "calendar", f"opened {cycle}")
    tell_players(Event.OPENED, cycle, f"Orders for {cycle} are due by", actor.now)
    return cycle


@transaction.atomic
def extend(
    actor: Actor,
    days: int | None,
    last_day: str,
    *,
    earlier_too: bool = False,
    anyway: bool = False,
) -> Cycle:
    """Moves everyone's deadline by `days`, or else to a last day."""
    actor.require(Role.STAFF)
    cycle, zone = cycles.the_open_one(lock=True), config.zone()
    if days is None:
        deadline = _coming(last_day, actor.now)
    elif 1 <= days <= _LONGEST_WINDOW.days:
        overdue = max((_today(actor.now) - cycle.window[1]).days, 0)
        deadline = times.days_later(cycle.deadline, overdue + days, zone)
    else:
        raise Refusal(f"Extend by 1 to {_LONGEST_WINDOW.days} days, not {days}.")
    if deadline == cycle.deadline:
        raise Refusal(f"The window for {cycle} already ends then, so nothing changed.")
    if deadline < cycle.deadline and not earlier_too:
        raise Refusal(
            f"The window for {cycle} already runs until {cycles.moment(cycle.deadline)}. Give a "
            f"later day, or bring it forward with {mention('+cycle/deadline <day>')}."
        )
    moved = (times.last_day(deadline, zone) - cycle.window[1]).days
    if abs(moved) > _FAR_DAYS and not anyway:
        insisting = f"+cycle/deadline {times.as_typed(deadline, zone)} anyway"
        raise Refusal(
            f"That would move the deadline {abs(moved)} days {'later' if moved > 0 else 'earlier'}"
            f", to {cycles.moment(deadline)}, and tell everyone. Nothing has changed.",
            hint=f"If you mean it, use {mention(insisting)}.",
            code="confirm",
        )
    cycle.deadline = cycle.resolve_at = deadline
    cycle.players_reminded = False
    cycle.save()
    news = f"moved the deadline for {cycle} to"
    audit.record(actor, "calendar", f"{news} {cycles.moment(deadline, zone)}")
    tell_players(Event.DEADLINE_MOVED, cycle, f"Staff have {news}", actor.now)
    return cycle


@transaction.atomic
def hold(actor: Actor, number: int | None, *, held: bool) -> Cycle:
    """Holds or releases a cycle: by default the oldest unpublished, which the others wait for."""
    actor.require(Role.STAFF)
    waiting = cycles.unpublished(lock=True)
    if number is None and not held:
        number = next((cycle.number for cycle in waiting if cycle.held), None)
    cycle = cycles.oldest_unpublished() if number is None else cycles.numbered(number)
    if cycle.is_published:
        raise Refusal(f"Cycle {cycle.number} is already published, so there is nothing to hold.")
    if cycle.held != held or (held and cycle.wanted):
        cycle.held, cycle.wanted = held, "" if held else cycle.wanted
        cycle.save(update_fields=["held", "wanted"])
        audit.record(actor, "calendar", f"{'held' if held else 'released'} {cycle}")
    return cycle


@transaction.atomic
def close_now(actor: Actor, number: int | None) -> tuple[Cycle, Cycle]:
    actor.require(Role.STAFF)
    cycle = cycles.the_open_one(lock=True)
    oldest = cycles.oldest_unpublished()
    if number != cycle.number and (number is not None or oldest != cycle):
        meant = oldest if number is None else cycles.numbered(number)
        raise Refusal(
            f"Cycle {meant.number} is already closed, so nothing changed. To close the window for "
            f"{cycle} as well, use {mention(f'+cycle/close {cycle.number}')}."
        )
    audit.record(actor, "calendar", f"closed {cycle}")
    return cycle, close(cycle, actor.now)


def close(cycle: Cycle, now: datetime) -> Cycle:
    """Ends a locked, open window and returns the next."""
    readiness.require(min(cycle.deadline, now), now)
    is_early = now < cycle.deadline
    cycle.state, cycle.deadline = Cycle.State.CLOSED, min(cycle.deadline, now)
    cycle.save()
    following = start(cycle.number + 1, now)

    counting = orders.submitted(cycle).select_related("character")
    sent = Submission.objects.filter(cycle=cycle, active=True).values("character_id")
    unsent = Order.objects.filter(cycle=cycle).exclude(character_id__in=sent)
    kept = list(unsent.select_related("character"))
    standing = ruleset().renew(cycle, following, list(counting.filter(lapsed="", standing=True)))
    _copy([*kept, *standing], following)
    orders.discard(unsubmitted.send_to_the_desk(cycle, kept))
    renewing = {order.character_id for order in standing}
    Submission.objects.bulk_create(Submission(cycle=following, character_id=pk) for pk in renewing)

    how = " early, and a whole new one starts today" * is_early
    news = f"The window for {cycle} has closed{how}. Orders for {following} are due by"
    tell_players(Event.OPENED, following, news, now)
    uncounted = (
        f"Your orders for {cycle} were not submitted, so they do not count unless a storyteller "
        f"admits them. They are kept for {following}: check them with {mention('+influence')}, "
        f"then {mention('+influence/submit')}."
    )
    notices.send(
        NoticeKind.ORDERS, ((pk, uncounted) for pk in {order.character_id for order in kept}), now
    )
    return following


def may_be_late(actor: Actor) -> list[str]:
    """Those with orders in the open window. Staff who play are not told who has none."""
    actor.require(Role.STAFF)
    known = characters.in_play(actor)
    if players.also_plays(actor):
        return [] if players.has_neutral_colleague(actor) else known
    given = Order.objects.filter(cycle=cycles.the_open_one())
    theirs = set(given.values_list("character__name", flat=True))
    return [name for name in known if name in theirs]


@transaction.atomic
def admit(actor: Actor, name: str, *, replacing: bool) -> tuple[Cycle, Character, int]:
    """Moves a character's orders in the open window back into the one that has just closed."""
    actor.require(Role.STAFF)
    character = conflicts.judged(actor, name, "admit their orders")
    conflicts.require_neutral(actor, "admit orders")
    *earlier, current = cycles.unpublished(lock=True) or [cycles.the_open_one()]
    if not earlier or earlier[-1].is_rolled:
        raise Refusal(
            "Late orders can be admitted only between a window's close and its roll. To make time "
            f"for that, {mention('+cycle/hold')} the cycle before its deadline."
        )
    cycle = earlier[-1]
    late = list(
        Order.objects.filter(cycle=current, character=character).select_related("character")
    )
    earlier_orders = list(Order.objects.filter(cycle=cycle, character=character))
    renewals = [(order.given, order.text) for order in earlier_orders if order.standing]
    if all((order.given, order.text) in renewals for order in late):
        raise Refusal(
            f"{character.name} has no new orders in {current}. Have them write the late ones there."
        )
    hidden = visibility.of(actor).hidden_in(cycle.number, character.pk)
    if not replacing and any(order.pk not in hidden for order in earlier_orders):
        raise Refusal(
            f"{character.name} already has orders in {cycle}, which the late ones would replace. "
            f"To do that, use {mention(f'+cycle/admit {character.name}=replace')}."
        )
    orders.discard(earlier_orders)
    _copy(late, cycle)
    standing = {
        order.pk for order in ruleset().renew(cycle, current, [o for o in late if o.standing])
    }
    orders.discard([order for order in late if order.pk not in standing])

    theirs = Actor(character.pk, character.name, Role.PLAYER, actor.now)
    orders.book(theirs, cycle).submit()
    following = orders.book(theirs, current).submission
    if following and following.request_id and not standing:
        requests.close_many([following.request_id], f"Moved to {cycle}.", actor.now)
    following = following or Submission(cycle=current, character=character)
    following.active = bool(standing)
    following.save()
    text = f"admitted {character.name}'s late orders to {cycle}"
    audit.record(actor, "ruling", text, subject=character.pk)
    moved = f"Staff have admitted your {counted(len(late), 'late order')} to {cycle}."
    notices.tell(NoticeKind.ORDERS, character.pk, moved, actor.now)
    return cycle, character, len(late)


def _copy(originals: Sequence[Order], cycle: Cycle) -> None:
    """Copies orders into another cycle without their rulings, which last for only one."""
    if not originals:
        return
    plans = ruleset().as_given(cycle, originals)
    copies = [
        orders.new_order(cycle, order.character_id, order.character.name, order.number, plan)
        for order, plan in zip(originals, plans, strict=True)
    ]
    orders.file_topics(zip(Order.objects.bulk_create(copies), plans, strict=True))


def tell_players(event: Event, cycle: Cycle, opening: str, now: datetime) -> None:
    """Each player's notice ends with the deadline, in their own time zone."""
    notices.withdraw(NoticeKind.CALENDAR)  # each gives a deadline that no longer holds
    zone_of = zones.of_everyone()
    letters = (
        (pk, f"{opening} {cycles.moment(cycle.deadline, zone_of[pk])}.")
        for pk in ruleset().players(cycle)
    )
    notices.send(NoticeKind.CALENDAR, letters, now)
    announce(event, now, cycle.number)


def _today(now: datetime) -> date:
    return now.astimezone(config.zone()).date()


def _coming(typed: str, now: datetime) -> datetime:
    today, zone = _today(now), config.zone()
    deadline = times.read_deadline(typed, today, zone)
    if not now < deadline <= times.end_of(today + _LONGEST_WINDOW, zone):
        raise Refusal(
            f"That means {times.moment(deadline, zone)}, which is not within the year ahead. Give "
            "a time that is still to come."
        )
    return deadline

"""+cycle: the dates, and staff's calendar."""

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.cycles.windows.commands.arguments import cycle_number
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.screens import calendar as screens
from influence.cycles.windows.screens import desk as desk_screens
from influence.cycles.windows.screens.founding import checklist
from influence.cycles.windows.services import (
    calendar,
    cycles,
    desk,
    founding,
    resolving,
    unsubmitted,
)
from influence.text import arguments
from influence.text.arguments import UsageError
from influence.text.marks import mention
from influence.text.names import quoted
from influence.text.screens import Screen, hint, reply

CYCLE = Command(
    "+cycle",
    "The calendar, and the storytellers' desk. Each window's orders are rolled together after its "
    "deadline, and its reports are published together.",
    basics=("", "queue", "next", "view", "rule", "answer", "open", "resolve", "publish"),
)

_DAYS_IN = {"d": 1, "day": 1, "days": 1, "": 1, "w": 7, "week": 7, "weeks": 7}


@CYCLE.switch("", "dates", "status")
def dates(actor: Actor, typed: str) -> Screen:
    """+cycle

    Shows the open window's dates and deadline, and when reports are due.

    Example: +cycle
    """
    unpublished = cycles.unpublished()
    if not unpublished and actor.role is Role.STAFF:
        return checklist(founding.progress())
    return screens.calendar(actor, unpublished, cycles.latest_published())


@CYCLE.switch("open", role=Role.STAFF)
def open_window(actor: Actor, typed: str) -> Screen:
    """+cycle/open [<last day>]

    Opens the game's first window. After that, each opens as the one before it closes.

    Example: +cycle/open
    """
    cycle = calendar.open_first(actor, typed)
    return reply(f"Cycle {cycle.number} is open, until {cycles.deadline_told(cycle, actor.now)}.")


@CYCLE.switch("extend", role=Role.STAFF)
def extend(actor: Actor, typed: str) -> Screen:
    """+cycle/extend <days>
    +cycle/extend <last day>

    Gives everyone longer to submit, and tells them. Over a week asks for "anyway" at the end.

    Example: +cycle/extend 2
    """
    typed, anyway = _insisting(typed)
    typed = arguments.required(typed.lower(), "Say by how many days, or to which day.")
    typed = typed.removeprefix("by ").removeprefix("to ").removeprefix("until ").lstrip("+")
    unit = typed.lstrip("-0123456789")
    number = arguments.as_number(typed.removesuffix(unit))
    days = (
        number * _DAYS_IN[unit.strip()] if number is not None and unit.strip() in _DAYS_IN else None
    )
    return _moved(actor, calendar.extend(actor, days, typed, anyway=anyway))


@CYCLE.switch("deadline", role=Role.STAFF)
def deadline(actor: Actor, typed: str) -> Screen:
    """+cycle/deadline <last day> [<time>]

    Moves the open window's deadline, earlier or later, and tells everyone. A time is in the game's
    zone. A move of over a week asks for "anyway" at the end.

    Example: +cycle/deadline 31 December anyway
    """
    typed, anyway = _insisting(typed)
    last_day = arguments.required(typed, "Say which day is to be the last.")
    return _moved(actor, calendar.extend(actor, None, last_day, earlier_too=True, anyway=anyway))


@CYCLE.switch("close", role=Role.STAFF)
def close(actor: Actor, typed: str) -> Screen:
    """+cycle/close [<cycle>]

    Makes this moment the deadline, and opens the next window. Nothing is rolled until
    +cycle/resolve, or until the deadline that the window had.

    Example: +cycle/close
    """
    cycle, following = calendar.close_now(actor, cycle_number("" if typed == "now" else typed))
    by_itself = (
        "" if cycle.held else f", or the scheduler will at {cycles.moment(cycle.resolve_at)}"
    )
    return reply(
        f"Cycle {cycle.number} is closed, and {following} is open until "
        f"{cycles.moment(following.deadline)}.",
        hint(f"Nothing is rolled yet. Roll it with {mention('+cycle/resolve')}{by_itself}."),
    )


@CYCLE.switch("hold", role=Role.STAFF)
def hold(actor: Actor, typed: str) -> Screen:
    """+cycle/hold [<cycle>]

    Stops the scheduler from rolling or publishing the oldest unpublished cycle. Its window still
    closes on time, and staff can still resolve and publish by hand. +cycle/release undoes it.

    Example: +cycle/hold
    """
    if typed.lower() in ("off", "no"):
        return release(actor, "")
    cycle = calendar.hold(actor, cycle_number("" if typed.lower() == "on" else typed), held=True)
    return reply(
        f"Cycle {cycle.number} is on hold: the scheduler will not roll or publish it.",
        hint(f"{mention('+cycle/release')} lets it go on."),
    )


@CYCLE.switch("release", "unhold", role=Role.STAFF)
def release(actor: Actor, typed: str) -> Screen:
    """+cycle/release [<cycle>]

    Takes a cycle off hold. Whatever has come due meanwhile then happens at once.

    Example: +cycle/release
    """
    cycle = calendar.hold(actor, cycle_number(typed), held=False)
    return reply(f"Cycle {cycle.number} is not on hold. The scheduler has it.")


@CYCLE.switch("admit", role=Role.STORYTELLER)
def admit(actor: Actor, typed: str) -> Screen:
    """+cycle/admit <character>[=replace]

    Admits orders that a player gave in time but never submitted, until the cycle is published.

    Staff can also admit late orders, before the roll. The player writes them in the open window,
    and this moves them back. If they had others there, add "replace".

    Example: +cycle/admit Mack=replace
    """
    name, consent = arguments.split_optional(typed, "=")
    name = arguments.required(name, "Say whose orders.")
    if not consent and (admitted := unsubmitted.admit(actor, name)):
        cycle, character = admitted
        return reply(f"{character.name}'s orders now count in {cycle}. This is logged.")
    cycle, character, _ = calendar.admit(actor, name, replacing=consent.lower() == "replace")
    return reply(f"{character.name}'s late orders now count in {cycle}. This is logged.")


@CYCLE.switch("resolve", role=Role.STAFF)
def resolve(actor: Actor, typed: str) -> Screen:
    """+cycle/resolve [now]

    Rolls the closed window into a draft that only storytellers see. Before the deadline it asks
    for "now", which makes this moment the deadline. While a draft exists it only shows that.
    A cycle of over 400 orders is rolled while the game goes on, and you are told when it is done.

    Example: +cycle/resolve now
    """
    cycle, again = resolving.resolve_now(actor, early=_early(typed))
    if not cycle.is_rolled:
        return screens.under_way(cycle)
    opening = f"Cycle {cycle.number} was already rolled. This is the same draft." if again else ""
    return desk_screens.overview(desk.overview(actor), actor.now, opening=opening)


@CYCLE.switch("publish", role=Role.STAFF)
def publish(actor: Actor, typed: str) -> Screen:
    """+cycle/publish [anyway]

    Applies all of the draft's effects and releases all of its reports, at once. Answers not yet
    written are marked as to follow, and an order that no one has read would lapse, so
    it names any such order and waits for "anyway".

    Example: +cycle/publish
    """
    typed, anyway = _insisting(typed)
    wanted = cycle_number("" if typed.lower() == "now" else typed)
    return _published(actor, resolving.publish_now(actor, wanted, anyway=anyway))


@CYCLE.switch("resolve/publish", role=Role.STAFF)
def resolve_and_publish(actor: Actor, typed: str) -> Screen:
    """+cycle/resolve/publish [now] [anyway]

    Does both, with no pause for rulings or answers.

    Example: +cycle/resolve/publish now
    """
    typed, anyway = _insisting(typed)
    cycle = resolving.resolve_and_publish(actor, early=_early(typed), anyway=anyway)
    return _published(actor, cycle)


def _insisting(typed: str) -> tuple[str, bool]:
    """Takes out the word "anyway", and says whether it was there."""
    words = [word for word in typed.split() if word.lower() != "anyway"]
    return " ".join(words), len(words) < len(typed.split())


def _early(typed: str) -> bool:
    if typed.lower() not in ("", "now"):
        raise UsageError(f'This takes only the word "now", not {quoted(typed)}.')
    return bool(typed)


def _moved(actor: Actor, cycle: Cycle) -> Screen:
    deadline = cycles.deadline_told(cycle, actor.now)
    return reply(f"Cycle {cycle.number} now closes at {deadline}. Players have been told.")


def _published(actor: Actor, cycle: Cycle) -> Screen:
    if not cycle.is_published:
        return screens.under_way(cycle)
    return screens.published(cycle, desk.owed(actor, cycle))

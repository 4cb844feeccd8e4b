"""The calendar: moving the deadline, resolving, publishing, and admitting late orders."""

from datetime import date
from functools import partial

from influence.core.actor import Actor, Role
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.screens.calendar import published, reports_due, under_way
from influence.cycles.windows.services import calendar as service
from influence.cycles.windows.services import cycles, desk, history, resolving, tallies
from influence.text.screens import Screen, Text, reply
from influence.text.words import counted
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import DESK, View, page
from influence.web.visits import Visit
from influence.web.windows import Countdown


@page(
    "desk/calendar/",
    "+cycle",
    role=Role.STORYTELLER,
    menu=(DESK, 35, "Calendar"),
    rolling=("close", "resolve", "resolve-now"),
)
def calendar(visit: Visit) -> View:
    actor = visit.actor
    actor.require(Role.STORYTELLER)
    is_staff, unpublished = actor.role is Role.STAFF, cycles.unpublished()
    if not unpublished:
        return View("calendar.html", "The calendar", {"opening": is_staff and _opening(visit)})
    tally = tallies.of(actor)
    context = {
        "countdown": Countdown.of(unpublished[-1], actor.now),
        "next": tally.cycle,
        "due": reports_due(tally.cycle),
        "tally": tally,
        "cycles": history.every_cycle(),
    }
    if is_staff:
        takes_late_orders = len(unpublished) > 1 and not unpublished[-2].is_rolled
        context |= {
            "steps": _steps(visit, tally.cycle, tally.to_do),
            "deadline": _deadline(visit, unpublished[-1]),
            "late": takes_late_orders and _admitting(visit, unpublished[-2]),
        }
    return View("calendar.html", "The calendar", context)


calendar.stands_for(
    {
        "+cycle/open": "Open the first window",
        "+cycle/extend": "Move the deadline",
        "+cycle/deadline": "Move the deadline",
        "+cycle/close": "Close",
        "+cycle/hold": "Hold",
        "+cycle/release": "Take it off hold",
        "+cycle/admit": "Admit late orders",
        "+cycle/resolve": "Resolve",
        "+cycle/publish": "Publish",
    }
)


def _opening(visit: Visit) -> Form:
    def open_first(day: date | None) -> str:
        cycle = service.open_first(visit.actor, day.isoformat() if day else "")
        return f"Cycle {cycle.number} is open."

    last = {"day": fields.day("Its last day, if not the usual", required=False)}
    return Form(
        visit, "open", "Open the first window", open_first, last, showing=None, style="primary"
    )


def _deadline(visit: Visit, cycle: Cycle) -> Form:
    def move(day: date, *, anyway: bool = False) -> str:
        moved = service.extend(visit.actor, None, day.isoformat(), earlier_too=True, anyway=anyway)
        return f"Cycle {moved.number} now closes at {cycles.moment(moved.deadline)}."

    return Form(
        visit,
        "deadline",
        "Move it, and tell everyone",
        move,
        {"day": fields.day("Its last day", cycle.window[1])},
        about=cycle.number,
        showing=cycle.deadline,
        title=f"The deadline of {cycle}",
    ).anyway("deadline-anyway", "Move it anyway", partial(move, anyway=True))


def _admitting(visit: Visit, cycle: Cycle) -> Form | None:
    def admit(name: str, replacing: bool) -> str:
        _, character, _ = service.admit(visit.actor, name, replacing=replacing)
        return f"{character.name}'s late orders now count in {cycle}. This is logged."

    if not (names := service.may_be_late(visit.actor)):
        return None
    whose = {
        "name": fields.choice("Whose orders in the open window", names),
        "replacing": fields.tick(f"They replace any that were given in {cycle}"),
    }
    title = f"Admit late orders to {cycle}"
    return Form(
        visit, "admit", "Admit them", admit, whose, about=cycle.number, showing=None, title=title
    )


def _steps(visit: Visit, cycle: Cycle, to_do: int) -> list[Form]:
    """The buttons that move this cycle on."""
    actor = visit.actor
    step = partial(Form, visit, about=cycle.number, showing=(cycle.state, cycle.held))
    if cycle.is_rolled:
        waiting = f"The desk still has {counted(to_do, 'order')} to see to. " * bool(to_do)
        sure = f"{waiting}Apply every effect, and release every report?"
        publish = partial(_publish, actor, cycle)
        steps = [step("publish", "Publish", publish, style="primary", confirm=sure)]
        steps[0].anyway("publish-anyway", "Publish anyway", partial(publish, anyway=True))
    else:
        steps = [step("resolve", "Resolve", partial(_resolve, actor), style="primary")]
        now = partial(_resolve, actor, early=True)
        steps[0].anyway("resolve-now", "End the window now, and resolve", now)
    if cycle.state == Cycle.State.OPEN:
        sure = "Make this moment the deadline?"
        close = partial(_close, actor, cycle)
        steps.append(step("close", "Close without rolling", close, confirm=sure))
    name, label = ("release", "Take it off hold") if cycle.held else ("hold", "Put it on hold")
    return [*steps, step(name, label, partial(_hold, actor, cycle, held=not cycle.held))]


def _resolve(actor: Actor, *, early: bool = False) -> Screen:
    cycle, _ = resolving.resolve_now(actor, early=early)
    if not cycle.is_rolled:
        return under_way(cycle)
    return reply(Text(f"Cycle {cycle.number} is rolled, as a draft.", "good"))


def _publish(actor: Actor, cycle: Cycle, *, anyway: bool = False) -> Screen:
    cycle = resolving.publish_now(actor, cycle.number, anyway=anyway)
    if not cycle.is_published:
        return under_way(cycle)
    return published(cycle, desk.owed(actor, cycle))


def _close(actor: Actor, cycle: Cycle) -> str:
    _, following = service.close_now(actor, cycle.number)
    return f"Cycle {cycle.number} is closed, and {following} is open. Nothing is rolled yet."


def _hold(actor: Actor, cycle: Cycle, *, held: bool) -> str:
    service.hold(actor, cycle.number, held=held)
    return f"The scheduler will {'not ' * held}roll and publish {cycle}."

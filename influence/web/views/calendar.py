"""The calendar: moving the deadline, resolving, publishing, and writing the news."""

from influence import config
from influence.actor import Role
from influence.cycles.screens.calendar import reports_due, under_way
from influence.cycles.services import cycles, history, resolving, tallies
from influence.errors import Refusal
from influence.text.screens import Screen, Text, reply
from influence.web.pages import View, page
from influence.web.visits import Visit
from influence.web.windows import Countdown


@page("desk/calendar/", "+cycle", role=Role.STORYTELLER, needs=config.has_windows)
def calendar(visit: Visit) -> View:
    actor = visit.actor
    context: dict[str, object] = {"is_staff": actor.role is Role.STAFF}
    if unpublished := cycles.unpublished():
        tally = tallies.of(actor)
        context |= {
            "countdown": Countdown.of(unpublished[-1], actor.now),
            "last_day": unpublished[-1].window[1].isoformat(),
            "next": tally.cycle,
            "due": reports_due(tally.cycle),
            "tally": tally,
            "cycles": history.every_cycle(),
        }
    return View("calendar.html", "The calendar", context)


@calendar.action("open", "deadline")
def set_last_day(visit: Visit) -> Screen:
    return visit.run(f"+cycle/{visit.text('do')}", visit.text("day"))


@calendar.action("close", "hold", "release", "publish")
def move_on(visit: Visit) -> Screen:
    """The form names its cycle, so that a second click cannot reach the next one."""
    return visit.run(f"+cycle/{visit.text('do')}", visit.required("cycle", "the cycle"))


@calendar.action("resolve", "resolve-now")
def resolve(visit: Visit) -> Screen:
    visit.actor.require(Role.STAFF)
    if str(cycles.oldest_unpublished().number) != visit.text("cycle"):
        raise Refusal("That cycle has been published since this page was drawn. Look again.")
    cycle, _ = resolving.resolve_now(visit.actor, early=visit.text("do") == "resolve-now")
    if not cycle.is_rolled:
        return under_way(cycle)
    return reply(
        Text(f"Cycle {cycle.number} is rolled, as a draft.", "good"),
        f"Players have seen nothing yet. {reports_due(cycle)}",
    )


@calendar.action("news")
def news(visit: Visit) -> Screen:
    text = visit.required("text", "the news")
    return visit.run("+cycle/news", f"@{visit.required('cycle', 'the cycle')}={text}")

"""A report as its reader will see it."""

from influence.core.actor import Role
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.screens import reports as screens
from influence.cycles.windows.services import answers, cycles, history, reports, tallies
from influence.errors import Refusal
from influence.text.screens import Screen, refusal_screen
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import DESK, View, after_the_first_window, or_missing, page
from influence.web.visits import Visit


@page("desk/preview/", "+cycle", role=Role.STORYTELLER, menu=(DESK, 60, "Previews"))
@after_the_first_window
def preview(visit: Visit) -> View:
    reader, number = visit.asked("reader"), visit.number("cycle")
    visit.actor.require(Role.STORYTELLER)
    with or_missing():
        cycle = cycles.numbered(number) if number else _latest_rolled()
    screen = _as_read(visit, reader, cycle.number) if reader else None
    context = {"cycle": cycle, "cycles": cycle_choices(), "reader": reader, "screen": screen}
    if screen and not screen.refused:
        context["tell"] = _telling(visit, reader, cycle)
    elif cycle.is_rolled:  # listing the readers takes a pass over the whole cycle
        context["names"] = tallies.of(visit.actor, cycle.number).names
    return View("preview.html", "A report, as its reader sees it", context)


preview.stands_for({"+cycle/tell": "Add to a report", "+cycle/preview": "Previews"})


def _latest_rolled() -> Cycle:
    waiting = cycles.oldest_unpublished()
    return waiting if waiting.is_rolled else cycles.latest_published() or waiting


def _telling(visit: Visit, reader: str, cycle: Cycle) -> Form:
    def tell(text: str) -> str:
        answers.add_entry(visit.actor, reader, text, cycle.number)
        return f"Added to the report for {cycle}."

    box = {"text": fields.prose("Add an entry to this report", rows=3)}
    about = f"{reader}@{cycle.number}"
    return Form(visit, "tell", "Add it", tell, box, about=about, showing=cycle.is_published)


def _as_read(visit: Visit, reader: str, number: int) -> Screen:
    """Names are public, so a slip in one can be explained."""
    try:
        return screens.report(reports.of_another(visit.actor, reader, number, preview=True))
    except Refusal as refusal:
        return refusal_screen(refusal)


def cycle_choices() -> dict[int, str]:
    return {each.number: f"Cycle {each.number} ({each.state})" for each in history.every_cycle()}

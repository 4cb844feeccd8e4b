"""The storyteller's wider views: the graph, the timeline, and a report as its reader sees it."""

from collections import Counter

from influence import config
from influence.actor import Role
from influence.cycles.screens import reports as screens
from influence.cycles.services import cycles, history, reports, tallies
from influence.errors import Refusal
from influence.rulesets.v20.services import intrigue, outages
from influence.text.screens import Screen, refusal_screen
from influence.web import graphs, timelines
from influence.web.pages import View, after_the_first_window, or_missing, page
from influence.web.visits import Visit

_MOST_BESET = 12


@page("desk/intrigue/", "+cycle", role=Role.STORYTELLER, needs=config.has_windows)
@after_the_first_window
def graph(visit: Visit) -> View:
    with or_missing():
        whole = intrigue.of_cycle(visit.actor, visit.number("cycle"))
    parties = graphs.parties(whole.moves)
    focus = next((each for each in parties if each.key == visit.asked("about")), None)
    drawn = graphs.draw(whole, focus)
    beset = Counter(party for move in whole.moves for party in move.against)
    context = {
        "cycle": whole.cycle,
        "cycles": _cycles(),
        "parties": {each.key: each.name for each in parties},
        "focus": focus,
        "graph": drawn,
        "guarded": list(dict.fromkeys(item for node in drawn.nodes for item in node.guards)),
        "beset": beset.most_common(_MOST_BESET),
    }
    return View("graph.html", f"The intrigue of {whole.cycle}", context)


@page("desk/out-of-action/", "+cycle", role=Role.STORYTELLER, needs=config.has_windows)
def timeline(visit: Visit) -> View:
    drawn = timelines.draw(outages.current(visit.actor), visit.actor.now)
    return View("timeline.html", "Out of action", {"timeline": drawn})


@page("desk/preview/", "+cycle", role=Role.STORYTELLER, needs=config.has_windows)
@after_the_first_window
def preview(visit: Visit) -> View:
    reader, number = visit.asked("reader"), visit.number("cycle")
    visit.actor.require(Role.STORYTELLER)
    with or_missing():
        cycle = cycles.numbered(number) if number else cycles.oldest_unpublished()
    screen = _as_read(visit, reader, cycle.number) if reader else None
    context = {"cycle": cycle, "cycles": _cycles(), "reader": reader, "screen": screen}
    if screen is None or screen.refused:  # listing the readers takes a pass over the whole cycle
        context["names"] = tallies.of(visit.actor, cycle.number).names
    return View("preview.html", "A report, as its reader sees it", context)


@preview.action("tell")
def tell(visit: Visit) -> Screen:
    whose = f"{visit.required('reader', 'the name')}@{visit.required('cycle', 'the cycle')}"
    return visit.run("+cycle/tell", f"{whose}={visit.required('text', 'the entry')}")


def _as_read(visit: Visit, reader: str, number: int) -> Screen:
    """Names are public, so a slip in one can be explained."""
    try:
        return screens.report(reports.of_another(visit.actor, reader, number, preview=True))
    except Refusal as refusal:
        return refusal_screen(refusal)


def _cycles() -> dict[int, str]:
    return {each.number: f"Cycle {each.number} ({each.state})" for each in history.every_cycle()}

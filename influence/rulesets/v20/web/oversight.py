"""The storyteller's wider views: the graph of intrigue, and the timeline of harm."""

from collections import Counter

from influence.core.actor import Role
from influence.rulesets.v20.services import intrigue, outages
from influence.rulesets.v20.web import graphs, timelines
from influence.web.pages import STORY, View, after_the_first_window, or_missing, page
from influence.web.views.previews import cycle_choices
from influence.web.visits import Visit

_MOST_BESET = 12


@page("desk/intrigue/", "+cycle", role=Role.STORYTELLER, menu=(STORY, 40, "Intrigue"))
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
        "cycles": cycle_choices(),
        "parties": {each.key: each.name for each in parties},
        "focus": focus,
        "graph": drawn,
        "edges": graphs.paths(drawn.edges),
        "guarded": list(dict.fromkeys(item for node in drawn.nodes for item in node.guards)),
        "beset": beset.most_common(_MOST_BESET),
    }
    return View("graph.html", f"The intrigue of {whole.cycle}", context)


@page("desk/out-of-action/", "+cycle", role=Role.STORYTELLER, menu=(STORY, 50, "Out of action"))
def timeline(visit: Visit) -> View:
    drawn = timelines.draw(outages.current(visit.actor), visit.actor.now)
    return View("timeline.html", "Out of action", {"timeline": drawn})

"""A player's dashboard."""

from collections.abc import Sequence
from typing import Any

from influence.notices import services as notices
from influence.notices.models import Notice
from influence.text.screens import Screen, Text, reply
from influence.web.forms import Form
from influence.web.pages import OWN, View, page
from influence.web.visits import Visit


@page("", "+influence", menu=(OWN, 10, "Dashboard"))
def home(visit: Visit) -> View:
    actor = visit.actor
    waiting = notices.waiting(actor)
    told = (each for each in notices.screen(waiting, actor.now).blocks if isinstance(each, Text))
    context: dict[str, Any] = {
        "notices": [Text(each.text) for each in told],
        "dismiss": _dismissing(visit, waiting),
        "panels": [panel.template for panel in home.panels if panel.template],
    }
    for panel in home.panels:
        context |= panel.show(visit)
    return View("home.html", f"{actor.name}'s influence", context)


home.stands_for(
    {"+influence": "Dashboard", "+influence/undo": "Undo", "+influence/choose": "Dashboard"}
)


def _dismissing(visit: Visit, waiting: Sequence[Notice]) -> Form:
    def dismiss() -> Screen:
        notices.delivered(waiting)
        return reply()

    shown = [(each.text, each.created) for each in waiting]
    return Form(visit, "dismiss", "Dismiss", dismiss, showing=shown)

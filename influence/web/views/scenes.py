"""Settling the orders that are held for live play."""

from influence.core.actor import Role
from influence.cycles.results import OUTCOMES
from influence.cycles.windows.screens import amending as screens
from influence.cycles.windows.services import amending, scenes
from influence.cycles.windows.services.items import Item
from influence.text.screens import Screen
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import DESK, View, page
from influence.web.parts import Card, cards
from influence.web.visits import Visit

_SETTLED = {word: label for word, label in OUTCOMES.items() if word != "scene"}


@page("desk/scenes/", "+cycle", role=Role.STORYTELLER, menu=(DESK, 25, "Scenes"))
def held_scenes(visit: Visit) -> View:
    forms = [_settling(visit, item) for item in scenes.waiting(visit.actor)]
    return cards(
        "Scenes to play",
        *forms,
        None if forms else Card("", screens.held([]).blocks),
        lede="Each order waits, with its harm, until you say what came of it.",
    )


held_scenes.stands_for({"+cycle/settle": "Scenes"})


def _settling(visit: Visit, item: Item) -> Form:
    def settle(outcome: str, text: str) -> Screen:
        return screens.settled(amending.settle(visit.actor, item.full_address, outcome, text))

    boxes = {
        "outcome": fields.choice("Outcome", _SETTLED),
        "text": fields.prose(f"What {item.owner} reads", required=False),
    }
    return Form(
        visit,
        "settle",
        "Settle it",
        settle,
        boxes,
        about=item.full_address,
        showing=item.desk_summary,
        title=f"{item.address}: {item.desk_summary}",
    )

"""The ledger, for a storyteller: who is moving against whom, the latest turns, and the news."""

from functools import partial
from typing import Any

from influence.characters.models import Character
from influence.core import config
from influence.core.actor import Role
from influence.cycles.ledger import journals, orders, oversight, screens, undoing
from influence.cycles.ledger.models import PastTurn
from influence.text import times
from influence.text.screens import Screen, Table, Text
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import DESK, View, page, panel
from influence.web.parts import Card, Line, Lines, cards, pager
from influence.web.visits import Visit


@page("desk/turns/", "+cycle", role=Role.STORYTELLER, menu=(DESK, 25, "Under way"))
def turns(visit: Visit) -> View:
    def announce(text: str) -> str:
        journals.announce(visit.actor, text)
        return "Added to the public news."

    number = visit.number("page") or 1
    past, more = undoing.recent(visit.actor, "", number)
    rows = [(each.who, each.against, each.how) for each in oversight.conflicts(visit.actor, "")]
    conflicts = Table(("Who", "Against", "How"), rows) if rows else Text("There are none.")
    box = {"text": fields.prose("What everyone hears, at once", rows=3)}
    return cards(
        "Under way",
        Card("Conflicts", [conflicts]),
        Lines("The latest turns", [_line(visit, each) for each in past]),
        pager("turns", number, more=more),
        Form(visit, "announce", "Add to the news", announce, box, showing=None, title="News"),
    )


turns.stands_for({"+cycle/undo": "Under way", "+cycle/conflicts": "Under way"})


@panel("person")
def holdings(visit: Visit, who: Character) -> dict[str, Any]:
    def tell(text: str) -> str:
        journals.tell(visit.actor, who.name, text)
        return f"Added to {who.name}'s journal."

    sheets = orders.sheets(visit.actor, who.name, with_ratings=True)[1]
    box = {"text": fields.prose(f"Write in {who.name}'s journal", rows=3)}
    telling = Form(visit, "tell", "Add it", tell, box, about=who.name, showing=None)
    return {"parts": [*(Card(game.ruleset.title, blocks) for game, blocks in sheets), telling]}


def _line(visit: Visit, past: PastTurn) -> Line:
    undo = partial(_undo, visit, past.tag)
    sure = f"Undo this turn of {past.actor.name}'s?"
    forms = []
    if undoing.is_free_to_undo(past):
        forms.append(Form(visit, "undo", "Undo", undo, about=past.tag, showing=None, confirm=sure))
    when = times.local_day(past.at, config.zone())
    return Line(past.actor.name, "", f"{when}: {past.line[:200]}", forms=forms)


def _undo(visit: Visit, tag: str) -> Screen:
    return screens.undone(undoing.undo(visit.actor, tag))

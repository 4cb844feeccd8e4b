"""Taking words back from a report, a journal or the news, and other things to put right."""

from functools import partial

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles import retracting, screens
from influence.cycles.said import Said
from influence.text.screens import Quote, Screen, hint
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import DESK, Go, View, address, or_missing, page
from influence.web.parts import Card, Links, cards
from influence.web.visits import Visit


@page("desk/corrections/", "+cycle", role=Role.STORYTELLER, menu=(DESK, 68, "Corrections"))
def corrections(visit: Visit) -> View:
    def look(name: str) -> Go:
        return Go(address("corrections", name=retracting.listed(visit.actor, name, 1)[0]))

    visit.actor.require(Role.STORYTELLER)
    if name := visit.asked("name"):
        return _entries(visit, name)
    readers = {
        retracting.NEWS: "The news",
        **{each: each for each in characters.in_play(visit.actor)},
    }
    whose = {"name": fields.choice("From whose reports", readers)}
    return cards(
        "Corrections",
        Form(visit, "look", "Show the entries", look, whose, showing=None, title="Take words back"),
        *(part for each in corrections.panels for part in each.show(visit).values()),
    )


corrections.stands_for({"+cycle/retract": "Take words back"})


def _entries(visit: Visit, name: str) -> View:
    number = visit.number("page") or 1
    with or_missing():
        name, entries, more = retracting.listed(visit.actor, name, number)
    older = {"Older": address("corrections", name=name, page=number + 1)}
    return cards(
        f"What can be taken back: {name}",
        *(_entry(visit, name, each) for each in entries),
        Links(older) if more else None,
        lede="" if entries else "There is nothing.",
    )


def _entry(visit: Visit, name: str, said: Said) -> Card:
    def change(text: str = "") -> Screen:
        return screens.retracted(retracting.entry(visit.actor, name, said.tag, text), text)

    form = partial(Form, visit, about=said.tag, showing=None)
    box = {"text": fields.prose("New words", rows=2)}
    forms = [
        form("replace", "Replace it", change, box),
        form("withdraw", "Withdraw it", change, style="danger"),
    ]
    return Card(screens.dateline(said), [Quote(said.text), hint(screens.reach(said))], forms)

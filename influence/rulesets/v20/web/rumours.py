"""The storytellers' bank of rumors."""

from functools import partial

from influence.core.actor import Role
from influence.rulesets.v20.models import Rumour
from influence.rulesets.v20.services import rumours as service
from influence.text.screens import Span
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import STORY, View, page
from influence.web.parts import Line, Lines, cards, pager
from influence.web.visits import Visit

_PAGE = 50


@page("desk/rumors/", "+cycle", role=Role.STORYTELLER, menu=(STORY, 36, "Rumors"))
def rumors(visit: Visit) -> View:
    def add(topic: str, grade: int, text: str, false: bool) -> str:
        about, _ = service.add(visit.actor, topic, text, grade, true=not false)
        return f"The rumor about {about} is in the bank."

    bank, number = service.bank(visit.actor, ""), visit.number("page") or 1
    shown = bank[(number - 1) * _PAGE : number * _PAGE]
    boxes = {
        "topic": fields.choice("About", list(service.topics())),
        "grade": fields.number("Heard from this many successes", 1, 20, 1),
        "text": fields.prose("The rumor", rows=3),
        "false": fields.tick("It is false"),
    }
    return cards(
        "Rumors",
        Lines("", [_line(visit, *each) for each in shown], "The bank is empty."),
        pager("rumors", number, more=len(bank) > number * _PAGE),
        Form(
            visit, "rumor", "Add it", add, boxes, showing=None, title="A new rumor", style="primary"
        ),
        lede="An asset that listens for rumors hears those in its area.",
    )


rumors.stands_for({"+cycle/rumors": "Rumors", "+cycle/rumor": "Rumors"})


def _line(visit: Visit, about: str, rumour: Rumour) -> Line:
    retire = partial(_retire, visit, rumour.pk)
    sure = "Take this rumor out of the bank?"
    form = Form(visit, "retire", "Remove", retire, about=rumour.pk, showing=None, confirm=sure)
    truth = None if rumour.true else Span("False", "warn")
    return Line(rumour.text, "", f"{about}, grade {rumour.grade}", truth, [form])


def _retire(visit: Visit, number: int) -> str:
    service.retire(visit.actor, number)
    return "The rumor is out of the bank."

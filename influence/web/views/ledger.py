"""What the ledger adds to the dashboard, the city's page and the rules."""

from typing import Any

from influence.core import config
from influence.cycles.ledger import journals, questions, undoing
from influence.cycles.ledger import orders as ledger
from influence.cycles.ledger import screens as ledger_screens
from influence.cycles.ledger.commands import desk
from influence.cycles.ledger.models import Awaited
from influence.cycles.ledger.rulesets import Chosen
from influence.text.screens import Screen, reply
from influence.web import seam_reference
from influence.web.forms import Form
from influence.web.pages import panel
from influence.web.views.questions import answering_form
from influence.web.visits import Visit


@panel("city")
def news(visit: Visit, number: int) -> dict[str, Any]:
    heard, more = journals.page(visit.actor, "", number, news=True)
    shown = ledger_screens.report("", heard[::-1], "") if heard else None
    return {"clocks": desk.dates(visit.actor, ""), "heard": shown, "more": more}


@panel("rules")
def rules(visit: Visit) -> dict[str, Any]:
    return {game.ruleset.title: seam_reference.chapter(game) for game in config.parts(Chosen)}


@panel("home")
def sheets(visit: Visit) -> dict[str, Any]:
    held, asked = ledger.sheets(visit.actor, with_ratings=True)[1], questions.asked_of(visit.actor)
    return {
        "sheets": [(game.ruleset.title, blocks) for game, blocks in held],
        "take_back": _taking_back(visit),
        "asked": [(row, _choosing(visit, number, row)) for number, row in enumerate(asked, 1)],
    }


def _taking_back(visit: Visit) -> Form | None:
    def undo() -> Screen:
        return ledger_screens.undone(*undoing.undo_own(visit.actor))

    past = undoing.takes_back(visit.actor)
    if past is None:
        return None
    label, last = "Take back your last order", past.line.partition(": ")[0].partition(" ")[2]
    return Form(visit, "take-back", label, undo, about=past.tag, showing=None, note=last)


def _choosing(visit: Visit, number: int, row: Awaited) -> Form:
    def choose(text: str) -> Screen:
        chosen, outcome = questions.choose(visit.actor, str(number), text)
        return reply(f"You choose {chosen}.", *outcome)

    return answering_form(visit, row, choose)

"""What storytellers keep for themselves: plot notes, and the log."""

from typing import get_args

from influence.audit.models import Kind
from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.screens import desk as screens
from influence.cycles.windows.services import answers, oversight
from influence.errors import Refusal
from influence.text.screens import Screen, Text, refusal_screen, reply
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import STORY, View, address, page
from influence.web.parts import Card, Links, Part, Search, cards, pager
from influence.web.visits import Visit


@page("desk/plot/", "+cycle", role=Role.STORYTELLER, menu=(STORY, 34, "Plot notes"))
def plot(visit: Visit) -> View:
    visit.actor.require(Role.STORYTELLER)
    about = visit.asked("about")
    try:
        parts = _notes_on(visit, about) if about else []
    except Refusal as refusal:
        parts = [Card("", refusal_screen(refusal).blocks)]
    search = Search("about", "About whom or where", about, characters.in_play(visit.actor))
    lede = "Only storytellers see these. They appear beside any order or question that they touch."
    return cards("Plot notes", search, *parts, lede=lede)


@page("desk/log/", "+cycle", role=Role.STORYTELLER, menu=(STORY, 90, "Log"))
def log(visit: Visit) -> View:
    visit.actor.require(Role.STORYTELLER)
    about, number = visit.asked("about"), visit.number("page") or 1
    try:
        entries, more = oversight.log(visit.actor, about, number)
        shown = screens.log(entries, "")
    except Refusal as refusal:
        shown, more = refusal_screen(refusal), False
    searched = "" if about in get_args(Kind) else about
    kinds = {kind.title(): address("log", about=kind) for kind in get_args(Kind)}
    return cards(
        "The log",
        Links({"Everything": address("log"), **kinds}),
        Search("about", "By or about a character", searched, characters.in_play(visit.actor)),
        Card("", shown.blocks),
        pager("log", number, more=more, about=about),
    )


plot.stands_for({"+cycle/plot": "Plot notes"}, lambda about: address("plot", about=about))
log.stands_for({"+cycle/log": "The log"}, lambda about: address("log", about=about))


def _notes_on(visit: Visit, about: str) -> list[Part]:
    def add(text: str) -> str:
        answers.plot(visit.actor, about, text)
        return f"Added to the plot notes on {label}."

    def clear() -> Screen:
        return reply("Removed:", *screens.plot_notes(answers.clear_plot(visit.actor, about)[1]))

    label, notes = answers.plot(visit.actor, about, None)
    is_staff, clearing = visit.actor.role is Role.STAFF, None
    if any(is_staff or each.author_name == visit.actor.name for each in notes):
        button, shown = "Clear them" if is_staff else "Clear mine", [each.text for each in notes]
        sure = "Remove these notes?"
        clearing = Form(visit, "clear", button, clear, about=label, showing=shown, confirm=sure)
    box = {"text": fields.prose(f"A new note on {label}")}
    return [
        Card(label, list(screens.plot_notes(notes)) or [Text("There are none.")], [clearing]),
        Form(visit, "plot", "Add it", add, box, about=label, showing=None, style="primary"),
    ]

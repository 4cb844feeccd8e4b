"""Looking back: a search of what has been written, and one character's story."""

from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.screens import chronicle as screens
from influence.cycles.windows.services import chronicle
from influence.errors import Refusal
from influence.text.screens import refusal_screen
from influence.web.pages import STORY, View, address, page
from influence.web.parts import Card, Links, Part, Search, cards
from influence.web.visits import Visit


@page("desk/chronicle/", "+cycle", role=Role.STORYTELLER, menu=(STORY, 55, "Chronicle"))
def looking_back(visit: Visit) -> View:
    actor, words, name = visit.actor, visit.asked("words"), visit.asked("name")
    actor.require(Role.STORYTELLER)
    parts: list[Part] = [
        Search("words", "Search orders, answers and notes", words),
        Search("name", "A character's story", name, characters.in_play(actor)),
    ]
    try:
        if words:
            parts.append(Card("Found", screens.found(chronicle.search(actor, words)).blocks))
        elif name:
            story = chronicle.story(actor, name, visit.number("page") or 1)
            told = screens.story(story)
            parts += [Card(told.title, told.blocks), _pages(story)]
    except Refusal as refusal:
        parts.append(Card("", refusal_screen(refusal).blocks))
    return cards("The chronicle", *parts)


def _pages(story: chronicle.Story) -> Links | None:
    numbers = range(1, story.pages + 1)
    links = {f"Page {n}": address("looking_back", name=story.name, page=n) for n in numbers}
    return Links(links) if len(links) > 1 else None

"""Writing the city's news, and the news that waits to be published."""

from influence.core.actor import Role
from influence.cycles.windows.services import answers, cycles
from influence.text.screens import Quote, Screen, Text, reply
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import DESK, View, page
from influence.web.parts import Card, cards
from influence.web.visits import Visit


@page("desk/news/", "+cycle", role=Role.STORYTELLER, menu=(DESK, 65, "News"))
def news(visit: Visit) -> View:
    def add(text: str) -> str:
        answers.add_entry(actor, None, text, cycle.number)
        return f"Added to the news. It goes out when {cycle} is published."

    def take_back() -> Screen:
        return reply("Taken out of the news:", Quote(answers.remove_entry(actor, None)[1].text))

    actor, cycle = visit.actor, cycles.oldest_unpublished()
    waiting = answers.waiting_entries(actor, None)
    blocks = [
        block for each in waiting for block in (Text(each.author_name, "label"), Quote(each.text))
    ]
    shown = [each.text for each in waiting]
    last = Form(visit, "unnews", "Take back the last", take_back, showing=shown) if shown else None
    box = {"text": fields.prose(f"What everyone hears when {cycle} is published", rows=3)}
    return cards(
        "The city's news",
        Card(f"Waiting for {cycle}", blocks or [Text("Nothing yet.", "hint")], [last]),
        Form(visit, "news", "Add to the news", add, box, about=cycle.number, showing=None),
    )


news.stands_for({"+cycle/news": "News"})

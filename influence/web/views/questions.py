"""The questions that the rulesets on the seam leave to a storyteller."""

from functools import partial

from influence.core import config
from influence.core.actor import Role
from influence.cycles.ledger import questions as asked
from influence.cycles.ledger import turns
from influence.cycles.ledger.models import Awaited
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam.turn import Filled
from influence.cycles.seam.usage import Usage
from influence.cycles.windows.screens.desk import plot_notes
from influence.text.screens import Screen, Text, reply
from influence.text.words import sentence
from influence.web import fields, usages
from influence.web.forms import Act, Form
from influence.web.pages import DESK, Go, View, address, page
from influence.web.visits import Visit


@page("desk/questions/", "+cycle", role=Role.STORYTELLER, menu=(DESK, 20, "Questions"))
def questions(visit: Visit) -> View:
    def answer(text: str, filled: Filled | None = None) -> Go:
        _, outcome = asked.answer(visit.actor, tag, text, filled)
        return Go(address("questions"), reply(Text("Answered.", "good"), *outcome))

    waiting = asked.on_the_desk(visit.actor)
    tag = visit.asked("tag") or next((row.tag for row in waiting), "")
    context: dict[str, object] = {"waiting": waiting, "tag": tag}
    if any(row.tag == tag for row in waiting):
        question = asked.look(visit.actor, tag)
        context |= {
            "question": question,
            "forms": _forms(visit, question, answer),
            "plot_notes": list(plot_notes(asked.plot_notes(visit.actor, question))),
        }
    return View("questions.html", "Questions", context, address("questions", tag=tag))


def _tagged(subject: str) -> str:
    return address("questions", tag=subject[1:]) if subject.startswith("?") else ""


questions.stands_for({"+cycle/queue": "Questions", "+cycle/next": "Questions"})
questions.stands_for({"+cycle/view": "The question", "+cycle/answer": "Answer"}, _tagged)


def _forms(visit: Visit, row: Awaited, answer: Act) -> list[Form]:
    """A form for each way to answer, if the ruleset has declared them."""

    def answer_with(way: int, usage: Usage, **values: object) -> str | Screen | Go:
        values[usage.slots[0].key] = True  # the button is the answer's first word
        words, text = usages.written(usage, values)
        return answer(words + (text and f": {text}"), usages.filled(way, usage, values))

    game = next(each for each in config.parts(Chosen) if each.key == row.ruleset)
    turn, forms = turns.reading(game, visit.actor), []
    for way, usage in enumerate(game.ruleset.ways_to_answer(turn, turns.event_of(game, row))):
        word, boxes = usage.slots[0].name, usages.boxes(visit.actor, turn, usage, {})
        del boxes[usage.slots[0].key]
        act, style = partial(answer_with, way, usage), "" if way else "primary"
        forms.append(
            Form(
                visit,
                word,
                sentence(word),
                act,
                boxes,
                about=row.tag,
                showing=row.question,
                style=style,
            )
        )
    return forms or [answering_form(visit, row, answer)]


def answering_form(visit: Visit, row: Awaited, answer: Act) -> Form:
    """A button for each of the question's options, or a box if it has none."""
    if not row.options:
        box = {"text": fields.prose("Your answer", rows=6)}
        return Form(
            visit,
            "answer",
            "Answer",
            answer,
            box,
            about=row.tag,
            showing=row.question,
            style="primary",
        )
    first, *others = [(each, sentence(each), partial(answer, each)) for each in row.options]
    form = Form(visit, *first, about=row.tag, showing=row.question)
    for button in others:
        form.also(*button)
    return form

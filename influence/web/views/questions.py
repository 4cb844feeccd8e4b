"""The questions that the rulesets on the seam leave to a storyteller."""

import re
from functools import partial

from influence.core import config
from influence.core.actor import Role
from influence.cycles.ledger import questions as asked
from influence.cycles.ledger import turns
from influence.cycles.ledger.models import Awaited
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam.usage import Usage
from influence.text.screens import Screen, Text, reply
from influence.text.words import sentence
from influence.web import fields, usages
from influence.web.forms import Act, Form
from influence.web.pages import DESK, Go, View, address, page
from influence.web.visits import Visit


@page("desk/questions/", "+cycle", role=Role.STORYTELLER, menu=(DESK, 20, "Questions"))
def questions(visit: Visit) -> View:
    def answer(text: str) -> Go:
        _, outcome = asked.answer(visit.actor, tag, text)
        return Go(address("questions"), reply(Text("Answered.", "good"), *outcome))

    waiting = asked.on_the_desk(visit.actor)
    tag = visit.asked("tag") or next((row.tag for row in waiting), "")
    context: dict[str, object] = {"waiting": waiting, "tag": tag}
    if any(row.tag == tag for row in waiting):
        question = asked.look(visit.actor, tag)
        context |= {"question": question, "forms": _forms(visit, question, answer)}
    return View("questions.html", "Questions", context, address("questions", tag=tag))


def _tagged(subject: str) -> str:
    return address("questions", tag=subject[1:]) if subject.startswith("?") else ""


questions.stands_for({"+cycle/queue": "Questions", "+cycle/next": "Questions"})
questions.stands_for({"+cycle/view": "The question", "+cycle/answer": "Answer"}, _tagged)


def _forms(visit: Visit, row: Awaited, answer: Act) -> list[Form]:
    """A form for each way to answer, if the ruleset has declared them."""

    def answer_with(word: str, usage: Usage, **values: object) -> str | Screen | Go:
        words, text = usages.written(usage, values)
        return answer(f"{word} {words}".strip() + (text and f": {text}"))

    game = next(each for each in config.parts(Chosen) if each.key == row.ruleset)
    if row.kind not in game.ruleset.answers:
        return [answering_form(visit, row, answer)]
    turn, forms = turns.reading(game, visit.actor), []
    for line in game.ruleset.answers[row.kind](turn, turns.event_of(game, row)):
        word = re.findall(r"\w+", line)[0]
        usage = game.ruleset.usage(line.removeprefix(word))
        act, boxes = partial(answer_with, word, usage), usages.boxes(visit.actor, turn, usage, {})
        forms.append(
            Form(visit, word, sentence(word), act, boxes, about=row.tag, showing=row.question)
        )
    return forms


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

"""The questions that the rulesets on the seam leave to a storyteller."""

from influence.actor import Role
from influence.cycles.ledger import questions as asked
from influence.text.screens import Text, reply
from influence.web.pages import Go, View, address, has_ledger, or_missing, page
from influence.web.visits import Visit


@page("desk/questions/", "+cycle", role=Role.STORYTELLER, needs=has_ledger)
def questions(visit: Visit) -> View:
    waiting = asked.on_the_desk(visit.actor)
    tag = visit.asked("tag") or next((row.tag for row in waiting), "")
    with or_missing():
        question = asked.look(visit.actor, tag) if tag else None
    return View("questions.html", "Questions", {"waiting": waiting, "question": question})


@questions.action("answer")
def answer(visit: Visit) -> Go:
    text = visit.required("text", "the answer")
    _, outcome = asked.answer(visit.actor, visit.text("tag"), text)
    return Go(address("questions"), reply(Text("Answered.", "good"), *outcome))

"""Giving an order under a ruleset on the seam. Each verb's form is made from its usage."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import Http404

from influence.core import limits
from influence.core.actor import Role
from influence.cycles.ledger import orders, turns
from influence.cycles.ledger.orders import Typed
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import Turn, matching
from influence.cycles.seam.ruleset import Verb
from influence.cycles.seam.usage import Usage
from influence.errors import Refusal
from influence.text.help import with_mentions
from influence.text.screens import Screen, refusal_screen
from influence.text.words import listed, sentence
from influence.web import usages
from influence.web.forms import UPDATE, Form
from influence.web.pages import OWN, View, address, page
from influence.web.visits import Visit


@dataclass(frozen=True)
class Offered:
    id: str
    game: Chosen
    verb: Verb
    is_able: bool


@page("act/", "+influence", menu=(OWN, 20, "Act"), rolling=("give",))
def act(visit: Visit) -> View:
    turns.catch_all_up(visit.actor.now)
    reading: dict[str, Turn[Any]] = {}
    offered = []
    for game, verb in _verbs(visit.actor.role):
        turn = reading[game.key] = reading.get(game.key) or turns.reading(game, visit.actor)
        can_fill = any(not usages.lacking(turn, each) for each in game.ruleset.usages(verb))
        offered.append(Offered(_id(game, verb), game, verb, verb.able(turn) and can_fill))
    context: dict[str, Any] = {"offered": [each for each in offered if each.is_able]}
    if wanted := visit.asked("verb"):
        chosen = next((each for each in offered if each.id == wanted), None)
        if chosen is None:
            raise Http404
        context |= _opened(visit, chosen, reading[chosen.game.key])
    return View("act.html", "Give an order", context)


def _mentioned(subject: str, *, for_staff: bool) -> str | tuple[str, str]:
    name, _, words = subject.partition(": ")[0].removesuffix(":").partition(" ")
    named = [
        pair for pair in orders.verbs(Role.STAFF, for_staff=for_staff) if name in pair[1].names
    ]
    # Where two rulesets share a verb, the mention is most like its own verb's usage.
    for game, verb in sorted(named, key=lambda pair: subject not in pair[1].help.usage[0]):
        return sentence(name), address("act", verb=_id(game, verb), given=words) + "#open"
    return "" if subject else ("Act", address("act"))


act.stands_for(
    {"+influence/add": "Act", "+influence/verbs": "Act", "+influence/odds": "Act"},
    partial(_mentioned, for_staff=False),
)
act.stands_for({"+influence/staff": "Act"}, partial(_mentioned, for_staff=True))


def _verbs(role: Role) -> list[tuple[Chosen, Verb]]:
    every = [*orders.verbs(role, for_staff=False), *orders.verbs(role, for_staff=True)]
    return sorted(every, key=lambda pair: (pair[1].role, _id(*pair)))


def _id(game: Chosen, verb: Verb) -> str:
    """A storyteller's verb may share a player's name."""
    return f"{game.key} {verb.names[0]}{' (staff)' * bool(verb.role)}"


def _opened(visit: Visit, chosen: Offered, turn: Turn[Any]) -> dict[str, Any]:
    ways = chosen.game.ruleset.usages(chosen.verb)
    context: dict[str, Any] = {
        "chosen": chosen,
        "about": list(map(with_mentions, chosen.verb.help.paragraphs)),
        "lacking": listed((each.lower() for each in usages.lacking(turn, ways[0])), "or"),
        "forms": [],
    }
    for number, usage in enumerate(ways, 1):
        if chosen.is_able and not usages.lacking(turn, usage):
            form = _giving(visit, chosen, turn, usage, f"{chosen.id} {number}")
            context["forms"].append(form)
            if form.is_bound and visit.text("do") == UPDATE and not chosen.verb.role:
                context["preview"] = _preview(visit, chosen, usage, form)
    return context


def _giving(visit: Visit, chosen: Offered, turn: Turn[Any], usage: Usage, about: str) -> Form:
    def give(**values: Any) -> Screen:
        return Screen(orders.give(visit.actor, _order(chosen, usage, values)))

    given = matching.in_order(usage, visit.asked("given")[: limits.TITLE_LENGTH])
    label = "Show it" if chosen.verb.reads_only else "Give the order"
    leading = usage.head[0] if usage.head and isinstance(usage.head[0], str) else ""
    return Form(
        visit,
        "give",
        label,
        give,
        usages.boxes(visit.actor, turn, usage, given),
        about=about,
        showing=usages.offered(turn, usage),
        title=sentence(leading),
        style="primary",
    )


def _order(chosen: Offered, usage: Usage, values: dict[str, Any]) -> Typed:
    """The ledger keeps, logs and undoes an order as its words."""
    words, text = usages.written(usage, values)
    return orders.worded(chosen.game, chosen.verb, words, text)


def _preview(visit: Visit, chosen: Offered, usage: Usage, form: Form) -> Screen:
    try:
        order = _order(chosen, usage, form.values(lenient=True))
        return Screen(orders.preview(visit.actor, order))
    except Refusal as refusal:
        return refusal_screen(refusal)

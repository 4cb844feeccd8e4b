"""Giving an order under a ruleset on the seam. Each verb's form is made from its usage."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.http import Http404

from influence.characters import models
from influence.core import limits
from influence.core.actor import Role
from influence.cycles.ledger import orders, turns
from influence.cycles.ledger.orders import Typed
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import Turn, splitting
from influence.cycles.seam.arguments import Character, Order
from influence.cycles.seam.ruleset import Verb
from influence.cycles.seam.usage import Usage, slots_in
from influence.errors import Refusal
from influence.text.help import with_mentions
from influence.text.screens import Screen, refusal_screen
from influence.text.words import listed, sentence
from influence.web import usages
from influence.web.forms import UPDATE, Form
from influence.web.pages import OWN, View, address, or_missing, page, panel
from influence.web.parts import Line, Lines
from influence.web.visits import Visit


@dataclass(frozen=True)
class Offered:
    """`outer` is the storyteller's verb, and the NPC's name, if it is given for someone else."""

    id: str
    game: Chosen
    verb: Verb
    is_able: bool
    outer: tuple["Offered", str] | None = None


@page("act/", "+influence", menu=(OWN, 20, "Act"), rolling=("give",))
def act(visit: Visit) -> View:
    turns.catch_all_up(visit.actor.now)
    reading: dict[str, Turn[Any]] = {}
    offered = []
    for game, verb in _verbs(visit.actor.role):
        turn = reading[game.key] = reading.get(game.key) or turns.reading(game, visit.actor)
        offered.append(Offered(_id(game, verb), game, verb, _is_able(game, verb, turn)))
    context: dict[str, Any] = {"offered": [each for each in offered if each.is_able]}
    if wanted := visit.asked("verb"):
        chosen = next((each for each in offered if each.id == wanted), None)
        if chosen is None:
            raise Http404
        usage, *_ = chosen.game.ruleset.usages(chosen.verb)
        is_for_another = any(isinstance(each.kind, Order) for each in usage.slots)
        opened = _opened_for_another if is_for_another else _opened
        given = visit.asked("given")[: limits.TITLE_LENGTH]
        context |= {"chosen": chosen, **opened(visit, chosen, reading[chosen.game.key], given)}
    return View("act.html", "Give an order", context)


def _is_able(game: Chosen, verb: Verb, turn: Turn[Any]) -> bool:
    can_fill = (not usages.lacking(turn, each) for each in game.ruleset.usages(verb))
    return verb.able(turn) and any(can_fill)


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


@panel("person")
def rulings_on(visit: Visit, who: models.Character) -> dict[str, Any]:
    """Links to the storyteller's verbs that begin with a character."""
    lines = [
        Line(
            sentence(verb.names[0]),
            address("act", verb=_id(game, verb), given=who.name) + "#open",
            with_mentions(verb.help.summary),
        )
        for game, verb in orders.verbs(visit.actor.role, for_staff=True)
        for slot in game.ruleset.usages(verb)[0].slots[:1]
        if isinstance(slot.kind, Character)
    ]
    return {"parts": [Lines(f"Rule on {who.name}", lines)] if lines else []}


def _verbs(role: Role) -> list[tuple[Chosen, Verb]]:
    every = [*orders.verbs(role, for_staff=False), *orders.verbs(role, for_staff=True)]
    return sorted(every, key=lambda pair: (pair[1].role, _id(*pair)))


def _id(game: Chosen, verb: Verb) -> str:
    """A storyteller's verb may share a player's name."""
    return f"{game.key} {verb.names[0]}{' (staff)' * bool(verb.role)}"


def _opened(visit: Visit, chosen: Offered, turn: Turn[Any], given: str) -> dict[str, Any]:
    ways = chosen.game.ruleset.usages(chosen.verb)
    context: dict[str, Any] = {
        "heading": chosen.verb.names[0],
        "about": list(map(with_mentions, chosen.verb.help.paragraphs)),
        "lacking": listed((each.lower() for each in usages.lacking(turn, ways[0])), "or"),
        "has_preview": not (chosen.verb.role or chosen.verb.reads_only or chosen.outer),
        "forms": [],
    }
    for way, usage in enumerate(ways):
        if chosen.is_able and not usages.lacking(turn, usage):
            form = _giving(visit, chosen, turn, way, given)
            context["forms"].append(form)
            if form.is_bound and visit.text("do") == UPDATE and context["has_preview"]:
                context["preview"] = _preview(visit, chosen, way, form)
    return context


def _opened_for_another(
    visit: Visit, outer: Offered, turn: Turn[Any], given: str
) -> dict[str, Any]:
    """The storyteller chooses an NPC, then one of its orders, and then has that order's form."""
    game, (usage, *_) = outer.game, outer.game.ruleset.usages(outer.verb)
    whose, order = usage.slots[:2]
    assert isinstance(order.kind, Order)
    said, everyone = _given(turn, usage, given), whose.options(turn)
    name = said.get(whose.key) or (next(iter(everyone)) if len(everyone) == 1 else "")
    wanted, _, words = said.get(order.key, "").partition(" ")

    def link(label: str, line: str, *, is_open: bool) -> tuple[str, str, bool]:
        return sentence(label), address("act", verb=outer.id, given=line) + "#open", is_open

    steps = [("For whom", [link(each, each, is_open=each == name) for each in everyone])]
    context = {"heading": "An NPC's order", "steps": steps, "is_choosing": bool(everyone)}
    if name not in everyone:
        return context
    with or_missing():
        turn = orders.reading_for(visit.actor, game, whose, name)
    verbs = {each.names[0]: each for each in game.ruleset.orders(order.kind, game.numbers)}
    able = sorted(each for each, verb in verbs.items() if _is_able(game, verb, turn))
    steps.append(("Which order", [link(e, f"{name}/{e}", is_open=e == wanted) for e in able]))
    if wanted not in verbs:
        return context
    inner = Offered(
        f"{outer.id} {name} {wanted}", game, verbs[wanted], wanted in able, (outer, name)
    )
    return {"steps": steps, **_opened(visit, inner, turn, words), "heading": f"{name}: {wanted}"}


def _given(turn: Turn[Any], usage: Usage, words: str) -> dict[str, str]:
    """The arguments that a link has filled in already."""
    found = splitting.split(turn, list(slots_in(usage.head)), words)
    return {key: texts[0] for key, texts in found.texts.items()}


def _giving(visit: Visit, chosen: Offered, turn: Turn[Any], way: int, given: str) -> Form:
    def give(**values: Any) -> Screen:
        return Screen(orders.give(visit.actor, _order(chosen, way, values)))

    usage = chosen.game.ruleset.usages(chosen.verb)[way]
    label = "Show it" if chosen.verb.reads_only else "Give the order"
    leading = usage.head[0] if usage.head and isinstance(usage.head[0], str) else ""
    return Form(
        visit,
        "give",
        label,
        give,
        usages.boxes(visit.actor, turn, usage, _given(turn, usage, given)),
        about=f"{chosen.id} {way + 1}",
        showing=usages.offered(turn, usage),
        title=sentence(leading),
        style="primary",
    )


def _order(chosen: Offered, way: int, values: dict[str, Any]) -> Typed:
    usage = chosen.game.ruleset.usages(chosen.verb)[way]
    (words, text), filled = usages.written(usage, values), usages.filled(way, usage, values)
    if chosen.outer is None:
        return orders.worded(chosen.game, chosen.verb, words, text, filled)
    outer, name = chosen.outer
    whose, order, *_ = chosen.game.ruleset.usages(outer.verb)[0].slots
    line = f"{chosen.verb.names[0]} {words}".strip()
    whole = _order(outer, 0, {whose.key: name, order.key: line, "text": text})
    assert whole.filled
    return replace(whole, filled=replace(whole.filled, inner=filled))


def _preview(visit: Visit, chosen: Offered, way: int, form: Form) -> Screen:
    try:
        order = _order(chosen, way, form.values(lenient=True))
        return Screen(orders.preview(visit.actor, order))
    except Refusal as refusal:
        return refusal_screen(refusal)

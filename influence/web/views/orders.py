"""The order builder, and the box for a pasted form."""

from collections.abc import Mapping
from typing import Any

from influence import config
from influence.cycles.services import cycles
from influence.dice.wording import chart
from influence.rulesets.v20.rules import clues, odds
from influence.rulesets.v20.rules.actions import GUARDS
from influence.rulesets.v20.rules.tables import TOP_LEVEL
from influence.rulesets.v20.rules.wording import phrased
from influence.rulesets.v20.rules.world import Target, World
from influence.rulesets.v20.screens import orders as screens
from influence.rulesets.v20.services import building, forms, orders
from influence.rulesets.v20.services.building import Builder, Offer, Picks
from influence.text import arguments
from influence.web import stamps
from influence.web.pages import Go, View, address, or_missing, page
from influence.web.reference import ACTIONS
from influence.web.visits import Visit

_DEFENCES = {"": "No one in the way"} | {
    f"{kind} {level}": f"A level {level} {name}"
    for kind, name in (("spy", "spy"), ("backup", "squad"), ("ally", "ally"))
    for level in range(1, TOP_LEVEL + 1)
}
_GROUPS = {
    "character": "Characters",
    "asset": "Assets",
    "resources": "Resources",
    "organisation": "Organisations",
    "place": "Places",
    "unplaced": "As you typed it",
}


@page("orders/new/", "+influence", needs=config.has_windows, under="home")
def new_order(visit: Visit) -> View:
    return _builder(visit, Builder(orders.reading(visit.actor)), "A new order")


@page("orders/<int:number>/", "+influence", needs=config.has_windows, under="home")
def order(visit: Visit, number: int) -> View:
    with or_missing():
        builder = Builder(orders.reading(visit.actor), number)
    return _builder(visit, builder, f"Order {number}")


@order.action("update")
@new_order.action("update")
def redraw(visit: Visit, number: int | None = None) -> None:
    """The lists and the odds follow the picks. Nothing is stored."""


@order.action("save")
@new_order.action("save")
def save(visit: Visit, number: int | None = None) -> Go:
    if number:
        stamps.require_same_order(visit, number)
    else:
        stamps.require_same_window(visit)
    done = building.write(visit.actor, number, _picks(visit))
    return Go(address("home"), screens.written(done, "Changed" if number else "Added"))


@page("orders/form/", "+influence", needs=config.has_windows, under="home")
def form(visit: Visit) -> View:
    with or_missing():
        kept = forms.kept(visit.actor) if visit.asked("confirm") else ""
    context = {
        "blank": forms.filled_in(visit.actor),
        "kept": kept,
        "stamp": stamps.of_window(cycles.the_open_one()),
        "kept_stamp": _of_kept(kept),
    }
    return View("form.html", "Paste a form", context)


@form.action("submit")
def submit_form(visit: Visit) -> Go:
    stamps.require_same_window(visit)
    filed = forms.submit(visit.actor, visit.required("text", "the form"))
    onward = address("form", confirm=1) if filed.to_confirm else address("home")
    return Go(onward, screens.filed(filed))


@form.action("confirm")
def confirm(visit: Visit) -> Go:
    stamps.require(visit, _of_kept(forms.kept(visit.actor)), "your form or the open cycle")
    return Go(address("home"), visit.run("+influence/confirm"))


def _of_kept(form: str) -> str:
    return stamps.of(cycles.the_open_one().number, form)


def _picks(visit: Visit) -> Picks:
    text = visit.text
    dice = text("influence")
    return Picks(
        asset=text("asset"),
        action=text("action"),
        target=text("target"),
        at=text("at"),
        influence=max(0, arguments.as_number(dice) or 0),
        expertise=text("expertise"),
        lethal=bool(text("lethal")),
        standing=bool(text("standing")),
        text=text("text"),
    )


def _builder(visit: Visit, builder: Builder, title: str) -> View:
    picks = _picks(visit) if visit.sent else builder.as_it_stands()
    if not picks.asset:
        picks = Picks(asset=visit.asked("asset"), text=picks.text)
    outlook, offer = builder.outlook, builder.offer(picks)
    context: dict[str, Any] = {"picks": picks, "offer": offer, "book": outlook.book}
    if offer:
        context |= _choices(offer, builder.world)
        context |= _odds(offer, builder.world, visit.text("against"))
        context["dice_left"] = screens.dice_left(outlook.me, outlook.left)
        old, cycle = builder.old, outlook.book.cycle
        context["key"] = f"{old.number} of {cycle}" if old else f"new {visit.asked('asset')}"
        context["stamp"] = _stamp(visit, builder)
    return View("order.html", title, context)


def _stamp(visit: Visit, builder: Builder) -> str:
    """Updating the lists keeps the first one, since it does not show what has changed."""
    if visit.text("do") == "update" and visit.text("stamp"):
        return visit.text("stamp")
    book, old = builder.outlook.book, builder.old
    return stamps.of_own_order(book.get(old.number)) if old else stamps.of_window(book.cycle)


def _choices(offer: Offer, world: World) -> dict[str, Any]:
    order = offer.order
    return {
        "asset": world.assets[order.asset],
        "assets": [(each.name, clues.described(each)) for each in offer.assets],
        "actions": [(each, *ACTIONS[each]) for each in offer.actions],
        "targets": _grouped(offer.targets),
        "no_target": "Yourself" if order.action in GUARDS else "No one in particular",
        "places": _grouped(offer.places),
        "dice": range(offer.most_influence + 1),
    }


def _odds(offer: Offer, world: World, against: str) -> dict[str, Any]:
    order, against = offer.order, against if against in _DEFENCES else ""
    if order.action is None:
        return {}
    question = odds.read_question(f"it vs {against}" if against else "it", world.rules)
    chances = odds.answer(question, odds.of_order(world, order), world.rules)
    return {
        "summary": phrased(order, world.assets[order.asset].name),
        "chances": chances,
        "chart": [chart(chances.outcomes)],
        "defences": _DEFENCES,
        "against": against,
    }


def _grouped(offered: Mapping[str, Target | None]) -> dict[str, dict[str, str]]:
    groups = {
        label: {key: each.label for key, each in offered.items() if each and each.kind == kind}
        for kind, label in _GROUPS.items()
    }
    return {label: group for label, group in groups.items() if group}

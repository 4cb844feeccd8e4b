"""The order builder, and the box for a pasted form."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from influence.cycles.windows.services import cycles
from influence.rulesets.v20.rules import clues, odds
from influence.rulesets.v20.rules.actions import TABLE
from influence.rulesets.v20.rules.tables import TOP_LEVEL
from influence.rulesets.v20.rules.wording import phrased
from influence.rulesets.v20.rules.world import Target, World
from influence.rulesets.v20.screens import forms as form_screens
from influence.rulesets.v20.screens import orders as screens
from influence.rulesets.v20.services import building, forms, orders
from influence.rulesets.v20.services.building import Builder, Offer, Picks
from influence.text import arguments
from influence.text.screens import Chart
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import Go, View, address, or_missing, page
from influence.web.views.home import home
from influence.web.visits import Visit

_DEFENCES = (
    {"": "No one in the way"}
    | {
        f"{kind} {level}": f"A level {level} {name}"
        for kind, name in (("spy", "spy"), ("backup", "squad"), ("ally", "ally"))
        for level in range(1, TOP_LEVEL + 1)
    }
    | {f"{dice} dice": f"Someone who rolls {dice} dice" for dice in range(2, 13, 2)}
)
_GROUPS = {
    "character": "Characters",
    "asset": "Assets",
    "resources": "Resources",
    "organisation": "Organisations",
    "place": "Places",
    "unplaced": "As you typed it",
}


@page("orders/new/", "+influence", under="home")
def new_order(visit: Visit) -> View:
    return _builder(visit, Builder(orders.reading(visit.actor)), "A new order")


@page("orders/<int:number>/", "+influence", under="home")
def order(visit: Visit, number: int) -> View:
    with or_missing():
        builder = Builder(orders.reading(visit.actor), number)
    return _builder(visit, builder, f"Order {number}")


def _numbered(subject: str) -> str:
    return address("order", int(subject)) if subject.isdecimal() else ""


new_order.stands_for({"+influence/add": "New order", "+influence/odds": "New order"})
order.stands_for({"+influence/edit": "Edit order {}"}, _numbered)
home.stands_for(
    {
        "+influence/edit": "Edit",
        "+influence/pick": "Your orders",
        "+influence/remove": "Remove",
        "+influence/submit": "Submit",
        "+influence/withdraw": "Withdraw",
    }
)


@page("orders/form/", "+influence", under="home", rolling=("confirm",))
def form(visit: Visit) -> View:
    def submit(text: str, *, confirmed: bool = False) -> Go:
        # A form that was edited must be read back before its one roll is spent.
        rolls = confirmed and text == kept.strip()
        filed = forms.confirm(visit.actor) if rolls else forms.submit(visit.actor, text)
        return Go(address("form" if filed.to_confirm else "home"), form_screens.filed(filed))

    cycle, last = cycles.the_open_one(), forms.last_sent(visit.actor)
    is_current = last.filed_in in (0, cycle.number)
    kept, brokers = last.text * is_current, last.awaits_confirmation and is_current
    box = fields.prose("An Influence Submission form", kept, rows=16)
    box.widget.attrs["class"] = "typed"
    sending = Form(
        visit,
        "submit",
        "Submit the form",
        submit,
        {"text": box},
        showing=(cycle.number, brokers and kept),
        note="It replaces the orders of the assets that it names.",
        style="" if brokers else "primary",
    )
    if brokers:
        roll = partial(submit, confirmed=True)
        sending.also("confirm", "Roll the brokering", roll, style="primary")
    context = {"form": sending, "kept": kept, "blank": forms.filled_in(visit.actor)}
    return View("form.html", "Paste a form", context | {"earlier": last.text * (not is_current)})


form.stands_for(
    {
        "+influence/paste": "Paste a form",
        "+influence/form": "Your form",
        "+influence/mend": "Your form",
        "+influence/confirm": "Roll the brokering",
    }
)


def _saving(visit: Visit, builder: Builder) -> Form:
    """The lists are drawn by hand, and the rules check the picks, so any value passes here."""

    def save(**sent: object) -> Go:
        done = building.write(visit.actor, old.number if old else None, _picks(visit))
        return Go(address("home"), screens.written(done, "Changed" if old else "Added"))

    book, old = builder.outlook.book, builder.old
    row = book.get(old.number) if old else None
    return Form(
        visit,
        "save",
        "Save the order",
        save,
        {"text": fields.prose("For the storyteller", required=False)},
        about=book.cycle.number if old else visit.asked("asset"),
        showing=(book.cycle.number, row and (row.summary, row.text)),
        style="primary",
    )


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
    form = _saving(visit, builder)
    picks = _picks(visit) if form.is_bound else builder.as_it_stands()
    if not picks.asset:
        picks = Picks(asset=visit.asked("asset"), text=picks.text)
    outlook, offer = builder.outlook, builder.offer(picks)
    context: dict[str, Any] = {"picks": picks, "offer": offer, "book": outlook.book, "form": form}
    if offer is None:
        visit.forms.remove(form)
        return View("order.html", title, context)
    context |= _choices(offer, builder.world)
    context["dice_left"] = screens.dice_left(outlook.me, outlook.left)
    # If what was picked is no longer on offer, nothing else is picked in its place.
    context["is_gone"] = picks.asset != context["asset"].name and (
        form.is_bound or bool(picks.asset)
    )
    if not context["is_gone"]:
        context |= _odds(offer, builder.world, visit.text("against"))
    return View("order.html", title, context)


def _choices(offer: Offer, world: World) -> dict[str, Any]:
    order = offer.order
    return {
        "asset": world.assets[order.asset],
        "assets": [(each.name, clues.described(each)) for each in offer.assets],
        "actions": [(each, TABLE[each].title, TABLE[each].about) for each in offer.actions],
        "targets": _grouped(offer.targets),
        "no_target": "Yourself" if order.is_guard else "No one in particular",
        "places": _grouped(offer.places),
        "dice": range(offer.most_influence + 1),
    }


def _odds(offer: Offer, world: World, against: str) -> dict[str, Any]:
    order, against = offer.order, against if against in _DEFENCES else ""
    if order.action is None:
        return {}
    me = odds.of_order(world, order)
    defence = odds.of_dice(against) or odds.of_kind(against, world.rules) if against else None
    chances = odds.answer(odds.Question("", None, defence), me, world.rules)
    # Its chance alone would read as its chance to win, which depends on a roll that is secret.
    is_known = chances.theirs is not None or not me.is_resisted
    return {
        "summary": phrased(order, world.assets[order.asset].name),
        "chances": chances,
        "chart": [Chart(chances.outcomes)] if is_known else [],
        "is_at_risk": me.fighting,
        "defences": _DEFENCES | ({"": "None"} if chances.contender.is_resisted else {}),
        "against": against,
    }


def _grouped(offered: Mapping[str, Target | None]) -> dict[str, dict[str, str]]:
    groups = {
        label: {key: each.label for key, each in offered.items() if each and each.kind == kind}
        for kind, label in _GROUPS.items()
    }
    return {label: group for label, group in groups.items() if group}

"""The open window and a player's orders, on their dashboard."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from influence.cycles.windows.models import EarlierOrders, Order
from influence.cycles.windows.screens import reports as report_screens
from influence.cycles.windows.screens.calendar import reports_due
from influence.cycles.windows.services import cycles, reports, undoing
from influence.cycles.windows.services import orders as books
from influence.cycles.windows.services.orders import Book, Held
from influence.rulesets.v20.rules import pools
from influence.rulesets.v20.rules.wording import choices, phrased
from influence.rulesets.v20.rules.world import Asset
from influence.rulesets.v20.screens import forms as form_screens
from influence.rulesets.v20.screens import orders as screens
from influence.rulesets.v20.services import forms as form_services
from influence.rulesets.v20.services import orders, plans
from influence.rulesets.v20.services.building import Builder
from influence.rulesets.v20.services.orders import Dashboard
from influence.text.screens import Quote, Screen, reply
from influence.text.words import counted
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import panel
from influence.web.visits import Visit
from influence.web.windows import Countdown


@panel("home", "dashboard.html")
def window(visit: Visit) -> dict[str, Any]:
    return _window(visit, orders.dashboard(visit.actor)) if cycles.open_or_none() else {}


def _book_forms(visit: Visit, book: Book, free: Sequence[Asset]) -> dict[str, Form]:
    def submit() -> Screen:
        return reply(screens.receipt(books.submit(visit.actor)))

    def withdraw() -> str:
        books.withdraw(visit.actor)
        return f"Withdrawn. Your orders for {book.cycle} are kept, but no longer count."

    def repeat() -> Screen:
        return screens.written(orders.repeat(visit.actor), "Repeated")

    def undo() -> Screen:
        return form_screens.undone(undoing.undo(visit.actor))

    shown = [(row.summary, row.text) for row in book.orders]
    form = partial(Form, visit, about=book.cycle.number, showing=shown)
    forms = {}
    if book.is_submitted:
        forms["sending"] = form("withdraw", "Withdraw", withdraw)
    elif book.live:
        label = f"Submit {counted(len(book.live), 'order')}"
        forms["sending"] = form("submit", label, submit, style="primary")
    used_before = {plans.given(row).asset for row in orders.last_submitted(book)}
    if any(asset.id in used_before for asset in free):
        forms["repeat"] = form("repeat", "Repeat earlier orders", repeat)
    if EarlierOrders.objects.filter(character_id=visit.actor.id, cycle=book.cycle).exists():
        forms["undo"] = form("undo", "Undo the last change", undo, showing=(shown, book.held))
    return forms


def _picking(visit: Visit, row: Order, readings: Sequence[str]) -> Form | None:
    """One button for each reading of an order that is a question."""

    def pick(choice: int) -> Screen:
        return screens.written(orders.pick(visit.actor, row.number, str(choice)), "Settled")

    if not readings or row.lapsed:
        return None
    shown = (row.cycle_id, row.text, readings)
    form = Form(visit, "pick", readings[0], partial(pick, 1), about=row.number, showing=shown)
    for choice, reading in enumerate(readings[1:], 2):
        form.also(f"pick{choice}", reading, partial(pick, choice))
    return form


def _mending(visit: Visit, book: Book, held: Held) -> dict[str, Any]:
    def mend(text: str) -> Screen:
        return form_screens.filed(form_services.rewrite(visit.actor, held.number, text))

    def drop(text: str) -> Screen:
        books.remove(visit.actor, [held.number])
        return reply(f"Removed action {held.number}. It read:", Quote(held.words))

    box = {"text": fields.prose("As you sent it", held.words, rows=6)}
    shown = (book.cycle.number, held.words)
    form = Form(visit, "mend", "File it again", mend, box, about=held.number, showing=shown)
    form.also("drop", "Remove", drop, confirm="Remove this action?", lenient=True)
    return {"number": held.number, "faults": held.faults, "form": form}


def _removing(visit: Visit, row: Order) -> Form:
    def remove() -> Screen:
        books.remove(visit.actor, [row.number])
        words = ("Its text read:", Quote(row.text)) if row.text else ()
        return reply(f"Removed: {row.summary}.", *words)

    shown = (row.cycle_id, row.summary, row.text)
    sure = "Remove this order?"
    return Form(
        visit,
        "remove",
        "Remove",
        remove,
        about=row.number,
        showing=shown,
        style="link",
        confirm=sure,
    )


def _window(visit: Visit, shown: Dashboard) -> dict[str, Any]:
    outlook, book = shown.outlook, shown.outlook.book
    free = Builder(outlook).free_assets()
    return {
        "countdown": Countdown.of(book.cycle, book.actor.now),
        **_book_forms(visit, book, free),
        "dice_left": screens.dice_left(outlook.me, outlook.left),
        "areas": outlook.me.areas_in_force,
        "area_to_choose": len(outlook.me.areas) < outlook.me.trait("Influence"),
        "orders": [_line(visit, shown, row) for row in book.orders],
        "held": [_mending(visit, book, held) for held in book.held],
        "live": len(book.live),
        "submitted": book.is_submitted,
        "free": free,
        "awaiting": shown.awaiting and (shown.awaiting.number, reports_due(shown.awaiting)),
        "receipts": report_screens.proof(reports.proof(visit.actor, book.cycle.number)),
        "latest": cycles.latest_published(),
    }


def _line(visit: Visit, shown: Dashboard, row: Order) -> dict[str, Any]:
    world, order = shown.outlook.world, screens.as_known(row)
    faults = " ".join(shown.faults.get(str(row.pk), ()))
    return {
        "number": order.number,
        "pick": _picking(visit, row, choices(order, world.assets[order.asset].name)),
        "remove": _removing(visit, row),
        "summary": phrased(order, world.assets[order.asset].name),
        "pool": str(pools.order_hand(world, order)) if order.action else "",
        "text": order.text,
        "trouble": f"Lapsed. {row.why_lapsed}" if row.lapsed else faults,
    }

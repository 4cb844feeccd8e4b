"""Takes back a player's last change to their orders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction

from influence.core.actor import Actor
from influence.cycles.windows.models import EarlierOrders, Order
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import orders
from influence.cycles.windows.services.orders import Book, Held
from influence.errors import Refusal


@dataclass(frozen=True)
class Undone:
    book: Book
    restored: Sequence[Order]
    removed: Sequence[Order]
    faults: Mapping[int, str]  # by order id: the world may have changed meanwhile


@transaction.atomic
def undo(actor: Actor) -> Undone:
    """An undo is itself a change, so a second one reverses the first."""
    book = orders.open_book(actor)
    earlier = EarlierOrders.objects.filter(character_id=actor.id, cycle=book.cycle).first()
    if earlier is None:
        raise Refusal(f"You have changed no orders in {book.cycle}.", code="nothing-to-undo")
    rows = [
        Order(cycle=book.cycle, character_id=actor.id, number=number, given=given, text=text)
        for number, given, text in earlier.orders
    ]
    present = [(order.number, order.given, order.text) for order in book.orders]
    rows = [row for row in rows if (row.number, row.given, row.text) not in present]
    plans = ruleset().as_given(book.cycle, rows) if rows else []
    numbers = {number for number, _, _ in earlier.orders}
    removed = [order for order in book.orders if order.number not in numbers]
    book.remove(removed)
    book.write({row.number: plan for row, plan in zip(rows, plans, strict=True)})
    book.hold([Held(*each) for each in earlier.held], earlier.remarks)
    restored = [book.get(row.number) for row in rows]
    faults = ruleset().faults(book.cycle, book.live) if book.live else {}
    return Undone(book, restored, removed, faults)

"""A form carries a stamp of what its page showed, so that a stale tab cannot act on another thing.

Orders, notes, questions and dossier entries are named by numbers that pass from one to the next.
"""

import hashlib

from influence.cycles.models import Cycle, Order
from influence.cycles.services import cycles, orders
from influence.errors import Refusal
from influence.notes.models import Note
from influence.web.visits import Visit


def of(*shown: object) -> str:
    """Only of what the reader may see, since they can tell when it changes."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def of_note(note: Note) -> str:
    return of(note.title, note.latest_text)


def of_window(cycle: Cycle) -> str:
    return of(cycle.number)


def of_own_order(order: Order) -> str:
    return of(order.cycle_id, order.summary, order.text)


def require_same_window(visit: Visit) -> None:
    """Once the deadline has passed, the same button would reach the next cycle's orders."""
    require(visit, of_window(cycles.the_open_one()), "the open cycle")


def require_same_order(visit: Visit, number: int) -> Order:
    order = orders.book(visit.actor, cycles.the_open_one()).get(number)
    require(visit, of_own_order(order), f"your order {number}")
    return order


def require(visit: Visit, current: str, what: str) -> None:
    if visit.sent.get("stamp", current) != current:
        raise Refusal(
            f"Nothing was done, because {what} changed after this page was drawn. Look again, and "
            "send it once more if you still mean it."
        )

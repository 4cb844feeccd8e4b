"""The replies to a form, and to an undo."""

from collections.abc import Iterator

from influence.cycles.windows.services.orders import Held
from influence.cycles.windows.services.undoing import Undone
from influence.rulesets.v20.screens import orders as screens
from influence.rulesets.v20.services.forms import Filed
from influence.text.marks import mention
from influence.text.screens import Block, Quote, Screen, Text, bullet, hint, reply
from influence.text.words import counted, dice, listed


def filed(done: Filed) -> Screen:
    """Its code is "faulty" if some of the form does not count yet."""
    reading, book, world = done.reading, done.outlook.book, done.outlook.world
    actions = {order.number: list(screens.order_lines(world, order)) for order in reading.orders}
    actions |= {each.number: list(screens.held_lines(Held(*each))) for each in reading.held}
    blocks = [
        *(screens.brokered(done.brokered) if done.brokered else ()),
        screens.receipt(book),
        *(block for number in sorted(actions) for block in actions[number]),
        *(bullet(f"Hired: {hire}.") for hire in done.hired),
        *(bullet(fault, "bad") for fault in reading.faults),
        *(bullet(advice, "warn") for advice in reading.advice),
        *_the_rest(done),
        hint(screens.until(book)),
    ]
    faulty = reading.held or reading.faults or reading.brokering
    return Screen(blocks, code="faulty" if faulty else "")


def undone(done: Undone) -> Screen:
    book = done.book
    return reply(
        f"Your last change to {book.cycle} is undone.",
        *(bullet(f"Back: {order.number}. {order.summary}") for order in done.restored),
        *(bullet(f"Gone: {order.number}. {order.summary}") for order in done.removed),
        *(
            bullet(f"Order {order.number}: {done.faults[order.pk]}", "bad")
            for order in book.live
            if order.pk in done.faults
        ),
        hint(
            f"You have {counted(len(book.live), 'order')}, "
            f"{'submitted' if book.is_submitted else 'not submitted'}. "
            f"{mention('+influence/undo')} again reverses this."
        ),
    )


def _the_rest(done: Filed) -> Iterator[Block]:
    reading, world = done.reading, done.outlook.world
    if reading.remarks:
        yield Text("These words are in no order, and go to the storytellers as remarks:")
        yield Quote("\n".join(reading.remarks))
    if reading.kept:
        kept = (f"{order.number} ({world.assets[order.asset].name})" for order in reading.kept)
        yield Text(f"Your other orders stay as they were: {listed(kept)}.")
    if done.unrepeated:
        again = mention("+influence/repeat")
        yield Text(f"This did not repeat {listed(done.unrepeated)}. For that, type {again}", "warn")
    if done.replaced:
        undo = mention("+influence/undo")
        yield Text(f"It replaces these. To bring them back: {undo}", "warn")
        yield from map(bullet, done.replaced)
    if reading.brokering:
        area, number = reading.brokering
        yield Text(f"It brokers {dice(number)} to {area}: one try a cycle, with no undo.", "warn")
        yield hint(f"To roll that, use {mention('+influence/confirm')}")
    elif reading.held:
        yield screens.how_to_mend(reading.held[0].number)

"""A player's dashboard, and the replies to their orders and forms."""

from collections.abc import Iterator, Sequence

from influence.cycles import models as core
from influence.cycles.screens.calendar import reports_due
from influence.cycles.services import cycles
from influence.cycles.services.orders import Book
from influence.dice.wording import told
from influence.rulesets.v20.rules import pools
from influence.rulesets.v20.rules.budget import Budget
from influence.rulesets.v20.rules.wording import phrased
from influence.rulesets.v20.rules.world import Character, Order, World
from influence.rulesets.v20.services import plans
from influence.rulesets.v20.services.forms import Filed
from influence.rulesets.v20.services.orders import Dashboard, Outlook, Written
from influence.rulesets.v20.services.spending import Brokered
from influence.text.screens import (
    GAP,
    Block,
    Cell,
    Fields,
    Heading,
    Quote,
    Screen,
    Span,
    Text,
    Verbatim,
    bullet,
    hint,
    reply,
)
from influence.text.words import counted, dice, listed


def dashboard(shown: Dashboard) -> Screen:
    outlook = shown.outlook
    book, me = outlook.book, outlook.me
    areas = f" Areas: {listed(me.areas_in_force)}." if me.areas_in_force else ""
    rows: list[tuple[str, Cell]] = [
        ("Deadline", cycles.deadline_told(book.cycle, book.actor.now)),
        ("Influence", f"{dice_left(me, outlook.left)}.{areas}"),
        ("Orders", _status(book)),
    ]
    if shown.awaiting:
        rows.append(
            (f"Cycle {shown.awaiting.number}", f"Your orders are in. {reports_due(shown.awaiting)}")
        )
    blocks: list[Block] = [Fields(rows)]
    if book.orders:
        blocks.append(Heading("Your orders"))
    for row in book.orders:
        blocks += _order(outlook.world, as_known(row), quote=True)
        trouble = (
            f"Lapsed. {row.lapsed}" if row.lapsed else " ".join(shown.faults.get(str(row.pk), ()))
        )
        blocks += [Text(trouble, "bad", indent=3)] if trouble else []
    blocks += [GAP, *map(hint, _next_steps(outlook))]
    return Screen(blocks, f"{me.name}'s influence: {book.cycle}")


def written(done: Written, verb: str) -> Screen:
    outlook, book = done.outlook, done.outlook.book
    unused = [
        f"To use its expertise ({listed(asset.expertise, 'or')}) where that applies: "
        f"+influence/edit {order.number}=using {asset.expertise[0]}"
        for order in done.orders[:1]
        if (asset := outlook.world.assets[order.asset]).expertise
        and not order.expertise
        and verb == "Added"
    ]
    counts = (
        "Your orders are submitted, this included."
        if book.is_submitted
        else "Not submitted yet: +influence/submit"
    )
    return reply(
        f"{verb} for {book.cycle}:",
        *(block for order in done.orders for block in _order(outlook.world, order, quote=True)),
        *(Text(remark, "warn") for remark in done.remarks),
        *map(hint, unused),
        hint(f"Influence: {dice_left(outlook.me, outlook.left)}. {counts}"),
    )


def submitted(outlook: Outlook) -> Screen:
    orders = (block for order in outlook.live for block in _order(outlook.world, order))
    return reply(_receipt(outlook.book), *orders, hint(_until(outlook.book)))


def filed(done: Filed) -> Screen:
    book = done.outlook.book
    orders = [block for order in done.orders for block in _order(done.world, order)]
    remarks = [bullet(remark, "warn") for remark in done.remarks]
    if done.to_confirm:
        area, number = done.to_confirm
        return reply(
            "That form is in order, but not submitted yet. It reads:",
            *orders,
            *remarks,
            Text(f"It brokers {dice(number)} to {area}: one try a cycle, with no undo.", "warn"),
            hint("To roll that and submit, type +influence/confirm"),
        )
    returned = [
        bullet(
            f"Action {order.number} needed the brokered dice, and is not submitted. To send it "
            f"without them: +influence/mend {order.number}/Influence Dice=0",
            "bad",
        )
        for order in done.returned
    ]
    return reply(
        *(brokered(done.brokered) if done.brokered else ()),
        _receipt(book) if done.orders else "No orders were submitted.",
        *orders,
        *remarks,
        *returned,
        *_replaced(done.replaced),
        hint(_until(book)),
    )


def _replaced(lines: Sequence[str]) -> Iterator[Block]:
    if lines:
        yield Text("It replaces your earlier orders, so these are gone. To keep one, type:", "warn")
        yield from (Verbatim(f"+influence/add {line}") for line in lines)


def brokered(done: Brokered) -> list[Block]:
    won = done.roll.score > 0
    result = (
        Span(f"Success: {dice(done.dice)} of Influence tied to {done.area} for this cycle.", "good")
        if won
        else Span("Failure. Your dice stay as they were, and that was this cycle's one try.", "bad")
    )
    return [Fields([("Brokering", str(done.hand)), ("Roll", told(done.roll)), ("Result", result)])]


def dice_left(me: Character, left: Budget) -> str:
    tied = f", and {max(left.brokered, 0)} in {me.brokered_area}" if me.brokered_dice else ""
    total = me.trait("Influence") - min(me.brokered_dice, me.trait("Influence"))
    return f"{max(left.free, 0)} of {dice(total)} left{tied}"


def as_known(row: core.Order) -> Order:
    """Rulings wait for the report, except the reading of an order that was unclear."""
    given = plans.given(row)
    return plans.without_rulings(plans.ruled(row)) if given.action is None else given


def _order(world: World, order: Order, *, quote: bool = False) -> Iterator[Block]:
    line = phrased(order, world.assets[order.asset].name)
    pool = f": {pools.order_hand(world, order)}" if order.action else ""
    if len(line) + len(pool) <= 75:
        yield Text(line + pool, label=f"{order.number}.")
    else:
        yield Text(line, label=f"{order.number}.")
        yield Text(pool.removeprefix(": "), indent=3)
    if quote and order.text:
        yield Quote(order.text, indent=1)


def _status(book: Book) -> Span:
    number = counted(len(book.live), "order")
    if book.submission and book.submission.active:
        request = book.submission.request_id
        return Span(
            f"{number}, submitted"
            + (f" as request {request}" if request else " as standing guards"),
            "good",
        )
    return Span(f"{number}, NOT submitted", "warn") if book.live else Span("None yet")


def _receipt(book: Book) -> Text:
    assert book.submission is not None
    return Text(
        f"Submitted {counted(len(book.live), 'order')} for {book.cycle}, as request "
        f"{book.submission.request_id}:",
        "good",
    )


def _until(book: Book) -> str:
    return f"You can change your orders until {cycles.deadline_told(book.cycle, book.actor.now)}."


def _next_steps(outlook: Outlook) -> Sequence[str]:
    world, me, book = outlook.world, outlook.me, outlook.book
    busy = [order.asset for order in outlook.live]
    idle = [
        asset
        for asset in world.assets_of(me.id)
        if asset.state in ("ready", "pending")
        and busy.count(asset.id) < pools.actions_a_cycle(asset, world.rules)
    ]
    steps = []
    if not me.stats:
        steps.append("You have no ratings yet. Ask for them: +request Ratings=<your backgrounds>")
    if len(me.areas) < me.trait("Influence"):
        steps.append("You have an area still to choose: +influence/areas")
    if idle:
        action = pools.actions_of(idle[0], world.rules)[0]
        steps.append(f"Free to act: {listed(asset.name for asset in idle)}.")
        steps.append(
            f"Give an order: +influence/add {idle[0].name}={action} <target>: <what you want>"
        )
    elif me.stats and not book.orders:
        steps.append(
            "You have no asset free to act. +assets shows your slots, and how to fill them."
        )
    if book.live and not book.is_submitted:
        steps.append("When you are ready: +influence/submit")
    return steps or ["All set. You will be told when your report is ready."]

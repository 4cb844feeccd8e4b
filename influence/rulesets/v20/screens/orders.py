"""A player's dashboard, and the replies to their orders and forms."""

from collections.abc import Iterator, Sequence

from influence.core import wayin
from influence.cycles.windows import models as core
from influence.cycles.windows.screens.calendar import reports_due
from influence.cycles.windows.services import cycles
from influence.cycles.windows.services.orders import Book, Held
from influence.dice.wording import told
from influence.rulesets.v20.rules import pools
from influence.rulesets.v20.rules.actions import TABLE
from influence.rulesets.v20.rules.budget import Budget
from influence.rulesets.v20.rules.wording import choices, phrased
from influence.rulesets.v20.rules.world import Character, Order, World
from influence.rulesets.v20.services import plans
from influence.rulesets.v20.services.orders import Dashboard, Outlook, Written
from influence.rulesets.v20.services.spending import Brokered
from influence.text.marks import mention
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
    if book.orders or book.held:
        blocks.append(Heading("Your orders"))
    for row in book.orders:
        blocks += order_lines(outlook.world, as_known(row), quote=True)
        trouble = (
            f"Lapsed. {row.why_lapsed}"
            if row.lapsed
            else " ".join(shown.faults.get(str(row.pk), ()))
        )
        blocks += [Text(trouble, "bad", indent=3)] if trouble else []
    blocks += [block for held in book.held for block in held_lines(held)]
    blocks += [how_to_mend(held.number) for held in book.held[:1]]
    blocks += [GAP, *map(hint, _next_steps(outlook))]
    return Screen(blocks, f"{me.name}'s influence: {book.cycle}")


def written(done: Written, verb: str) -> Screen:
    outlook, book = done.outlook, done.outlook.book
    unused = [
        f"To use its expertise ({listed(asset.expertise, 'or')}) where that applies: "
        f"{mention(f'+influence/edit {order.number}=using {asset.expertise[0]}')}"
        for order in done.orders[:1]
        if (asset := outlook.world.assets[order.asset]).expertise
        and not order.expertise
        and verb == "Added"
    ]
    counts = (
        "Your orders are submitted, this included."
        if book.is_submitted
        else f"Not submitted yet: {mention('+influence/submit')}"
    )
    return reply(
        f"{verb} for {book.cycle}:",
        *(
            block
            for order in done.orders
            for block in order_lines(outlook.world, order, quote=True)
        ),
        *(Text(remark, "warn") for remark in done.remarks),
        *map(hint, unused),
        hint(f"Influence: {dice_left(outlook.me, outlook.left)}. {counts}"),
    )


def submitted(outlook: Outlook) -> Screen:
    orders = (block for order in outlook.live for block in order_lines(outlook.world, order))
    return reply(receipt(outlook.book), *orders, hint(until(outlook.book)))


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


def order_lines(world: World, order: Order, *, quote: bool = False) -> Iterator[Block]:
    line = phrased(order, world.assets[order.asset].name)
    pool = f": {pools.order_hand(world, order)}" if order.action else ""
    if len(line) + len(pool) <= 75:
        yield Text(line + pool, label=f"{order.number}.")
    else:
        yield Text(line, label=f"{order.number}.")
        yield Text(pool.removeprefix(": "), indent=3)
    if quote and order.text:
        yield Quote(order.text, indent=1)
    yield from _question(order, world.assets[order.asset].name)


def _question(order: Order, asset: str) -> Iterator[Block]:
    if order.action:
        return
    readings = choices(order, asset)
    yield from (Text(each, "warn", f"{n})", indent=3) for n, each in enumerate(readings, 1))
    answer = (
        f"pick {order.number}=1"
        if readings
        else f"edit {order.number}=<action> <target> at <place>"
    )
    how = "To choose one:" if readings else "To settle it yourself:"
    advice = f"{how} {mention(f'+influence/{answer}')}"
    yield Text(advice + ", or a storyteller will choose." * bool(readings), "hint", indent=3)


def held_lines(held: Held) -> Iterator[Block]:
    yield Text("Faulty, so it does not count yet:", "bad", f"{held.number}.")
    yield Quote(held.words.partition("\n")[2], indent=1)
    yield from (bullet(fault, "bad", indent=3) for fault in held.faults)


def how_to_mend(number: int) -> Text:
    return hint(
        f"Change one field with, say, {mention(f'+influence/mend {number}/Expected Dice=8')}. Or "
        f"rewrite it with {mention(f'+influence/edit {number}=<asset>=<action>')}, or drop it "
        f"with {mention(f'+influence/remove {number}')}."
    )


def _status(book: Book) -> Span:
    number = counted(len(book.live), "order")
    if book.submission and book.submission.active:
        request = book.submission.request_id
        if request is None:
            return Span(f"{number}, submitted as standing orders", "good")
        if wayin.current.has_jobs and book.submission.request:
            request = book.submission.request.job_number
        return Span(f"{number}, submitted" + f" as request {request}" * bool(request), "good")
    return Span(f"{number}, NOT submitted", "warn") if book.live else Span("None yet")


def receipt(book: Book) -> Text:
    assert book.submission is not None
    # A game's own jobs system has yet to give it a number.
    filed = "" if wayin.current.has_jobs else f", as request {book.submission.request_id}"
    return Text(f"Submitted {counted(len(book.live), 'order')} for {book.cycle}{filed}:", "good")


def until(book: Book) -> str:
    return f"You can change your orders until {cycles.deadline_told(book.cycle, book.actor.now)}."


def _next_steps(outlook: Outlook) -> Sequence[str]:
    world, me, book = outlook.world, outlook.me, outlook.book
    busy = [order.asset for order in outlook.live]
    idle = [
        asset
        for asset in world.assets_of(me.id)
        if asset.state in ("ready", "pending")
        and busy.count(asset.id) + asset.taken < pools.actions_a_cycle(asset, world.rules)
    ]
    steps = []
    if not me.stats and book.actor.is_storyteller and not me.npc:
        steps.append(f"You have no ratings. Your desk is {mention('+cycle/queue')}.")
    elif not me.stats:
        steps.append(
            "You have no ratings yet. Ask for them: "
            f"{mention('+request Ratings=<your backgrounds>')}"
        )
    if len(me.areas) < me.trait("Influence"):
        steps.append(f"You have an area still to choose: {mention('+influence/areas')}")
    if idle:
        action = pools.actions_of(idle[0], world.rules)[0]
        aim = "<place>" if TABLE[action].needs_place else "<target>"
        steps.append(f"Free to act: {listed(asset.name for asset in idle)}.")
        steps.append(
            "Give an order: "
            f"{mention(f'+influence/add {idle[0].name}={action} {aim}: <what you want>')}"
        )
    elif me.stats and not book.orders:
        steps.append(
            f"You have no asset free to act. {mention('+assets')} shows your slots, and how to "
            "fill them."
        )
    if book.live and not book.is_submitted:
        steps.append(f"When you are ready: {mention('+influence/submit')}")
    if book.held or any(order.unread for order in book.live):
        return steps
    return steps or ["All set. You will be told when your report is ready."]

"""A player's orders: adding, editing, repeating, and the dashboard."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db import transaction

from influence.core.actor import Actor
from influence.cycles.results import Lapse
from influence.cycles.windows import models as core
from influence.cycles.windows.services import cycles
from influence.cycles.windows.services import orders as books
from influence.cycles.windows.services.orders import Book
from influence.errors import Refusal
from influence.rulesets.v20.reading import typed_orders
from influence.rulesets.v20.reading.forms.reader import Held
from influence.rulesets.v20.rules import aiming, budget, checks, phrases
from influence.rulesets.v20.rules.budget import Budget
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Character, Choice, Order, World
from influence.rulesets.v20.services import loading, plans
from influence.text.marks import mention


@dataclass
class Outlook:
    """A player's book, and the world as they know it and as it will stand at the deadline."""

    book: Book
    world: World

    @classmethod
    def of(cls, book: Book, also: Sequence[core.Order] = ()) -> "Outlook":
        wanted = plans.assets_in([*book.orders, *also])
        return cls(
            book, loading.own_world(book.actor.id, book.cycle.deadline, book.cycle, also=wanted)
        )

    @property
    def me(self) -> Character:
        return self.world.characters[str(self.book.actor.id)]

    @property
    def live(self) -> list[Order]:
        return [plans.given(row) for row in self.book.live]

    @property
    def left(self) -> Budget:
        return budget.remaining(self.world, self.me, self.live)

    @cached_property
    def directory(self) -> Directory:
        return loading.own_directory(self.world, self.book.actor.id)

    @cached_property
    def notes(self) -> dict[str, str]:
        return loading.asset_notes(self.book.actor.id)

    def faults_of(self, order: Order) -> list[str]:
        """Checks an order against the player's others, leaving out the one that it replaces."""
        others = [other for other in self.live if other.number != order.number]
        return list(checks.order_faults(self.world, order, others))

    def write(self, orders: Sequence[Order]) -> None:
        self.write_exactly([self.carried(order) for order in orders])

    def write_exactly(self, orders: Sequence[Order]) -> None:
        self.book.write(plans.for_player(self.world, self.directory, orders))

    def carried(self, order: Order) -> Order:
        """An order that is rewritten for the same asset keeps its project and its helpers."""
        rows = (row for row in self.book.live if row.number == order.number)
        old = next(map(plans.given, rows), None)
        if old is None or old.asset != order.asset or order.is_guard or order.lent_to:
            return order
        if old.effort and not order.effort:
            order = replace(order, effort=old.effort, standing=old.standing)
        return replace(order, helpers=order.helpers or old.helpers)


@dataclass(frozen=True)
class Written:
    outlook: Outlook
    orders: Sequence[Order]
    remarks: Sequence[str]


@dataclass(frozen=True)
class Dashboard:
    outlook: Outlook
    faults: Mapping[str, Sequence[str]]
    awaiting: core.Cycle | None  # closed, with this player's orders in it


def changing(actor: Actor) -> Outlook:
    """Opens the player's orders for a change. Call it inside a transaction."""
    return Outlook.of(books.open_book(actor))


def in_play(actor: Actor) -> Outlook:
    """Does as `changing` does, but refuses a frozen or retired character."""
    outlook = changing(actor)
    require_active(outlook.me)
    return outlook


def require_active(character: Character) -> None:
    if not character.active:
        raise Refusal(f"{character.name} is out of play. Ask staff about that.")


def require_rolled(actor: Actor, what: str) -> None:
    """Refuses a change between a deadline and its roll, which must see the world as it was."""
    for cycle in cycles.unpublished(lock=True):
        if not cycle.is_rolled and cycle.deadline <= actor.now:
            raise Refusal(
                f"The window for {cycle} has closed, so {what} cannot change until it is rolled. "
                f"{mention('+cycle')} shows how it stands."
            )


def reading(actor: Actor) -> Outlook:
    return Outlook.of(books.book(actor, cycles.the_open_one()))


def dashboard(actor: Actor) -> Dashboard:
    *earlier, cycle = cycles.unpublished() or [cycles.the_open_one()]
    outlook = Outlook.of(books.book(actor, cycle))
    unruled = (plans.given(row) for row in outlook.book.live if not row.ruled)
    awaiting = books.submitted_before(actor, cycle) if earlier else None
    return Dashboard(outlook, checks.legal_and_faulty(outlook.world, unruled)[1], awaiting)


@transaction.atomic
def add(actor: Actor, typed: str) -> Written:
    outlook = changing(actor)
    blank = Order("", outlook.me.id, "", None, outlook.book.free_number())
    others = outlook.live
    order, advice = typed_orders.read(outlook.world, outlook.directory, blank, typed, others)
    if order.action is None and books.asks_for_a_repeat(order.text):
        return repeat(actor, order.asset)
    written = write(outlook, order, "That order was not added.")
    return replace(written, remarks=[*advice, *written.remarks])


@transaction.atomic
def pick(actor: Actor, number: int, choice: str) -> Written:
    outlook = changing(actor)
    order = plans.given(outlook.book.get(number))
    if order.action or not order.choices:
        raise Refusal(
            f"Order {number} has no open question. To change it, use "
            f"{mention(f'+influence/edit {number}=<action> <target> at <place>')}",
            code="no-question",
        )
    return write(outlook, phrases.picked(order, choice), f"Order {number} is unchanged.")


@transaction.atomic
def edit(actor: Actor, number: int, typed: str) -> Written:
    outlook = changing(actor)
    world, directory = outlook.world, outlook.directory
    held = next((each for each in outlook.book.held if each.number == number), None)
    if held:
        old = typed_orders.from_held(world, directory, outlook.me.id, Held(*held), typed)
    else:
        old = plans.given(outlook.book.get(number))
    others = [other for other in outlook.live if other.number != number]
    order, advice = typed_orders.read(world, directory, old, typed, others, editing=True)
    order = outlook.carried(order)
    if order.is_guard and order.action == old.action and old.standing:
        order = replace(order, standing=True)
    written = write(outlook, order, f"Order {number} is unchanged.")
    return replace(written, remarks=[*advice, *_left_out(old, order), *written.remarks])


def _left_out(old: Order, new: Order) -> list[str]:
    parts = [
        f"at {old.at.label}" if old.at and not new.at else "",
        f"+{old.influence}" if old.influence and not new.influence else "",
        f"using {old.expertise}" if old.expertise and not new.expertise else "",
    ]
    lost = " ".join(filter(None, parts))
    rewritten = (old.asset, old.action, old.target) != (new.asset, new.action, new.target)
    again = (
        f"It no longer has {lost}. To keep that: {mention(f'+influence/edit {new.number}={lost}')}"
    )
    ended = ["That ends the standing order that it was."] * (old.standing and not new.standing)
    return [again, *ended] if lost and rewritten else ended


@transaction.atomic
def set_standing(actor: Actor, number: int, *, standing: bool) -> Written:
    outlook = changing(actor)
    order = replace(plans.given(outlook.book.get(number)), standing=standing)
    return write(outlook, order, f"Order {number} is unchanged.")


@transaction.atomic
def repeat(actor: Actor, asset: str | None = None) -> Written:
    """Copies the last submitted orders, or one asset's, as far as they are still legal."""
    book = books.open_book(actor)
    rows = [row for row in last_submitted(book) if asset in (None, row.given["asset"])]
    if not rows:
        who = "That asset has" if asset else "You have"
        raise Refusal(
            f"{who} no earlier orders to repeat. Add some with {mention('+influence/add')}."
        )
    outlook = Outlook.of(book, rows)
    copied, remarks = [], []
    for row in rows:
        order = replace(
            as_settled(row, outlook.directory), id="", receipt="", number=book.free_number()
        )
        if any(
            replace(here, id="", receipt="", number=order.number) == order for here in outlook.live
        ):
            continue
        if faults := outlook.faults_of(order):
            remarks.append(f"Not repeated: {row.summary}. {' '.join(faults)}")
        else:
            outlook.write([order])
            copied.append(order)
    if not copied:
        raise Refusal(f"Nothing from cycle {rows[0].cycle_id} is left to repeat.", remarks)
    return Written(outlook, copied, remarks)


def as_settled(row: core.Order, directory: Directory) -> Order:
    """The order as its owner gave it, or as a storyteller read it if it was unclear."""
    given, ruled = plans.given(row), plans.ruled(row)
    # A storyteller may have aimed it at something that its owner was never told the name of.
    aims = [aim for aim in (ruled.target, ruled.at) if aim]
    known = set(aims) <= {*directory.targets(), given.target, given.at}
    return (
        Choice.of(ruled).applied_to(given) if known and ruled.action and not given.action else given
    )


def last_submitted(book: Book) -> list[core.Order]:
    theirs = core.Order.objects.filter(character_id=book.actor.id).exclude(lapsed=Lapse.UNSUBMITTED)
    last = theirs.filter(cycle__lt=book.cycle).order_by("-cycle").first()
    return list(theirs.filter(cycle_id=last.cycle_id).order_by("number")) if last else []


def write(outlook: Outlook, order: Order, unchanged: str) -> Written:
    order = outlook.carried(order)
    if faults := outlook.faults_of(order):
        raise (
            Refusal(f"{unchanged} {faults[0]}") if len(faults) == 1 else Refusal(unchanged, faults)
        )
    outlook.write([order])
    remarks = list(
        aiming.questions(outlook.world, order, outlook.directory) if order.action else ()
    )
    asset = outlook.world.assets[order.asset]
    if asset.state == "pending":
        remarks.append(f"{asset.name} awaits approval. This counts if that comes before the roll.")
    return Written(outlook, [order], remarks)

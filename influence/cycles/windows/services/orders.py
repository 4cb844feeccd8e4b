"""One character's orders for the open window: writing, submitting and withdrawing them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from influence import signals
from influence.audit import services as audit
from influence.characters.models import Character
from influence.core import limits
from influence.core.actor import Actor
from influence.cycles.results import Lapse, pack
from influence.cycles.windows.models import Cycle, EarlierOrders, Order, Peek, Submission, Topic
from influence.cycles.windows.ruleset import Plan, Sketch, character_topic, ruleset
from influence.cycles.windows.services import cycles
from influence.dice.streams import derived
from influence.errors import Refusal
from influence.requests.services import filing as requests
from influence.text import times
from influence.text.marks import mention
from influence.text.words import listed

REQUEST_KIND = "influence"
BUCKET = "INFLUENCE"

_REWRITTEN = "rewritten"  # an answer's basis that matches no order
_AS_LAST_TIME = re.compile(
    r"\b(?:same(?: \w+)? (?:as (?:last|before|usual)|again)|repeat (?:my |the )?last)\b", re.I
)


def submitted(cycle: Cycle | int) -> QuerySet[Order]:
    active = Submission.objects.filter(cycle=cycle, character=OuterRef("character"), active=True)
    return Order.objects.filter(Exists(active), cycle=cycle).order_by("character_id", "number")


def for_the_rules(orders: QuerySet[Order]) -> QuerySet[Order]:
    """Loads only the columns that a ruleset reads."""
    own = ("cycle", "character", "number", "receipt", "text", "summary")
    return orders.only(*own, "given", "ruled", "lapsed")


def sketches(orders: QuerySet[Order]) -> list[Sketch]:
    rows = orders.order_by().values_list("pk", "character_id", Coalesce("ruled", "given"))
    return list(map(Sketch._make, rows))


def receipt(cycle: Cycle, character_name: str, number: int) -> str:
    return derived(cycle.hidden_seed, f"receipt:{character_name}/{number}")[:20]


def asks_for_a_repeat(text: str) -> bool:
    return bool(_AS_LAST_TIME.search(text))


def request_title(character_name: str) -> str:
    return f"{character_name} Influence Submission"


def request_text(cycle: Cycle) -> str:
    """The orders are shown beneath it, to each reader as far as they may see them."""
    first, last = map(times.day, cycle.window)
    return f"Orders for {cycle}, {first} to {last}."


def follow(order: Order, plan: Plan) -> None:
    """Brings the desk's columns into line with a plan."""
    order.desk_summary, order.rulings, order.basis = plan.desk_summary, plan.rulings, plan.basis
    order.asset_name = plan.asset_name
    order.guard, order.unread, order.flags = plan.guard, plan.unread, pack(plan.flags)


def new_order(cycle: Cycle, character_id: int, name: str, number: int, plan: Plan) -> Order:
    order = Order(
        cycle=cycle,
        character_id=character_id,
        number=number,
        receipt=receipt(cycle, name, number),
        text=plan.text,
        summary=plan.summary,
        standing=plan.standing,
        given=plan.content,
    )
    follow(order, plan)
    return order


def file_topics(planned: Iterable[tuple[Order, Plan]]) -> None:
    topics: list[Topic] = []
    for order, plan in planned:
        ties = [
            (Topic.Tie.BY, {character_topic(order.character_id): ""}),
            (Topic.Tie.GUARDS if plan.guard else Topic.Tie.AIMS, plan.topics),
            (Topic.Tie.MENTIONS, plan.mentions),
        ]
        about = partial(
            Topic, order_id=order.pk, cycle_id=order.cycle_id, character_id=order.character_id
        )
        topics += [
            about(key=key, label=label, tie=tie)
            for tie, some in ties
            for key, label in some.items()
        ]
    Topic.objects.bulk_create(topics)


def add_mentions(order: int, cycle: int, owner: int, characters: Iterable[int]) -> None:
    whose = {"order_id": order, "cycle_id": cycle, "character_id": owner}
    Topic.objects.bulk_create(
        Topic(**whose, key=character_topic(pk), tie=Topic.Tie.MENTIONS) for pk in characters
    )


def retire_topics(orders: Iterable[Order]) -> None:
    Topic.objects.filter(order_id__in=[order.pk for order in orders]).update(current=False)


def discard(orders: Sequence[Order]) -> None:
    """Deletes orders that have not been rolled."""
    retire_topics(orders)
    Order.objects.filter(pk__in=[order.pk for order in orders]).delete()


class Held(NamedTuple):
    """A faulty action of a form. It shares the orders' numbers, and counts only once mended."""

    number: int
    words: str
    faults: Sequence[str]  # as its owner was told them
    about: str  # for the ruleset to know it by


@dataclass
class Book:
    """One character's orders in one cycle. Change it only in the transaction that opened it."""

    actor: Actor
    cycle: Cycle
    orders: list[Order]
    submission: Submission | None
    _remembered: bool = False

    @property
    def held(self) -> list[Held]:
        return [Held(*each) for each in self.submission.held] if self.submission else []

    @property
    def remarks(self) -> str:
        return self.submission.remarks if self.submission else ""

    @property
    def is_submitted(self) -> bool:
        return self.submission is not None and self.submission.active

    @property
    def live(self) -> list[Order]:
        return [order for order in self.orders if not order.lapsed]

    def free_number(self) -> int:
        if len(self.orders) >= limits.ORDERS_PER_CYCLE:
            raise Refusal(f"A cycle takes up to {limits.ORDERS_PER_CYCLE} orders. Remove one.")
        taken = {order.number for order in self.orders} | {each.number for each in self.held}
        return next(number for number in count(1) if number not in taken)

    def get(self, number: int) -> Order:
        for order in self.orders:
            if order.number == number:
                return order
        if any(each.number == number for each in self.held):
            raise Refusal(
                f"Action {number} is not an order until it is mended. {mention('+influence')} "
                "shows its fault."
            )
        have = listed(str(order.number) for order in self.orders)
        fix = f"Yours are {have}." if have else f"Add one with {mention('+influence/add')}."
        earlier = submitted_before(self.actor, self.cycle)
        if earlier:
            closed = cycles.moment(earlier.deadline)
            fix += f" Your orders for {earlier} can no longer change: it closed at {closed}."
        raise Refusal(f"You have no order {number} in {self.cycle}. {fix}")

    def write(self, plans: Mapping[int, Plan]) -> None:
        """Adds or replaces orders, by number. One that is just as it was keeps its rulings."""
        present = {order.number: order for order in self.orders}
        added, changed = [], []
        for number, plan in plans.items():
            order = present.get(number)
            if order is None:
                self._remember()
                order = new_order(self.cycle, self.actor.id, self.actor.name, number, plan)
                order.shed = bool(self.submission and plan.asset_name in self.submission.shed)
                added.append((order, plan))
            elif (order.given, order.text) != (plan.content, plan.text) or order.lapsed:
                self._remember()
                self._rewrite(order, plan)
                changed.append((order, plan))
        if changed:
            retire_topics(order for order, _ in changed)
        Order.objects.bulk_create(order for order, _ in added)
        file_topics(added + changed)
        self.orders = sorted([*self.orders, *(o for o, _ in added)], key=lambda o: o.number)
        self.hold([each for each in self.held if each.number not in plans], self.remarks)
        if added or changed:
            self._changed()

    def remove(self, orders: Sequence[Order]) -> None:
        if not orders:
            return
        self._remember()
        if (ruled := [each for each in orders if each.ruled or each.voided]) and self.submission:
            for order in ruled:
                self._log_shed(order, "removed")
            self.submission.shed += [order.asset_name for order in ruled]
            self.submission.save(update_fields=["shed"])
        discard(orders)
        self.orders = [order for order in self.orders if order not in orders]
        self._changed()

    def hold(self, held: Sequence[Held], remarks: str) -> None:
        """Sets what a submitted form said besides its orders."""
        if self.submission and (list(held), remarks) != (self.held, self.remarks):
            self._remember()
            self.submission.held, self.submission.remarks = list(held), remarks
            self.submission.save(update_fields=["held", "remarks"])

    def submit(self) -> None:
        actor, cycle = self.actor, self.cycle
        submission = self.submission or Submission(cycle=cycle, character_id=actor.id)
        if submission.request_id is None:
            title, text = request_title(actor.name), request_text(cycle)
            submission.request = requests.file_for(
                REQUEST_KIND, actor.id, actor.name, title, text, BUCKET, actor.now
            )
        else:
            requests.refile(submission.request_id, request_text(cycle), actor.now)
        submission.active = True
        submission.save()
        self.submission = submission
        signals.announce(signals.submitted, cycle=cycle, character_id=actor.id)

    def flag_if_peeked(self) -> None:
        """Flags, once a cycle, a storyteller who changes their orders after reading others'."""
        peeks = Peek.objects.filter(cycle=self.cycle, character_id=self.actor.id, flagged=False)
        if peeks.update(flagged=True):
            text = (
                f"changed their own orders for {self.cycle} after seeing others' secrets as staff"
            )
            audit.record(self.actor, "flag", text, subject=self.actor.id)

    def _remember(self) -> None:
        """Saves the orders for an undo, before the first change that is made to this book."""
        if not self._remembered:
            self._remembered = True
            EarlierOrders(
                character_id=self.actor.id,
                cycle=self.cycle,
                orders=[(each.number, each.given, each.text) for each in self.orders],
                held=self.held,
                remarks=self.remarks,
            ).save()

    def _rewrite(self, order: Order, plan: Plan) -> None:
        if order.ruled or order.voided:
            self._log_shed(order, "changed")
            order.shed = True
        order.given, order.text, order.summary = plan.content, plan.text, plan.summary
        order.standing = plan.standing
        # Whatever was decided for the order as it was no longer stands.
        order.ruled, order.lapsed, order.lapse_reason, order.seen = None, "", "", False
        order.answer_basis = _REWRITTEN if order.answer else ""
        follow(order, plan)
        order.save()

    def _log_shed(self, order: Order, doing: str) -> None:
        text = f"{doing} an order ({order.desk_summary}), which drops the rulings on it"
        audit.record(self.actor, "change", text, subject=self.actor.id, order=order.pk)

    def _changed(self) -> None:
        self.flag_if_peeked()
        if self.submission is None:  # an NPC's orders need no submitting
            counts = Character.objects.filter(pk=self.actor.id, npc=True).exists()
        else:
            counts = self.submission.active and self.submission.request_id is None
        if counts:
            self.submit()


def book(actor: Actor, cycle: Cycle) -> Book:
    theirs = {"cycle": cycle, "character_id": actor.id}
    given = list(Order.objects.filter(**theirs).order_by("number"))
    return Book(actor, cycle, given, Submission.objects.filter(**theirs).first())


def open_book(actor: Actor) -> Book:
    """Locks the open cycle, and returns the actor's book in it. Call this in a transaction."""
    return book(actor, cycles.accepting(actor.now))


def submitted_before(actor: Actor, cycle: Cycle) -> Cycle | None:
    """The latest closed cycle in which the actor has orders that await their report."""
    waiting = Submission.objects.filter(
        character_id=actor.id, active=True, cycle__lt=cycle, cycle__state__in=cycles.UNPUBLISHED
    )
    unsent = Order.objects.filter(character_id=actor.id, lapsed=Lapse.UNSUBMITTED)
    waiting = waiting.exclude(cycle__in=unsent.values("cycle"))
    latest = waiting.select_related("cycle").order_by("-cycle").first()
    return latest.cycle if latest else None


@transaction.atomic
def submit(actor: Actor) -> Book:
    own = open_book(actor)
    if not own.live:
        earlier = submitted_before(actor, own.cycle)
        done = f" Those for {earlier} are in, and its window has closed." if earlier else ""
        raise Refusal(
            f"You have no orders to submit for {own.cycle}.{done} Add one with "
            f"{mention('+influence/add')}, or send a form with {mention('+influence/paste')}."
        )
    if faults := ruleset().faults(own.cycle, own.live):
        raise Refusal(
            "Nothing was submitted, because some orders are no longer legal.",
            (
                f"Order {order.number}: {faults[order.pk]}"
                for order in own.live
                if order.pk in faults
            ),
            f"Change one with {mention('+influence/edit <n>=...')}, or drop it with "
            f"{mention('+influence/remove <n>')}.",
        )
    if not own.is_submitted:
        own.flag_if_peeked()
    own.submit()
    return own


@transaction.atomic
def withdraw(actor: Actor) -> Book:
    own = open_book(actor)
    if own.submission is None or not own.submission.active:
        earlier = submitted_before(actor, own.cycle)
        late = f" It is too late to withdraw from {earlier}, which has closed." if earlier else ""
        raise Refusal(f"You have submitted nothing for {own.cycle}.{late}")
    own.submission.active = False
    own.submission.save(update_fields=["active"])
    if own.submission.request_id:
        requests.close_many([own.submission.request_id], "Withdrawn.", actor.now)
    own.flag_if_peeked()
    return own


@transaction.atomic
def remove(actor: Actor, numbers: Sequence[int] | None) -> tuple[Book, list[Order], list[Held]]:
    """Drops orders and faulty actions; with None, all of them."""
    own = open_book(actor)
    dropped = [each for each in own.held if numbers is None or each.number in numbers]
    if numbers is None:
        numbers = [order.number for order in own.orders] or [1] * (not dropped)  # 1 is refused
    faulty = {each.number for each in dropped}
    removed = [own.get(number) for number in dict.fromkeys(numbers) if number not in faulty]
    own.remove(removed)
    own.hold([each for each in own.held if each not in dropped], own.remarks)
    return own, removed, dropped

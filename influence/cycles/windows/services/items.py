"""Orders as the desk lists them, and the addresses that name them.

An order's address is its owner and its asset: `Mack/Jace`. Where an asset has several orders they
are `Mack/Crew#1` and `Mack/Crew#2`. An address never means different orders to two storytellers.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from django.db.models import Exists, Q, QuerySet

from influence.characters import services as characters
from influence.characters.models import Character
from influence.core.actor import Actor
from influence.cycles import away
from influence.cycles.results import Finding, Lapse, Lapsed, unpack
from influence.cycles.windows.models import Cycle, Order, Topic, answer_holds
from influence.cycles.windows.recusal.visibility import Visibility
from influence.cycles.windows.ruleset import character_topic, ruleset
from influence.cycles.windows.services import cycles
from influence.cycles.windows.services.orders import submitted
from influence.errors import Refusal
from influence.text import names
from influence.text.arguments import UsageError, as_number
from influence.text.marks import mention
from influence.text.words import listed

CLAIM_LASTS = timedelta(hours=2)
_REVIVABLE = (Lapse.UNAPPROVED, Lapse.UNSUBMITTED)

_ADDRESS = re.compile(r"([^/@]{1,200}?)(?:\s*/\s*(.{1,200}?))??(?:\s*@\s*([0-9]{1,6}))?")
_WITH_A_TURN = re.compile(r"(.+?)\s*#\s*([0-9]{1,2})")


class Need(IntEnum):
    """Most urgent first."""

    READ = 1
    RECHECK = 2
    CALL = 3
    ANSWER = 4
    OWED = 5


class Item(NamedTuple):
    """An order's columns, as a tuple since a list may hold thousands. Unrolled results are None."""

    address: str
    label: str  # the part of its address after the slash
    number: int
    pk: int
    cycle_id: int
    character_id: int
    character__name: str
    asset_name: str
    desk_summary: str
    guard: bool
    unread: bool
    lapsed: str
    shed: bool
    seen: bool
    claimed_by_id: int | None
    claimed_at: datetime | None
    flags: str
    basis: str
    answer_basis: str
    answer_gist: str
    result__verdict: str | None
    result__gist: str | None
    result__success: bool | None
    result__needs_answer: bool | None
    result__flags: str | None
    result__effects: str | None
    result__owed: bool | None

    @property
    def owner(self) -> str:
        return self.character__name

    @property
    def verdict(self) -> Finding | None:
        return unpack(self.result__verdict)[0] if self.result__verdict else None

    @property
    def harm(self) -> list[str]:
        return list(map(ruleset().phrase, unpack(self.result__effects)))

    @property
    def full_address(self) -> str:
        return f"{self.owner}/{self.label}@{self.cycle_id}"

    @property
    def awaits_approval(self) -> bool:
        return self.lapsed == Lapse.UNAPPROVED

    @property
    def checks(self) -> list[str]:
        raised = self.flags if self.result__flags is None else self.result__flags
        flags = list(map(ruleset().phrase, unpack(raised)))
        if self.awaits_approval or self.lapsed == Lapse.UNSUBMITTED:
            flags.append(str(Lapsed(self.lapsed)))
        if self.shed:
            flags.append(
                "It was rewritten after a ruling, which is dropped: "
                f"{mention(f'+cycle/log {self.owner}')}"
            )
        return flags

    @property
    def is_answered(self) -> bool:
        written = (self.answer_basis, self.answer_gist)
        return answer_holds(written, (self.basis, self.result__gist), bool(self.result__success))

    @property
    def is_stale(self) -> bool:
        if not self.answer_basis or self.is_answered:
            return False
        return self.answer_basis != self.basis or bool(self.answer_gist)

    def need(self, *, published: bool) -> Need | None:
        if published:
            return Need.OWED if self.result__owed else None
        if self.lapsed:
            return Need.CALL if self.lapsed in _REVIVABLE and not self.seen else None
        if self.unread:
            return Need.READ
        if self.is_stale:
            return Need.RECHECK
        if self.result__needs_answer and not self.is_answered:
            return Need.ANSWER
        return Need.CALL if not self.seen and self.checks else None

    def holder(self, actor: Actor) -> int | None:
        """Returns the other storyteller who has this order in hand, if any."""
        fresh = self.claimed_at is not None and actor.now < self.claimed_at + CLAIM_LASTS
        return self.claimed_by_id if fresh and self.claimed_by_id != actor.id else None

    def row(self) -> Order:
        return Order.objects.select_related("result").get(pk=self.pk)


@dataclass(frozen=True)
class Listing:
    cycle: Cycle
    items: Sequence[Item]


def of(desk: Visibility, orders: QuerySet[Order], current: int) -> list[Item]:
    """Lists those of the orders that the desk may see. Addresses in `current` name no cycle."""
    in_turn = orders.order_by("cycle_id", "character__key", "character_id", "number")
    anyone_away = Exists(away.everyone(desk.actor.now))  # a last column, which spares a query
    rows = list(in_turn.values_list(*Item._fields[2:], anyone_away))
    if not rows:
        return []
    withheld = desk.hidden_orders({row[2] for row in rows}, {row[3] for row in rows})
    turns = withheld.turns
    items = []
    for row in rows:
        _, pk, cycle, _, owner, asset = row[:6]
        if pk not in withheld.hidden:
            label = f"{asset}#{turns[pk]}" if pk in turns else asset
            address = f"{owner}/{label}" if cycle == current else f"{owner}/{label}@{cycle}"
            items.append(Item(address, label, *row[:-1]))
    return _with_absences(items, desk.actor.now) if rows[0][-1] else items


def _with_absences(items: list[Item], now: datetime) -> list[Item]:
    """Adds to each undecided strike's summary that its victim is away, if they are."""
    absent = {character_topic(pk): remark for pk, remark in away.remarks(now).items()}
    waiting = [cycle.number for cycle in cycles.unpublished()]
    aimed = Topic.objects.filter(
        key__in=absent, cycle_id__in=waiting, tie=Topic.Tie.AIMS, current=True
    )
    victims = dict(aimed.values_list("order_id", "key"))
    strikes = {row.pk for row in Order.objects.filter(pk__in=victims) if ruleset().is_strike(row)}
    return [
        item._replace(desk_summary=f"{item.desk_summary} [{absent[victims[item.pk]]}]")
        if item.pk in strikes
        else item
        for item in items
    ]


def maybe_in_need(orders: QuerySet[Order]) -> QuerySet[Order]:
    """Leaves out most of those for which `Item.need` would find nothing before publishing."""
    flagged = Q(flags__gt="") | Q(result__flags__gt="") | Q(shed=True) | Q(lapsed__in=_REVIVABLE)
    wordy = Q(answer_basis__gt="") | Q(result__needs_answer=True)
    return orders.filter(Q(unread=True) | wordy | (Q(seen=False) & flagged))


def addressed(
    desk: Visibility, typed: str, *, lock: bool = False, to_answer: bool = False
) -> Listing:
    """The orders that "Bob", "Bob/Owl" or "Bob/Owl@1" names.

    With `to_answer`, until the next roll it may be a published order. If it could be either, the
    storyteller must say which, since an answer to a published one is sent at once.
    """
    parts = _ADDRESS.fullmatch(typed.strip())
    if parts is None:
        raise UsageError("Name an order as <character>/<asset>, like Mack/Jace.")
    character = characters.find(desk.actor, parts[1], retired=True)
    label = parts[2] or ""
    current = cycles.oldest_unpublished(lock=lock)

    def within(cycle: Cycle) -> tuple[Cycle, list[Item], list[Item]]:
        theirs = of(desk, submitted(cycle).filter(character=character), current.number)
        return cycle, theirs, _labelled(desk, label, theirs)

    cycle, theirs, named = within(cycles.numbered(int(parts[3])) if parts[3] else current)
    if to_answer and not parts[3] and not cycle.is_rolled and (last := cycles.latest_published()):
        before = within(last)[2]
        if before and not named:
            return Listing(last, before)
        if before and (label or before[0].result__owed):
            raise UsageError(
                f"Say which: {before[0].full_address}, which is published, or "
                f"{named[0].full_address}, which is not rolled yet."
            )
    if not named:
        raise _no_such_order(character, label, cycle, theirs)
    return Listing(cycle, named)


def one(desk: Visibility, typed: str, *, to_answer: bool = False) -> tuple[Cycle, Item]:
    """Finds one order to change, and locks its cycle. With no address, it is the one in hand."""
    if not typed:
        held = of(desk, Order.objects.filter(claimed_by_id=desk.actor.id), 0)
        if not held:
            raise UsageError(
                f"Name an order, like Mack/Jace, or take one up with {mention('+cycle/next')}."
            )
        typed = held[0].full_address
    found = addressed(desk, typed, lock=True, to_answer=to_answer)
    if len(found.items) > 1:
        raise Refusal(
            f"Say which: {listed((item.address for item in found.items), 'or')}.", code="ambiguous"
        )
    return found.cycle, found.items[0]


def refreshed(desk: Visibility, item: Item) -> Item:
    return of(desk, Order.objects.filter(pk=item.pk), 0)[0]._replace(address=item.address)


def _labelled(desk: Visibility, label: str, theirs: list[Item]) -> list[Item]:
    if not label:
        return theirs
    if exact := [item for item in theirs if names.fold(item.label) == names.fold(label)]:
        return exact
    if (number := as_number(label)) is not None:
        if not desk.sees_everything:
            raise UsageError("You stand aside from some orders, so name this one by its asset.")
        return [item for item in theirs if item.number == number]
    turn = _WITH_A_TURN.fullmatch(label)
    assets = names.matches(turn[1] if turn else label, {item.asset_name for item in theirs})
    # A lone order takes no turn: a colleague's "#1" may be one that is hidden from this desk.
    return [
        item
        for item in theirs
        if item.asset_name in assets and (not turn or item.label == f"{item.asset_name}#{turn[2]}")
    ]


def _no_such_order(
    character: Character, label: str, cycle: Cycle, theirs: Sequence[Item]
) -> Refusal:
    if theirs:
        have = listed((item.address for item in theirs), "or")
        return Refusal(
            f"{character.name} has no order {names.quoted(label)} in {cycle}. Choose {have}.",
            code="not-found",
        )
    earlier = f" For an earlier cycle, add @ and its number, as in {character.name}@1."
    return Refusal(
        f"{character.name} has no submitted orders in {cycle}." + earlier * (cycle.number > 1),
        code="not-found",
    )

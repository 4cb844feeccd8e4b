"""Orders as one storyteller sees them, and what they type to name one."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from influence.actor import Actor
from influence.characters import services as characters
from influence.characters.models import Character
from influence.cycles.models import Cycle, Order, answer_holds
from influence.cycles.results import UNAPPROVED
from influence.cycles.services import cycles
from influence.cycles.services.orders import submitted
from influence.cycles.services.sight import Sight
from influence.errors import Refusal
from influence.prepared import prepared
from influence.text.arguments import UsageError
from influence.text.words import listed

CLAIM_LASTS = timedelta(hours=2)

_ADDRESS = re.compile(r"([^/@]{1,200}?)(?:\s*/\s*#?([0-9]{1,4}))?(?:\s*@\s*([0-9]{1,6}))?")


class Need(IntEnum):
    """Most urgent first."""

    READ = 1
    RECHECK = 2
    CALL = 3
    ANSWER = 4
    OWED = 5


class Item(NamedTuple):
    """Plain columns, since a list may hold thousands. Those of the result are None if unrolled."""

    address: str
    number: int  # as this storyteller knows it
    pk: int
    cycle_id: int
    character_id: int
    character__name: str
    desk_summary: str
    guard: bool
    unread: bool
    lapsed: str
    voided: bool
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
    def verdict(self) -> str | None:
        return self.result__verdict

    @property
    def full_address(self) -> str:
        return f"{self.owner}/{self.number}@{self.cycle_id}"

    @property
    def awaits_approval(self) -> bool:
        return self.lapsed == UNAPPROVED

    @property
    def checks(self) -> list[str]:
        flags = (self.flags if self.result__flags is None else self.result__flags).splitlines()
        if self.awaits_approval:
            flags.append(UNAPPROVED)
        if self.shed:
            flags.append(
                f"It was rewritten after a ruling, which is dropped: +cycle/log {self.owner}"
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
            return Need.CALL if self.awaits_approval and not self.seen else None
        if self.unread:
            return Need.READ
        if self.is_stale:
            return Need.RECHECK
        if self.result__needs_answer and not self.is_answered:
            return Need.ANSWER
        return Need.CALL if not self.seen and self.checks else None

    def holder(self, actor: Actor) -> int | None:
        """The other storyteller who has it in hand, if any."""
        fresh = self.claimed_at is not None and actor.now < self.claimed_at + CLAIM_LASTS
        return self.claimed_by_id if fresh and self.claimed_by_id != actor.id else None

    def row(self) -> Order:
        return Order.objects.select_related("result").get(pk=self.pk)


@dataclass(frozen=True)
class Listing:
    cycle: Cycle
    items: Sequence[Item]


def of(desk: Sight, orders: QuerySet[Order], current: int) -> list[Item]:
    """`current` is the cycle that an address means when it names none."""
    return _shown(desk, _columns(orders), current)


def maybe_in_need(orders: QuerySet[Order]) -> QuerySet[Order]:
    """Leaves out most of those for which `Item.need` would find nothing before publishing."""
    flagged = Q(flags__gt="") | Q(result__flags__gt="") | Q(shed=True) | Q(lapsed=UNAPPROVED)
    wordy = Q(answer_basis__gt="") | Q(result__needs_answer=True)
    return orders.filter(Q(unread=True) | wordy | (Q(seen=False) & flagged))


def _columns(orders: QuerySet[Order]) -> QuerySet[Order, tuple[Any, ...]]:
    in_turn = orders.order_by("cycle_id", "character__key", "character_id", "number")
    return in_turn.values_list(*Item._fields[1:])


@prepared
def _submitted_by(character: int, cycle: int) -> QuerySet[Order, tuple[Any, ...]]:
    return _columns(submitted(cycle).filter(character_id=character))


def _shown(desk: Sight, rows: Collection[tuple[Any, ...]], current: int) -> list[Item]:
    veil = desk.veil({row[2] for row in rows}, {row[3] for row in rows})
    items = []
    for row in rows:
        number, pk, cycle, owner, name = row[:5]
        if pk not in veil.hidden:
            known = veil.number_for(cycle, owner, number)
            address = f"{name}/{known}" if cycle == current else f"{name}/{known}@{cycle}"
            items.append(Item._make((address, known) + row[1:]))  # noqa: RUF005
    return items


def addressed(desk: Sight, typed: str, *, lock: bool = False, to_answer: bool = False) -> Listing:
    """The orders that "Bob", "Bob/2" or "Bob/2@1" names.

    With `to_answer`, until the next roll it may be a published order. If it could be either, the
    storyteller must say which, since an answer to a published one is sent at once.
    """
    parts = _ADDRESS.fullmatch(typed.strip())
    if parts is None:
        raise UsageError("Name an order as <character>/<number>, like Mack/1.")
    character = characters.find(parts[1], retired=True)
    number = int(parts[2]) if parts[2] else None
    current = cycles.oldest_unpublished(lock=lock)

    def within(cycle: Cycle) -> tuple[Cycle, list[Item], list[Item]]:
        theirs = _shown(desk, _submitted_by(character.pk, cycle.number), current.number)
        return cycle, theirs, [item for item in theirs if number in (None, item.number)]

    cycle, theirs, named = within(cycles.numbered(int(parts[3])) if parts[3] else current)
    if to_answer and not parts[3] and not cycle.is_rolled and (last := cycles.latest_published()):
        before = within(last)[2]
        if before and not named:
            return Listing(last, before)
        if before and (number or before[0].result__owed):
            raise UsageError(
                f"Say which: {before[0].full_address}, which is published, or "
                f"{named[0].full_address}, which is not rolled yet."
            )
    if not named:
        raise _no_such_order(character, number, cycle, theirs)
    return Listing(cycle, named)


def one(desk: Sight, typed: str, *, to_answer: bool = False) -> tuple[Cycle, Item]:
    """For a change. With no address, the order that this storyteller has in hand."""
    if not typed:
        held = of(desk, Order.objects.filter(claimed_by_id=desk.actor.id), 0)
        if not held:
            raise UsageError("Name an order, like Mack/1, or take one up with +cycle/next.")
        typed = held[0].full_address
    found = addressed(desk, typed, lock=True, to_answer=to_answer)
    if len(found.items) > 1:
        raise UsageError(f"Say which: {listed((item.address for item in found.items), 'or')}.")
    return found.cycle, found.items[0]


def refreshed(desk: Sight, item: Item) -> Item:
    return of(desk, Order.objects.filter(pk=item.pk), 0)[0]._replace(address=item.address)


def _no_such_order(
    character: Character, number: int | None, cycle: Cycle, theirs: Sequence[Item]
) -> Refusal:
    if theirs:
        have = listed((item.address for item in theirs), "or")
        return Refusal(f"{character.name} has no order {number} in {cycle}. Choose {have}.")
    earlier = f" For an earlier cycle, add @ and its number, as in {character.name}/1@1."
    return Refusal(
        f"{character.name} has no submitted orders in {cycle}." + earlier * (cycle.number > 1)
    )

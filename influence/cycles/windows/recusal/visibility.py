"""What one storyteller may see. They stand aside from whatever touches their own characters.

Every desk screen starts from a Visibility, so a hidden order leaves no gap and adds to no count.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol, TypeVar

from django.db.models import QuerySet

from influence.audit import services as audit
from influence.audit.models import Kind
from influence.characters import players
from influence.core.actor import Actor, Role
from influence.cycles.windows.models import Cycle, Order, Peek, PlotNote, Topic
from influence.cycles.windows.recusal import involvement
from influence.cycles.windows.recusal.involvement import Interests, Scope
from influence.cycles.windows.ruleset import character_topic, ruleset
from influence.cycles.windows.services import orders


class Described(Protocol):
    """An order as the desk lists it: see `items.Item`."""

    @property
    def pk(self) -> int: ...
    @property
    def cycle_id(self) -> int: ...
    @property
    def character_id(self) -> int: ...
    @property
    def owner(self) -> str: ...
    @property
    def desk_summary(self) -> str: ...


T = TypeVar("T")

_MOST_SINGLED_OUT = 64


@dataclass(frozen=True)
class HiddenOrders:
    """What is hidden within one scope."""

    scope: Scope
    hidden: Mapping[int, int]  # each order's owner
    by_default: Collection[int] = ()  # would be hidden, but no other storyteller may take them

    @cached_property
    def turns(self) -> dict[int, int]:
        """Numbers the orders of each asset of which this storyteller sees several.

        They see all of such an asset's orders (see involvement.py), so everyone's numbers agree.
        """
        busy = involvement.of_busy_assets(self.scope)
        shown = ([pk for pk in same if pk not in self.hidden] for same in busy)
        return {pk: turn for same in shown if len(same) > 1 for turn, pk in enumerate(same, 1)}

    @property
    def wholly_hidden(self) -> set[tuple[int, int]]:
        """Returns each (cycle, character) whose orders are all hidden from this storyteller."""
        owners = set(self.hidden.values())
        theirs = Order.objects.filter(cycle_id__in=self.scope.cycles, character_id__in=owners)
        rows = theirs.values_list("pk", "cycle_id", "character_id")
        return {row[1:] for row in rows} - {row[1:] for row in rows if row[0] not in self.hidden}


@dataclass(frozen=True)
class Visibility:
    """Works out only the part it is asked about, so one order is quick to show in a large game."""

    actor: Actor
    interests: Interests
    _drawn: list[HiddenOrders] = field(default_factory=list)

    @property
    def own(self) -> frozenset[int]:
        return self.interests.own

    @property
    def stakes(self) -> frozenset[str]:
        return self.interests.stakes

    @property
    def is_involved(self) -> bool:
        """Whether any order, in any cycle, may be hidden from them."""
        return involvement.ever(self.interests) and not (
            self.actor.is_owner and not self._colleagues
        )

    @cached_property
    def sees_everything(self) -> bool:
        """False for anyone who plays, whether or not an order is hidden from them just now."""
        return not players.also_plays(self.actor) and not self.is_involved

    def hidden_orders(
        self, cycles: Iterable[int], whose: Iterable[int] | None = None
    ) -> HiddenOrders:
        """Finds what is hidden in these cycles: among everyone's orders, or at least `whose`."""
        few = None if whose is None else frozenset(whose)
        scope = Scope(frozenset(cycles), few if len(few or ()) <= _MOST_SINGLED_OUT else None)
        for known in self._drawn:
            if known.scope.covers(scope):
                return known
        self._drawn.append(self._draw(scope))
        return self._drawn[-1]

    def redrawn(self) -> "Visibility":
        """Forgets what it has found of orders, which a ruling may have aimed elsewhere."""
        return Visibility(self.actor, Interests(self.own, self.stakes))

    def hidden_in(self, cycle: int, character: int | None = None) -> Collection[int]:
        return self.hidden_orders([cycle], None if character is None else [character]).hidden.keys()

    def hidden_among(self, order_ids: Collection[int]) -> set[int]:
        """Picks out the hidden ones. The orders may be in any cycle, or since removed."""
        by = Topic.objects.filter(order_id__in=order_ids, tie=Topic.Tie.BY)
        found = by.values_list("cycle_id", "character_id")
        withheld = self.hidden_orders({cycle for cycle, _ in found}, {owner for _, owner in found})
        return withheld.hidden.keys() & order_ids

    def orders(self, cycle: Cycle) -> QuerySet[Order]:
        return orders.submitted(cycle).exclude(pk__in=self.hidden_in(cycle.number))

    def record(self, kind: Kind, doing: str, item: Described, detail: str = "") -> None:
        """Logs something done to an order. The line has no order number, which could show a gap.

        If `detail` names a colleague's character, the order is hidden from them from now on.
        """
        whose = f"{item.owner}'s order in cycle {item.cycle_id}"
        text = f"{doing} {whose} ({item.desk_summary}){detail}"
        if item.pk in self.hidden_orders([item.cycle_id], [item.character_id]).by_default:
            text += " [as the owner, since no other storyteller may]"
        audit.record(self.actor, kind, text, subject=item.character_id, order=item.pk)
        if named := self.colleagues_named(detail):
            orders.add_mentions(item.pk, item.cycle_id, item.character_id, named)
        self.note_peek(item.cycle_id)

    def colleagues_named(self, text: str) -> set[int]:
        """Returns the other storytellers' own characters that this text speaks of."""
        return ruleset().storytellers_named([text])[0] - self.own

    def readable(self, notes: Sequence[PlotNote]) -> list[PlotNote]:
        """Leaves out notes in which a colleague speaks of this storyteller's characters."""
        texts = ["" if note.author_name == self.actor.name else note.text for note in notes]
        return not_about_them(self.actor, notes, texts)

    def record_overview(self, what: str, cycle: Cycle) -> None:
        audit.record(self.actor, "read", f"read {what} of {cycle}")
        self.note_peek(cycle.number)

    def note_peek(self, cycle: int) -> None:
        peeks = [Peek(cycle_id=cycle, character_id=pk) for pk in self.own]
        Peek.objects.bulk_create(peeks, ignore_conflicts=True)

    def _draw(self, scope: Scope) -> HiddenOrders:
        hidden = involvement.orders(self.interests, scope) if scope.cycles else {}
        if not (hidden and self.actor.is_owner):
            return HiddenOrders(scope, hidden)
        others = (involvement.orders(each, scope) for each in self._colleagues)
        by_default = set(hidden).intersection(*others)
        hidden = {pk: hidden[pk] for pk in hidden.keys() - by_default}
        return HiddenOrders(scope, hidden, by_default)

    @cached_property
    def _colleagues(self) -> list[Interests]:
        return list(map(_interests, players.other_storytellers(self.own)))


def of(actor: Actor) -> Visibility:
    actor.require(Role.STORYTELLER)
    if "visibility" not in actor.memo:
        actor.memo["visibility"] = afresh(actor)
    remembered: Visibility = actor.memo["visibility"]
    return remembered


def afresh(actor: Actor) -> Visibility:
    return Visibility(actor, _interests(players.own_ids(actor)))


def not_about_them(actor: Actor, things: Iterable[T], texts: Sequence[str]) -> list[T]:
    """Keeps the things whose text names none of this storyteller's characters or their secrets."""
    theirs, named = players.off_limits(actor), ruleset().storytellers_named(texts)
    return [thing for thing, who in zip(things, named, strict=True) if theirs.isdisjoint(who)]


def _interests(own: frozenset[int]) -> Interests:
    return Interests(own, frozenset([*map(character_topic, own), *ruleset().stakes(own)]))

"""What one storyteller may see. They stand aside from whatever touches their own characters.

Everything on the desk starts from a Sight, so a hidden order leaves no gap and adds to no count.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from django.db.models import QuerySet

from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.audit.models import AuditEntry, Kind
from influence.characters import players
from influence.cycles.models import Cycle, Order, Peek, PlotNote, Topic
from influence.cycles.ruleset import character_topic, ruleset
from influence.cycles.services import orders, touching
from influence.cycles.services.touching import Party, Scope

if TYPE_CHECKING:
    from influence.cycles.services.items import Item

T = TypeVar("T")

_MOST_SINGLED_OUT = 64


@dataclass(frozen=True)
class Veil:
    """What is hidden within one scope."""

    reader: int
    scope: Scope
    hidden: Mapping[int, int]  # each order's owner
    by_default: Collection[int] = ()  # would be hidden, but no other storyteller may take them

    def number_for(self, cycle: int, character: int, number: int) -> int:
        """The number that this storyteller knows an order by: its own, less any gaps."""
        book = self._books.get((cycle, character))
        gaps = (n for n, pk in book or () if pk in self.hidden and pk not in self._once_seen)
        return number - sum(gap < number for gap in gaps) if book else number

    @property
    def wholly_hidden(self) -> set[tuple[int, int]]:
        """By cycle and character, those who seem to this storyteller to have given no orders."""
        books = self._books.items()
        return {whose for whose, book in books if all(pk in self.hidden for _, pk in book)}

    @cached_property
    def _once_seen(self) -> set[int]:
        """One that is hidden after they have read it leaves the others their numbers."""
        read = AuditEntry.objects.filter(order_id__in=self.hidden.keys())
        # Tested here, or SQLite would walk the reader's whole log.
        rows = read.values_list("order_id", "author_id")
        return {pk for pk, author in rows if pk and author == self.reader}

    @cached_property
    def _books(self) -> dict[tuple[int, int], list[tuple[int, int]]]:
        """For whoever has a hidden order, the number and key of each of theirs."""
        books = defaultdict(list)
        owners = set(self.hidden.values())
        theirs = Order.objects.filter(cycle_id__in=self.scope.cycles, character_id__in=owners)
        for pk, cycle, owner, number in theirs.values_list(
            "pk", "cycle_id", "character_id", "number"
        ):
            books[cycle, owner].append((number, pk))
        return dict(books)


@dataclass(frozen=True)
class Sight:
    """It works out only what it is asked about, so that a large game costs one order nothing."""

    actor: Actor
    party: Party
    _veils: dict[Scope, Veil] = field(default_factory=dict)

    @property
    def own(self) -> frozenset[int]:
        return self.party.own

    @property
    def stakes(self) -> frozenset[str]:
        return self.party.stakes

    @property
    def is_involved(self) -> bool:
        """Whether any order, in any cycle, may be hidden from them."""
        return touching.ever(self.party) and not (self.actor.is_owner and not self._colleagues)

    def veil(self, cycles: Iterable[int], whose: Iterable[int] | None = None) -> Veil:
        """Over the orders of these characters at least, or else of everyone."""
        scope = Scope(frozenset(cycles))
        few = None if whose is None or scope in self._veils else frozenset(whose)
        if few is not None and len(few) <= _MOST_SINGLED_OUT:
            scope = Scope(scope.cycles, few)
        if scope not in self._veils:
            self._veils[scope] = self._draw(scope)
        return self._veils[scope]

    def hidden_in(self, cycle: int, character: int | None = None) -> Collection[int]:
        return self.veil([cycle], None if character is None else [character]).hidden.keys()

    def hidden_among(self, order_ids: Collection[int]) -> set[int]:
        """They may be of any cycles, and may since have been removed."""
        by = Topic.objects.filter(order_id__in=order_ids, tie=Topic.Tie.BY)
        found = by.values_list("cycle_id", "character_id")
        veil = self.veil({cycle for cycle, _ in found}, {owner for _, owner in found})
        return veil.hidden.keys() & order_ids

    def orders(self, cycle: Cycle) -> QuerySet[Order]:
        return orders.submitted(cycle).exclude(pk__in=self.hidden_in(cycle.number))

    def record(self, kind: Kind, doing: str, item: "Item", detail: str = "") -> None:
        """The line gives no order number, since a gap in those would tell of a hidden one.

        If `detail` names a colleague's character, the order is hidden from them from now on.
        """
        whose = f"{item.owner}'s order in cycle {item.cycle_id}"
        text = f"{doing} {whose} ({item.desk_summary}){detail}"
        if item.pk in self.veil([item.cycle_id], [item.character_id]).by_default:
            text += " [as the owner, since no other storyteller may]"
        audit.record(self.actor, kind, text, subject=item.character_id, order=item.pk)
        if named := self.colleagues_named(detail):
            orders.add_mentions(item.pk, item.cycle_id, item.character_id, named)
        self.note_peek(item.cycle_id)

    def colleagues_named(self, text: str) -> set[int]:
        """Other storytellers' own characters, of whom this text speaks."""
        return ruleset().storytellers_named([text])[0] - self.own

    def readable(self, notes: Sequence[PlotNote]) -> list[PlotNote]:
        """Not those in which a colleague speaks of this storyteller's characters."""
        texts = ["" if note.author_name == self.actor.name else note.text for note in notes]
        return not_about_them(self.actor, notes, texts)

    def record_overview(self, what: str, cycle: Cycle) -> None:
        audit.record(self.actor, "read", f"read {what} of {cycle}")
        self.note_peek(cycle.number)

    def note_peek(self, cycle: int) -> None:
        peeks = [Peek(cycle_id=cycle, character_id=pk) for pk in self.own]
        Peek.objects.bulk_create(peeks, ignore_conflicts=True)

    def _draw(self, scope: Scope) -> Veil:
        hidden = touching.orders(self.party, scope) if scope.cycles else {}
        if not (hidden and self.actor.is_owner):
            return Veil(self.actor.id, scope, hidden)
        others = (touching.orders(each, scope) for each in self._colleagues)
        by_default = set(hidden).intersection(*others)
        hidden = {pk: hidden[pk] for pk in hidden.keys() - by_default}
        return Veil(self.actor.id, scope, hidden, by_default)

    @cached_property
    def _colleagues(self) -> list[Party]:
        return list(map(_party, players.other_storytellers(self.own)))


def of(actor: Actor) -> Sight:
    actor.require(Role.STORYTELLER)
    if "sight" not in actor.memo:
        actor.memo["sight"] = afresh(actor)
    remembered: Sight = actor.memo["sight"]
    return remembered


def afresh(actor: Actor) -> Sight:
    return Sight(actor, _party(players.own_ids(actor)))


def not_about_them(actor: Actor, things: Iterable[T], texts: Sequence[str]) -> list[T]:
    """Those whose text names none of this storyteller's characters, nor a secret of theirs."""
    theirs, named = players.off_limits(actor), ruleset().storytellers_named(texts)
    return [thing for thing, who in zip(things, named, strict=True) if theirs.isdisjoint(who)]


def _party(own: frozenset[int]) -> Party:
    return Party(own, frozenset([*map(character_topic, own), *ruleset().stakes(own)]))

"""What one storyteller may see. They stand aside from whatever touches their own characters.

Everything on the desk starts from a Sight, so a hidden order leaves no gap and adds to no count.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery

from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.audit.models import Kind
from influence.characters import players
from influence.characters.models import Character
from influence.cycles.models import Cycle, Order, Peek, Submission, Topic
from influence.cycles.ruleset import character_topic, ruleset
from influence.cycles.services import cycles, orders, touching
from influence.prepared import prepared

if TYPE_CHECKING:
    from influence.cycles.services.items import Item

_OPPOSED = (Topic.Tie.AIMS, Topic.Tie.GUARDS)


class _Book(NamedTuple):
    """One character's orders in one cycle, of which some are hidden."""

    gaps: list[int]  # their numbers
    size: int
    request: int | None

    @property
    def is_veiled(self) -> bool:
        return len(self.gaps) == self.size


@dataclass(frozen=True)
class _Veil:
    hidden: frozenset[int]
    by_default: frozenset[int]  # would be hidden, but no other storyteller may take them

    @cached_property
    def books(self) -> dict[tuple[int, int], _Book]:
        """By cycle and character."""
        books: dict[tuple[int, int], _Book] = {}
        for cycle, character, number, size, request in _with_their_books(self.hidden):
            books.setdefault((cycle, character), _Book([], size, request)).gaps.append(number)
        return books


@dataclass(frozen=True)
class Sight:
    """It works out each cycle when first asked, so that history costs the desk nothing."""

    actor: Actor
    own: frozenset[int]
    stakes: frozenset[str]
    _veils: dict[int | None, _Veil] = field(default_factory=dict)

    @property
    def hidden(self) -> frozenset[int]:
        """In every cycle there has been. Where the cycle is known, `hidden_in` is far quicker."""
        return self._veil(None).hidden

    def hidden_in(self, cycle: int) -> frozenset[int]:
        return self._veil(cycle).hidden

    def hidden_among(self, order_ids: Collection[int]) -> set[int]:
        """They may be of any cycles, and may since have been removed."""
        return {pk for pk, cycle in _with_their_cycles(order_ids) if pk in self.hidden_in(cycle)}

    def orders(self, cycle: Cycle) -> QuerySet[Order]:
        return orders.submitted(cycle).exclude(pk__in=self.hidden_in(cycle.number))

    def number_for(self, cycle: int, character: int, number: int) -> int:
        """The number that this storyteller knows an order by: its own, less any gaps."""
        book = self._veil(cycle).books.get((cycle, character))
        return number - sum(gap < number for gap in book.gaps) if book else number

    def wholly_hidden(self, cycle: Cycle) -> set[int]:
        """The characters who, as far as this storyteller can tell, have given no orders."""
        books = self._veil(cycle.number).books
        return {character for (_, character), book in books.items() if book.is_veiled}

    def hidden_requests(self, cycle: int) -> list[int]:
        return [
            book.request
            for (_, character), book in self._veil(cycle).books.items()
            if book.request and book.is_veiled and character != self.actor.id
        ]

    def record(self, kind: Kind, doing: str, item: "Item", detail: str = "") -> None:
        """The line gives no order number, since a gap in those would tell of a hidden one."""
        whose = f"{item.owner}'s order in cycle {item.cycle_id}"
        text = f"{doing} {whose} ({item.desk_summary}){detail}"
        if item.pk in self._veil(item.cycle_id).by_default:
            text += " [as the owner, since no other storyteller may]"
        audit.record(self.actor, kind, text, subject=item.character_id, order=item.pk)
        self.note_peek(item.cycle_id)

    def record_overview(self, what: str, cycle: Cycle) -> None:
        audit.record(self.actor, "read", f"read {what} of {cycle}")
        self.note_peek(cycle.number)

    def note_peek(self, cycle: int) -> None:
        peeks = [Peek(cycle_id=cycle, character_id=pk) for pk in self.own]
        Peek.objects.bulk_create(peeks, ignore_conflicts=True)

    def flag_if_meeting_hidden(self, item: "Item") -> None:
        """A refusal would tell of the hidden order, so the ruling stands, and is flagged."""
        hidden = self.hidden_in(item.cycle_id)
        if not hidden:
            return
        live = Topic.objects.filter(cycle_id=item.cycle_id, current=True, tie__in=_OPPOSED)
        keys = live.filter(order_id=item.pk).values("key")
        opposing = Topic.Tie.AIMS if item.guard else Topic.Tie.GUARDS
        if live.filter(key__in=keys, tie=opposing, order_id__in=hidden).exists():
            self._flag(f"ruled on an order of {item.owner}'s that meets one hidden from them")

    def flag_if_plotting(self, character: Character) -> None:
        if any(pk in self.hidden_in(cycle) for pk, cycle in _unpublished_orders(character.pk)):
            self._flag(
                f"changed something of {character.name}'s, who has an order hidden from them"
            )

    def _flag(self, text: str) -> None:
        audit.record(self.actor, "flag", text, subject=self.actor.id)

    def _veil(self, cycle: int | None) -> _Veil:
        if cycle not in self._veils:
            hidden = touching.orders(self.own, self.stakes, cycle)
            by_default: frozenset[int] = frozenset()
            if hidden and self.actor.is_owner:
                others = (touching.orders(*each, cycle) for each in self._colleagues)
                by_default = hidden.intersection(*others)
            self._veils[cycle] = _Veil(hidden - by_default, by_default)
        return self._veils[cycle]

    @cached_property
    def _colleagues(self) -> list[tuple[frozenset[int], frozenset[str]]]:
        return [(ids, _stakes(ids)) for ids in players.other_storytellers(self.own)]


def of(actor: Actor) -> Sight:
    actor.require(Role.STORYTELLER)
    if "sight" not in actor.memo:
        actor.memo["sight"] = afresh(actor)
    remembered: Sight = actor.memo["sight"]
    return remembered


def afresh(actor: Actor) -> Sight:
    own = players.own_ids(actor)
    return Sight(actor, own, _stakes(own))


def judged(actor: Actor, typed: str, doing: str) -> Character:
    """As `players.judged`, for a change that could sway the character's orders."""
    character = players.judged(actor, typed, doing)
    of(actor).flag_if_plotting(character)
    return character


def names_of(character_ids: Collection[int]) -> dict[int, str]:
    return dict(Character.objects.filter(pk__in=character_ids).values_list("pk", "name"))


def _stakes(own: frozenset[int]) -> frozenset[str]:
    return frozenset([*map(character_topic, own), *ruleset().stakes(own)])


@prepared
def _unpublished_orders(character: int) -> QuerySet[Order, tuple[int, int]]:
    waiting = Cycle.objects.filter(state__in=cycles.UNPUBLISHED)
    theirs = Order.objects.filter(character_id=character, cycle__in=waiting)
    return theirs.values_list("pk", "cycle_id")


@prepared
def _with_their_books(order_ids: Collection[int]) -> QuerySet[Order, tuple[Any, ...]]:
    same = {"cycle": OuterRef("cycle"), "character": OuterRef("character")}
    size = Order.objects.filter(**same).values("cycle").annotate(size=Count("pk")).values("size")
    request = Submission.objects.filter(**same).values("request_id")
    return Order.objects.filter(pk__in=order_ids).values_list(
        "cycle_id", "character_id", "number", Subquery(size), Subquery(request)
    )


@prepared
def _with_their_cycles(order_ids: Collection[int]) -> QuerySet[Topic, tuple[int, int]]:
    return Topic.objects.filter(order_id__in=order_ids).values_list("order_id", "cycle_id")

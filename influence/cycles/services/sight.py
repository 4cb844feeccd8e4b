"""What one storyteller may see. They stand aside from whatever touches their own characters.

Everything on the desk starts from a Sight, so a hidden order leaves no gap and adds to no count.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.audit.models import Kind
from influence.characters import players
from influence.characters.models import Character
from influence.cycles.models import Cycle, Order, Peek, Submission, Topic
from influence.cycles.ruleset import character_topic, ruleset
from influence.cycles.services import cycles, orders

if TYPE_CHECKING:
    from influence.cycles.services.items import Item

_OPPOSITE = {
    Topic.Tie.AIMS.value: Topic.Tie.GUARDS.value,
    Topic.Tie.GUARDS.value: Topic.Tie.AIMS.value,
}


@dataclass(frozen=True)
class Sight:
    actor: Actor
    own: frozenset[int]
    stakes: frozenset[str]
    hidden: frozenset[int]
    by_default: frozenset[int]  # would be hidden, but no other storyteller may take them

    def orders(self, cycle: Cycle) -> QuerySet[Order]:
        return orders.submitted(cycle).exclude(pk__in=self.hidden)

    def number_for(self, cycle: int, character: int, number: int) -> int:
        """The number that this storyteller knows an order by: its own, less any gaps."""
        return number - sum(gap < number for gap in self._gaps.get((cycle, character), ()))

    def wholly_hidden(self, cycle: Cycle) -> set[int]:
        """The characters who, as far as this storyteller can tell, have given no orders."""
        return {character for number, character in self._veiled_books if number == cycle.number}

    def hidden_requests(self) -> list[int]:
        books = self._veiled_books
        if not books:
            return []
        theirs = Submission.objects.filter(character_id__in={character for _, character in books})
        rows = theirs.exclude(character_id=self.actor.id).values_list(
            "cycle_id", "character_id", "request_id"
        )
        return [request for *book, request in rows if request and tuple(book) in books]

    def record(self, kind: Kind, doing: str, item: "Item", detail: str = "") -> None:
        """The line gives no order number, since a gap in those would tell of a hidden one."""
        whose = f"{item.owner}'s order in cycle {item.cycle_id}"
        text = f"{doing} {whose} ({item.desk_summary}){detail}"
        if item.pk in self.by_default:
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
        if not self.hidden:
            return
        live = Topic.objects.filter(cycle_id=item.cycle_id, current=True, tie__in=_OPPOSITE)
        keys = live.filter(order_id=item.pk).values("key")
        opposing = Topic.Tie.AIMS if item.guard else Topic.Tie.GUARDS
        if live.filter(key__in=keys, tie=opposing, order_id__in=self.hidden).exists():
            self._flag(f"ruled on an order of {item.owner}'s that meets one hidden from them")

    def flag_if_plotting(self, character: Character) -> None:
        pending = Order.objects.filter(character=character, cycle__state__in=cycles.UNPUBLISHED)
        if self.hidden and pending.filter(pk__in=self.hidden).exists():
            self._flag(
                f"changed something of {character.name}'s, who has an order hidden from them"
            )

    def _flag(self, text: str) -> None:
        audit.record(self.actor, "flag", text, subject=self.actor.id)

    @cached_property
    def _gaps(self) -> dict[tuple[int, int], list[int]]:
        """By cycle and character, the numbers of the hidden orders."""
        gaps = defaultdict(list)
        veiled = Order.objects.filter(pk__in=self.hidden)
        for cycle, character, number in veiled.values_list("cycle_id", "character_id", "number"):
            gaps[cycle, character].append(number)
        return gaps

    @cached_property
    def _veiled_books(self) -> set[tuple[int, int]]:
        theirs = Order.objects.filter(character_id__in={character for _, character in self._gaps})
        shown = theirs.exclude(pk__in=self.hidden).values_list("cycle_id", "character_id")
        return self._gaps.keys() - set(shown)


def of(actor: Actor) -> Sight:
    actor.require(Role.STORYTELLER)
    if "sight" not in actor.memo:
        actor.memo["sight"] = afresh(actor)
    remembered: Sight = actor.memo["sight"]
    return remembered


def afresh(actor: Actor) -> Sight:
    own = players.own_ids(actor)
    stakes = _stakes(own)
    hidden = _touching(own, stakes)
    by_default: frozenset[int] = frozenset()
    if hidden and actor.is_owner:
        others = (_touching(ids, _stakes(ids)) for ids in players.other_storytellers(own))
        by_default = hidden.intersection(*others)
    return Sight(actor, own, stakes, hidden - by_default, by_default)


def judged(actor: Actor, typed: str, doing: str) -> Character:
    """As `players.judged`, for a change that could sway the character's orders."""
    character = players.judged(actor, typed, doing)
    of(actor).flag_if_plotting(character)
    return character


def names_of(character_ids: Collection[int]) -> dict[int, str]:
    return dict(Character.objects.filter(pk__in=character_ids).values_list("pk", "name"))


def _stakes(own: frozenset[int]) -> frozenset[str]:
    return frozenset([*map(character_topic, own), *ruleset().stakes(own)])


def _touching(own: frozenset[int], stakes: frozenset[str]) -> frozenset[int]:
    """Orders by or against these characters, and those that meet their orders or guards."""
    columns = ("order_id", "character_id", "cycle_id", "key", "tie")
    rows = list(
        Topic.objects.filter(Q(key__in=stakes) | Q(character_id__in=own)).values_list(*columns)
    )
    meets = {
        (cycle, key, _OPPOSITE[tie])
        for _, character, cycle, key, tie in rows
        if character in own and tie in _OPPOSITE
    }
    touching = {row[0] for row in rows}
    if meets:
        near = Topic.objects.filter(key__in={key for _, key, _ in meets})
        touching.update(row[0] for row in near.values_list(*columns) if row[2:] in meets)
    return frozenset(touching)

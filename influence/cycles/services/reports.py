"""Reading a report, the news, and the proof that one's dice were fair."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Q, QuerySet

from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.characters import players
from influence.characters import services as characters
from influence.cycles.models import Addendum, Cycle, Order, Report
from influence.cycles.results import Entry
from influence.cycles.services import cycles, orders, sight
from influence.dice import streams
from influence.errors import Refusal
from influence.prepared import prepared


@dataclass(frozen=True)
class Reading:
    cycle: Cycle
    reader_name: str
    orders: Sequence[Order]
    entries: Sequence[Entry]
    addenda: Sequence[Addendum]
    partial: bool = False  # a preview for a storyteller who also plays


@dataclass(frozen=True)
class Proof:
    """`rolls` holds each order with its stored faces, and whether the seed gives the same."""

    cycle: Cycle
    seed_matches: bool
    rolls: Sequence[tuple[Order, Sequence[int], bool]]


def own(actor: Actor, number: int | None) -> Reading:
    return _reading(_published(number), actor.id, actor.name)


@transaction.atomic
def of_another(actor: Actor, name: str, number: int | None, *, preview: bool) -> Reading:
    """As its reader sees it, or will; less whatever this storyteller stands aside from."""
    actor.require(Role.STORYTELLER)
    reader = characters.subject(actor, name)
    if not preview and reader.pk == actor.id:
        return own(actor, number)
    players.judged(actor, name, "read their report")
    if preview:
        cycle = cycles.oldest_unpublished() if number is None else cycles.numbered(number)
    else:
        cycle = _published(number)
    if not cycle.is_rolled:
        raise Refusal(f"Cycle {cycle.number} is not rolled yet, so it has no reports to preview.")
    audit.record_read(actor, reader.pk, f"{reader.name}'s report for {cycle}")
    desk = sight.of(actor)
    reading = _reading(cycle, reader.pk, reader.name)
    if not players.also_plays(actor) and not desk.is_involved:
        return reading
    # Alerts and losses can come of any order, so one who plays is shown none, whoever caused them.
    veil = desk.veil([cycle.number], [reader.pk])
    shown = [order for order in reading.orders if order.pk not in veil.hidden]
    ids = {str(order.pk) for order in shown}
    guards = {str(order.pk) for order in shown if order.guard}  # of these, only the pool
    for order in shown:
        order.number = veil.number_for(cycle.number, reader.pk, order.number)
    return replace(
        reading,
        orders=shown,
        entries=[
            entry._replace(rows=entry.rows[:1]) if entry.order in guards else entry
            for entry in reading.entries
            if entry.order in ids
        ],
        addenda=[
            each
            for each in reading.addenda
            if str(each.order_id) in ids or not each.reader_id or each.author_name == actor.name
        ],
        partial=True,
    )


def news(number: int | None) -> tuple[Cycle, list[Addendum]]:
    cycle = _published(number)
    return cycle, _addenda(cycle.number, None)


def proof(actor: Actor, number: int | None) -> Proof:
    """Before publishing there are only the hash and the receipts, to note down."""
    if number is None:
        cycle = cycles.latest_published() or cycles.oldest_unpublished()
    else:
        cycle = cycles.numbered(number)
    mine = Order.objects.filter(cycle=cycle, character_id=actor.id, guard=False).order_by("number")
    if not cycle.is_published:
        # Not `guard`, which a storyteller's unpublished ruling can change.
        unrolled = Order.objects.filter(cycle=cycle, character_id=actor.id).order_by("number")
        return Proof(cycle, True, [(order, (), True) for order in unrolled])
    rolls = []
    headings = {each.order: each.heading for each in _entries(cycle, actor.id)}
    for order in mine.filter(result__isnull=False).select_related("result"):
        order.summary = headings.get(str(order.pk), order.summary)  # as a storyteller read it
        faces = tuple(json.loads(order.result.details)["faces"])
        again = streams.faces(cycle.action_seed, order.receipt, len(faces))
        rolls.append((order, faces, faces == again))
    return Proof(cycle, streams.commitment(cycle.action_seed) == cycle.commitment, rolls)


def _published(number: int | None) -> Cycle:
    cycle = cycles.latest_published() if number is None else cycles.numbered(number)
    if cycle is None or not cycle.is_published:
        which = f"Cycle {cycle.number} is not" if cycle else "No cycle has been"
        raise Refusal(f"{which} published yet. You will be told when it is; +cycle has the dates.")
    return cycle


def _reading(cycle: Cycle, reader: int, name: str) -> Reading:
    return Reading(
        cycle,
        name,
        list(orders.submitted(cycle).filter(character_id=reader).select_related("result")),
        _entries(cycle, reader),
        _addenda(cycle.number, reader),
    )


def _entries(cycle: Cycle, reader: int) -> list[Entry]:
    stored = Report.objects.filter(cycle=cycle, reader_id=reader).values_list("entries", flat=True)
    return [Entry(*entry) for entries in stored for entry in json.loads(entries)]


@prepared
def _addenda(cycle: int, reader: int | None) -> QuerySet[Addendum]:
    """The reader's own, and the news."""
    theirs = Q(reader_id=reader) | Q(reader=None)
    return Addendum.objects.filter(theirs, cycle_id=cycle).order_by("pk")

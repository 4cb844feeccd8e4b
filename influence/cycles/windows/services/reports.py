"""Reading a report, the news, and the proof that one's dice were fair."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from influence.audit import services as audit
from influence.characters import players
from influence.characters import services as characters
from influence.core.actor import Actor, Role
from influence.cycles.results import Entry, Row
from influence.cycles.windows.models import Addendum, Amendment, Cycle, Order, Report, ReportRead
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import cycles, orders
from influence.dice import streams
from influence.errors import Refusal
from influence.text.marks import mention


@dataclass(frozen=True)
class Reading:
    cycle: Cycle
    reader_name: str
    orders: Sequence[Order]
    entries: Sequence[Entry]
    addenda: Sequence[Addendum]
    corrected: Sequence[datetime] = ()  # when amendments changed it
    partial: bool = False  # a preview for a storyteller who also plays


@dataclass(frozen=True)
class Proof:
    """`rolls` holds each order with its stored faces, and whether the seed gives the same."""

    cycle: Cycle
    seed_matches: bool
    rolls: Sequence[tuple[Order, Sequence[int], bool]]
    corrected: Sequence[datetime] = ()
    decided: Collection[int] = ()  # the orders that a storyteller decided, in place of the dice


def own(actor: Actor, number: int | None) -> Reading:
    reading = _reading(published(number), actor.id, actor.name)
    mark_read(reading, actor.id)
    return reading


def mark_read(reading: Reading, reader: int) -> None:
    """Records that the reader has been shown this, so that staff know what they cannot unsay."""
    through = max((entry.pk for entry in reading.addenda), default=0)
    ReportRead.objects.bulk_create(
        [ReportRead(cycle=reading.cycle, reader_id=reader, through=through)],
        update_conflicts=True,
        unique_fields=["cycle", "reader"],
        update_fields=["through"],
    )


@transaction.atomic
def of_another(actor: Actor, name: str, number: int | None, *, preview: bool) -> Reading:
    """Reads another's report as they see it, less whatever this storyteller stands aside from."""
    actor.require(Role.STORYTELLER)
    reader = characters.subject(actor, name)
    if not preview and reader.pk == actor.id:
        return own(actor, number)
    players.judged(actor, name, "read their report")
    if preview:
        cycle = cycles.oldest_unpublished() if number is None else cycles.numbered(number)
    else:
        cycle = published(number)
    if not cycle.is_rolled:
        raise Refusal(f"Cycle {cycle.number} is not rolled yet, so it has no reports to preview.")
    audit.record_read(actor, reader.pk, f"{reader.name}'s report for {cycle}")
    desk = visibility.of(actor)
    reading = _reading(cycle, reader.pk, reader.name)
    if desk.sees_everything:
        return reading
    # Alerts and losses can come of any order, so one who plays is shown none, whoever caused them.
    withheld = desk.hidden_orders([cycle.number], [reader.pk])
    shown = [order for order in reading.orders if order.pk not in withheld.hidden]
    ids = {str(order.pk) for order in shown}
    guards = {str(order.pk) for order in shown if order.guard}  # of these, only the pool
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
        corrected=(),
        partial=True,
    )


def news(number: int | None) -> tuple[Cycle, list[Addendum]]:
    cycle = published(number)
    return cycle, _addenda(cycle.number, None)


def proof(actor: Actor, number: int | None) -> Proof:
    """Checks the actor's dice. Before publishing it gives only the hash and their receipts."""
    if number is None:
        cycle = cycles.latest_published() or cycles.oldest_unpublished()
    else:
        cycle = cycles.numbered(number)
    mine = Order.objects.filter(cycle=cycle, character_id=actor.id, guard=False).order_by("number")
    if not cycle.is_published:
        # Not `guard`, which a storyteller's unpublished ruling can change.
        unrolled = Order.objects.filter(cycle=cycle, character_id=actor.id).order_by("number")
        return Proof(cycle, True, [(order, (), True) for order in unrolled])
    rolls, decided = [], []
    told = headings(cycle, actor.id)
    for order in mine.filter(result__isnull=False).select_related("result"):
        order.summary = told.get(str(order.pk), order.summary)
        details = json.loads(order.result.details)
        decided += [order.pk] if details.get("decided") else []
        faces = tuple(details["faces"])
        again = streams.faces(cycle.action_seed, order.receipt, len(faces))
        rolls.append((order, faces, faces == again))
    return Proof(
        cycle,
        streams.commitment(cycle.action_seed) == cycle.commitment,
        rolls,
        _corrected(cycle, actor.id),
        decided,
    )


def published(number: int | None) -> Cycle:
    cycle = cycles.latest_published() if number is None else cycles.numbered(number)
    if cycle is None or not cycle.is_published:
        which = f"Cycle {cycle.number} is not" if cycle else "No cycle has been"
        raise Refusal(
            f"{which} published yet. You will be told when it is; {mention('+cycle')} has the "
            "dates."
        )
    return cycle


def _reading(cycle: Cycle, reader: int, name: str) -> Reading:
    return Reading(
        cycle,
        name,
        list(orders.submitted(cycle).filter(character_id=reader).select_related("result")),
        _entries(cycle, reader),
        _addenda(cycle.number, reader),
        _corrected(cycle, reader),
    )


def _corrected(cycle: Cycle, reader: int) -> list[datetime]:
    amendments = Amendment.objects.filter(cycle=cycle).order_by("applied_at")
    return [each.applied_at for each in amendments if each.applied_at and reader in each.corrected]


def headings(cycle: Cycle, reader: int) -> dict[str, str]:
    """By its id, each of the reader's published orders as a storyteller read it."""
    return {each.order: each.heading for each in _entries(cycle, reader)}


def _entries(cycle: Cycle, reader: int) -> list[Entry]:
    return worded(Report.objects.filter(cycle=cycle, reader_id=reader).first())


def worded(report: Report | None) -> list[Entry]:
    if report is None:
        return []
    if report.facts:
        return list(ruleset().report(json.loads(report.facts)))
    return [
        Entry(heading, [Row(*row) for row in rows], *order)
        for heading, rows, *order in json.loads(report.entries)
    ]


def _addenda(cycle: int, reader: int | None) -> list[Addendum]:
    """Returns the entries added to this reader's report, and the news."""
    theirs = Q(reader_id=reader) | Q(reader=None)
    return list(Addendum.objects.filter(theirs, cycle_id=cycle).order_by("pk"))

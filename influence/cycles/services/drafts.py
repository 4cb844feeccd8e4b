"""A cycle's draft as rows: working it out, storing it, and recounting it after a ruling."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from influence import threads
from influence.actor import Actor, Role
from influence.characters import notices
from influence.cycles.models import Cycle, Order, Report, Result, Snapshot
from influence.cycles.results import Draft
from influence.cycles.ruleset import ruleset
from influence.cycles.services import cycles, orders
from influence.dice.streams import commitment
from influence.errors import Refusal
from influence.prepared import add_rows

_PLAIN_COLUMNS = ("verdict", "success", "needs_answer", "doubtful", "gist")
_RESULT_COLUMNS = (*_PLAIN_COLUMNS, "flags", "effects", "details")


@dataclass(frozen=True)
class Rows:
    results: Mapping[int, tuple[Any, ...]]  # by order
    reports: Mapping[int, str]  # by reader
    store_effects: Callable[[], None]


def work_out(cycle: Cycle, snapshot: str, counting: Sequence[Order]) -> Rows:
    """Touches no table."""
    adjudged = ruleset().adjudge(cycle, snapshot, counting)
    reports = {int(who): json.dumps(entries) for who, entries in adjudged.draft.reports.items()}
    return Rows(dict(_result_rows(adjudged.draft)), reports, adjudged.store_effects)


def store(cycle: Cycle, rows: Rows) -> None:
    """Writes only those that differ, so that a ruling on a large cycle is quick."""
    stale, fresh = _difference(_stored_results(cycle), rows.results)
    Result.objects.filter(order_id__in=stale).delete()
    add_rows(
        Result, ("order_id", *_RESULT_COLUMNS, "owed"), ((pk, *row, False) for pk, row in fresh)
    )
    stale, fresh = _difference(_stored_reports(cycle), rows.reports)
    Report.objects.filter(cycle=cycle, reader_id__in=stale).delete()
    add_rows(Report, ("cycle_id", "reader_id", "entries"), ((cycle.pk, *row) for row in fresh))
    rows.store_effects()


@threads.collecting_no_garbage()
def recount(cycle: Cycle) -> None:
    store(cycle, _again(cycle))


def snapshot_of(cycle: Cycle) -> str:
    return Snapshot.objects.get(cycle=cycle).content


def lapse(candidates: Sequence[Order], faults: Mapping[int, str], now: datetime) -> None:
    """Only an order's owner is told why."""
    lapsing = [order for order in candidates if order.pk in faults]
    by_reason = defaultdict(list)
    for order in lapsing:
        by_reason[faults[order.pk]].append(order.pk)
    for reason, ids in by_reason.items():
        Order.objects.filter(pk__in=ids).update(lapsed=reason, seen=False)
    letters = (
        (
            order.character_id,
            f"Order {order.number} for cycle {order.cycle_id} ({order.summary}) has lapsed. "
            f"{faults[order.pk]}",
        )
        for order in lapsing
    )
    notices.send(letters, now)


@dataclass(frozen=True)
class Replay:
    cycle: Cycle
    seed_matches: bool
    results_match: bool
    reports_match: bool


@threads.collecting_no_garbage()
def replay(actor: Actor, number: int | None) -> Replay:
    """Rolls a stored cycle again from its snapshot and seeds, and compares."""
    actor.require(Role.STORYTELLER)
    rolled = Cycle.objects.filter(state__in=(Cycle.State.DRAFT, Cycle.State.PUBLISHED))
    cycle = rolled.order_by("-number").first() if number is None else cycles.numbered(number)
    if cycle is None or not cycle.is_rolled:
        raise Refusal("That cycle has not been rolled yet, so there is nothing to replay.")
    rows = _again(cycle)
    return Replay(
        cycle,
        seed_matches=commitment(cycle.action_seed) == cycle.commitment,
        results_match=rows.results == _stored_results(cycle),
        reports_match=rows.reports == _stored_reports(cycle),
    )


def _again(cycle: Cycle) -> Rows:
    counting = orders.for_the_rules(orders.submitted(cycle).filter(lapsed=""))
    return work_out(cycle, snapshot_of(cycle), list(counting))


def _difference(
    old: Mapping[int, Any], new: Mapping[int, Any]
) -> tuple[list[int], list[tuple[int, Any]]]:
    stale = [pk for pk, row in old.items() if new.get(pk) != row]
    return stale, [(pk, row) for pk, row in new.items() if old.get(pk) != row]


def _result_rows(draft: Draft) -> Iterator[tuple[int, tuple[Any, ...]]]:
    for pk, each in draft.results.items():
        details = {"account": each.account, "reveals": each.reveals, "faces": each.shown_faces}
        plain = (each.verdict, each.success, each.needs_answer, each.doubtful, each.gist)
        yield int(pk), (*plain, "\n".join(each.flags), "\n".join(each.effects), json.dumps(details))


def _stored_results(cycle: Cycle) -> dict[int, tuple[Any, ...]]:
    rows = Result.objects.filter(order__cycle=cycle).values_list("order_id", *_RESULT_COLUMNS)
    return {row[0]: row[1:] for row in rows}


def _stored_reports(cycle: Cycle) -> dict[int, str]:
    return dict(Report.objects.filter(cycle=cycle).values_list("reader_id", "entries"))

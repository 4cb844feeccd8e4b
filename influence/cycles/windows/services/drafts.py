"""A cycle's draft as rows: working it out, storing it, and recounting it after a ruling."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from influence.core.actor import Actor, Role
from influence.cycles.results import Lapse, Lapsed, OrderResult, pack
from influence.cycles.windows.models import Cycle, Order, Report, Result, Snapshot
from influence.cycles.windows.ruleset import Reach, Sketch, ruleset
from influence.cycles.windows.services import cycles, orders
from influence.dice.streams import commitment
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind


class ResultRow(NamedTuple):
    """The columns of a Result that the rules decide."""

    verdict: str
    success: bool
    needs_answer: bool
    doubtful: bool
    gist: str
    flags: str
    effects: str
    details: str


@dataclass(frozen=True)
class Rows:
    results: Mapping[int, ResultRow]  # by order
    reports: Mapping[int, str]  # by reader
    effects: Any  # the ruleset's own
    readers: Collection[int] | None  # whose these are, if not everyone's


@dataclass(frozen=True)
class Earlier:
    """Some orders of a rolled cycle, and its snapshot, as they were before a change."""

    orders: Sequence[Order]
    snapshot: str

    @classmethod
    def of(cls, cycle: Cycle, changing: Sequence[Order]) -> "Earlier":
        return cls(changing, snapshot_of(cycle))


def work_out(
    cycle: Cycle, snapshot: str, counting: Sequence[Order], readers: Collection[int] | None = None
) -> Rows:
    """Adjudges a cycle without reading or writing any table."""
    adjudged = ruleset().adjudge(cycle, snapshot, counting, readers)
    results = {int(pk): _row(result) for pk, result in adjudged.draft.results.items()}
    reports = {int(who): json.dumps(facts) for who, facts in adjudged.draft.reports.items()}
    return Rows(results, reports, adjudged.effects, readers)


def store(cycle: Cycle, rows: Rows) -> list[int]:
    swayed = store_results(cycle, rows)
    ruleset().store_effects(rows.effects)
    return swayed


def store_results(cycle: Cycle, rows: Rows) -> list[int]:
    """Writes only the rows that differ. Returns the orders whose verdict has changed."""
    old = _stored_results(cycle, rows.readers)
    stale, fresh = _difference(old, rows.results)
    swayed = [pk for pk, row in fresh if pk in old and old[pk].verdict != row.verdict]
    Result.objects.filter(order_id__in=stale).delete()
    Result.objects.bulk_create(Result(order_id=pk, **row._asdict()) for pk, row in fresh)
    stale, fresh = _difference(_stored_reports(cycle, rows.readers), rows.reports)
    Report.objects.filter(cycle=cycle, reader_id__in=stale).delete()
    Report.objects.bulk_create(Report(cycle=cycle, reader_id=pk, facts=told) for pk, told in fresh)
    return swayed


def recount(cycle: Cycle, earlier: Earlier) -> list[int]:
    """Recounts what depends on the orders that have changed. Returns those with a new verdict."""
    snapshot, readers, counting = _touched(cycle, earlier)
    return store(cycle, work_out(cycle, snapshot, counting, readers))


def before_and_after(cycle: Cycle, earlier: Earlier) -> tuple[Rows, Rows]:
    """Works out what depends on the orders that have changed, as it was and as it now is."""
    snapshot, readers, counting = _touched(cycle, earlier)
    changed = {order.pk for order in earlier.orders}
    counted = [order for order in counting if order.pk not in changed]
    counted += [order for order in earlier.orders if not order.lapsed]
    return (
        work_out(cycle, earlier.snapshot, counted, readers),
        work_out(cycle, snapshot, counting, readers),
    )


def _touched(cycle: Cycle, earlier: Earlier) -> tuple[str, Collection[int] | None, list[Order]]:
    """Returns the snapshot, and the readers and orders to recount."""
    snapshot, counting = snapshot_of(cycle), orders.submitted(cycle).filter(lapsed="")
    reach: Reach | None = None
    if snapshot == earlier.snapshot:  # any order may depend on a change to the world
        was = [Sketch(o.pk, o.character_id, o.ruled or o.given) for o in earlier.orders]
        reach = ruleset().reach(snapshot, orders.sketches(counting), was)
    needed = counting.filter(pk__in=reach.orders) if reach else counting
    return snapshot, reach.readers if reach else None, list(orders.for_the_rules(needed))


def among(readers: Collection[int] | None, column: str) -> Q:
    return Q() if readers is None else Q(**{f"{column}__in": readers})


def snapshot_of(cycle: Cycle) -> str:
    return Snapshot.objects.get(cycle=cycle).content


def set_snapshot(cycle: Cycle, content: str) -> None:
    Snapshot.objects.filter(cycle=cycle).update(content=content)


def results_of(cycle: Cycle, readers: Collection[int] | None) -> QuerySet[Result]:
    return Result.objects.filter(among(readers, "order__character"), order__cycle=cycle)


def gists(cycle: Cycle, readers: Collection[int] | None = None) -> dict[int, str]:
    return dict(results_of(cycle, readers).values_list("order_id", "gist"))


def tell_revived(revived: Sequence[Order], now: datetime) -> None:
    letters = (
        (o.character_id, f"Order {o.number} for cycle {o.cycle_id} ({o.summary}) counts after all.")
        for o in revived
    )
    notices.send(NoticeKind.ORDERS, letters, now)


def illegal(faults: Mapping[int, str]) -> dict[int, Lapsed]:
    return {pk: Lapsed(Lapse.ILLEGAL, fault) for pk, fault in faults.items()}


def lapse(candidates: Sequence[Order], lapses: Mapping[int, Lapsed], now: datetime) -> None:
    """Marks the candidates that are in `lapses`, and tells each owner why."""
    lapsing = [order for order in candidates if order.pk in lapses]
    by_reason = defaultdict(list)
    for order in lapsing:
        by_reason[lapses[order.pk]].append(order.pk)
    for (code, reason), ids in by_reason.items():
        Order.objects.filter(pk__in=ids).update(lapsed=code, lapse_reason=reason, seen=False)
    letters = (
        (
            order.character_id,
            f"Order {order.number} for cycle {order.cycle_id} ({order.summary}) has lapsed. "
            f"{lapses[order.pk]}",
        )
        for order in lapsing
    )
    notices.send(NoticeKind.ORDERS, letters, now)


@dataclass(frozen=True)
class Replay:
    cycle: Cycle
    seed_matches: bool
    results_match: bool
    reports_match: bool
    in_words: bool  # a release before 0.3 stored its reports, so only their readers are compared

    @property
    def checks(self) -> dict[str, bool]:
        reports = "The same people have reports" if self.in_words else "Every report is the same"
        return {
            "The seed matches its hash": self.seed_matches,
            "Every result is the same": self.results_match,
            reports: self.reports_match,
        }


def to_replay(actor: Actor, number: int | None) -> Cycle:
    actor.require(Role.STORYTELLER)
    rolled = Cycle.objects.filter(state__in=(Cycle.State.DRAFT, Cycle.State.PUBLISHED))
    cycle = rolled.order_by("-number").first() if number is None else cycles.numbered(number)
    if cycle is None or not cycle.is_rolled:
        raise Refusal("That cycle has not been rolled yet, so there is nothing to replay.")
    return cycle


def replay(actor: Actor, number: int | None) -> Replay:
    """Rolls a stored cycle again from its snapshot and seeds, and compares."""
    cycle = to_replay(actor, number)
    rows, results, reports = again(cycle), _stored_results(cycle), _stored_reports(cycle)
    return Replay(
        cycle,
        seed_matches=commitment(cycle.action_seed) == cycle.commitment,
        results_match=results.keys() == rows.results.keys()
        and all(_same_result(row, rows.results[pk]) for pk, row in results.items()),
        reports_match=reports.keys() == rows.reports.keys()
        and all(facts in ("", rows.reports[pk]) for pk, facts in reports.items()),
        in_words=not all(reports.values()),
    )


def _same_result(stored: ResultRow, replayed: ResultRow) -> bool:
    """Flags are left out, since they are advice that a later release may improve."""
    old, new = json.loads(stored.details), json.loads(replayed.details)
    columns = ("verdict", "success", "gist", "effects")
    return all(getattr(stored, name) == getattr(replayed, name) for name in columns) and all(
        old[key] == new[key] for key in old.keys() & new.keys()
    )


def again(cycle: Cycle) -> Rows:
    """Works out a rolled cycle from its snapshot and its orders as they now stand."""
    counting = orders.for_the_rules(orders.submitted(cycle).filter(lapsed=""))
    return work_out(cycle, snapshot_of(cycle), list(counting))


def _difference(
    old: Mapping[int, Any], new: Mapping[int, Any]
) -> tuple[list[int], list[tuple[int, Any]]]:
    stale = [pk for pk, row in old.items() if new.get(pk) != row]
    return stale, [(pk, row) for pk, row in new.items() if old.get(pk) != row]


def _row(result: OrderResult) -> ResultRow:
    details = {"facts": result.facts, "met": result.met, "reveals": result.reveals}
    if result.decided:
        details |= {"decided": True, "cast": result.cast}
    return ResultRow(
        pack([result.verdict]),
        result.success,
        result.needs_answer,
        result.doubtful,
        result.gist,
        pack(result.flags),
        pack(result.effects),
        json.dumps({**details, "faces": result.shown_faces}),
    )


def _stored_results(cycle: Cycle, readers: Collection[int] | None = None) -> dict[int, ResultRow]:
    rows = results_of(cycle, readers).values_list("order_id", *ResultRow._fields)
    return {pk: ResultRow(*row) for pk, *row in rows}


def _stored_reports(cycle: Cycle, readers: Collection[int] | None = None) -> dict[int, str]:
    theirs = Report.objects.filter(among(readers, "reader"), cycle=cycle)
    return dict(theirs.values_list("reader_id", "facts"))

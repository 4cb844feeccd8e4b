"""Rolling a closed window into a draft, and recounting it after a ruling."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F

from influence import config, signals
from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.characters import notices
from influence.cycles.models import Cycle, Order, Report, Result, Snapshot, Submission
from influence.cycles.results import Draft
from influence.cycles.ruleset import ruleset
from influence.cycles.services import calendar, cycles, orders, sight
from influence.dice.streams import commitment
from influence.errors import Refusal
from influence.text import times
from influence.text.words import counted, listed

_PLAIN_COLUMNS = ("verdict", "success", "needs_answer", "doubtful", "gist")
_RESULT_COLUMNS = (*_PLAIN_COLUMNS, "flags", "effects", "details")
_MOST_NAMED = 40


@transaction.atomic
def resolve_now(actor: Actor, *, early: bool) -> tuple[Cycle, bool]:
    """The oldest unpublished cycle as a draft, and whether this call is what rolled it."""
    actor.require(Role.STAFF)
    cycle = cycles.oldest_unpublished(lock=True)
    if cycle.is_rolled:
        return cycle, False
    if cycle.state == Cycle.State.OPEN:
        if actor.now < cycle.deadline and not early:
            raise _too_soon(actor, cycle)
        calendar.close(cycle, actor.now)
    roll(cycle, actor.now)
    audit.record(actor, "calendar", f"resolved {cycle}")
    _announce(cycle, actor.now, but=[actor.id])
    return cycle, True


def resolve_on_schedule(cycle: Cycle, now: datetime) -> None:
    roll(cycle, now)
    audit.record_scheduled(f"resolved {cycle}", now)
    _announce(cycle, now, but=[])


def roll(cycle: Cycle, now: datetime) -> None:
    """The cycle is locked and closed, and the one before it is published."""
    given = list(orders.submitted(cycle))
    snapshot, faults = ruleset().freeze(cycle, given)
    lapse([order for order in given if not order.lapsed], faults, now)
    Snapshot.objects.create(cycle=cycle, content=snapshot)
    _store(cycle, snapshot, [order for order in given if not order.lapsed])
    # The roll knows every name, so it may raise checks that no one saw before it.
    read_early = Order.objects.filter(cycle=cycle, seen=True)
    read_early.exclude(result__flags=F("flags")).update(seen=False)
    Order.objects.filter(cycle=cycle).exclude(claimed_at=None).update(
        claimed_by=None, claimed_at=None
    )
    cycle.state, cycle.resolved_at = Cycle.State.DRAFT, now
    wait = config.house_rules().publish_after_days
    cycle.publish_at = None if wait == "never" else now + timedelta(days=wait)
    cycle.save()
    signals.announce(signals.resolved, cycle=cycle)


def recount(cycle: Cycle) -> None:
    _store(cycle, snapshot_of(cycle), list(orders.submitted(cycle).filter(lapsed="")))


def snapshot_of(cycle: Cycle) -> str:
    return Snapshot.objects.get(cycle=cycle).content


def lapse(candidates: Sequence[Order], faults: Mapping[int, str], now: datetime) -> None:
    """Only an order's owner is told why."""
    lapsing = [order for order in candidates if order.pk in faults]
    for order in lapsing:
        order.lapsed, order.seen = faults[order.pk], False
    Order.objects.bulk_update(lapsing, ["lapsed", "seen"], batch_size=200)
    letters = (
        (
            order.character_id,
            f"Order {order.number} for cycle {order.cycle_id} ({order.summary}) has lapsed. "
            f"{order.lapsed}",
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


def replay(actor: Actor, number: int | None) -> Replay:
    """Rolls a stored cycle again from its snapshot and seeds, and compares."""
    actor.require(Role.STORYTELLER)
    rolled = Cycle.objects.filter(state__in=(Cycle.State.DRAFT, Cycle.State.PUBLISHED))
    cycle = rolled.order_by("-number").first() if number is None else cycles.numbered(number)
    if cycle is None or not cycle.is_rolled:
        raise Refusal("That cycle has not been rolled yet, so there is nothing to replay.")
    given = list(orders.submitted(cycle).filter(lapsed=""))
    draft = ruleset().adjudge(cycle, snapshot_of(cycle), given).draft
    return Replay(
        cycle,
        seed_matches=commitment(cycle.action_seed) == cycle.commitment,
        results_match=dict(_result_rows(draft)) == _stored_results(cycle),
        reports_match=dict(_report_rows(draft)) == _stored_reports(cycle),
    )


def _store(cycle: Cycle, snapshot: str, given: Sequence[Order]) -> None:
    """Writes only the rows that differ, so that a ruling on a large cycle is quick."""
    adjudged = ruleset().adjudge(cycle, snapshot, given)

    stale, fresh = _difference(_stored_results(cycle), dict(_result_rows(adjudged.draft)))
    Result.objects.filter(order_id__in=stale).delete()
    Result.objects.bulk_create(
        Result(order_id=pk, **dict(zip(_RESULT_COLUMNS, row, strict=True))) for pk, row in fresh
    )
    stale, fresh = _difference(_stored_reports(cycle), dict(_report_rows(adjudged.draft)))
    Report.objects.filter(cycle=cycle, reader_id__in=stale).delete()
    Report.objects.bulk_create(Report(cycle=cycle, reader_id=pk, entries=row) for pk, row in fresh)
    adjudged.store_effects()


def _difference(
    old: Mapping[int, Any], new: Mapping[int, Any]
) -> tuple[list[int], list[tuple[int, Any]]]:
    stale = [pk for pk, row in old.items() if new.get(pk) != row]
    return stale, [(pk, row) for pk, row in new.items() if old.get(pk) != row]


def _result_rows(draft: Draft) -> Iterator[tuple[int, tuple[Any, ...]]]:
    for pk, each in draft.results.items():
        details = {"account": each.account, "reveals": each.reveals, "faces": each.shown_faces}
        lines = ("\n".join(each.flags), "\n".join(each.effects))
        plain = (getattr(each, column) for column in _PLAIN_COLUMNS)
        yield int(pk), (*plain, *lines, json.dumps(details))


def _report_rows(draft: Draft) -> Iterator[tuple[int, str]]:
    return ((int(reader), json.dumps(entries)) for reader, entries in draft.reports.items())


def _stored_results(cycle: Cycle) -> dict[int, tuple[Any, ...]]:
    rows = Result.objects.filter(order__cycle=cycle).values_list("order_id", *_RESULT_COLUMNS)
    return {row[0]: row[1:] for row in rows}


def _stored_reports(cycle: Cycle) -> dict[int, str]:
    return dict(Report.objects.filter(cycle=cycle).values_list("reader_id", "entries"))


def _announce(cycle: Cycle, now: datetime, but: Sequence[int]) -> None:
    text = f"Cycle {cycle.number} is rolled into a draft. +cycle/queue lists what needs you."
    notices.tell_storytellers(text, now, but=but)


def _too_soon(actor: Actor, cycle: Cycle) -> Refusal:
    desk = sight.of(actor)
    active = Submission.objects.filter(cycle=cycle, active=True)
    done = set(active.values_list("character_id", flat=True))
    done -= {character for _, character in desk.veil([cycle.number]).wholly_hidden}
    late = sorted(sight.names_of(set(ruleset().idle(cycle, ())) - done - desk.own).values())
    more = [counted(len(late) - _MOST_NAMED, "other")] if len(late) > _MOST_NAMED else []
    who = f"Not yet submitted: {listed([*late[:_MOST_NAMED], *more])}." if late else ""
    return Refusal(
        f"The window for {cycle} is open for another {times.span(cycle.deadline - actor.now)}, "
        f"until {cycles.moment(cycle.deadline)}. {who or 'Everyone has submitted.'}",
        hint="To make this moment the deadline and roll, type +cycle/resolve now.",
    )

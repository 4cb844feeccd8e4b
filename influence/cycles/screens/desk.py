"""The storyteller's screens."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from influence import config
from influence.audit.models import AuditEntry
from influence.cycles.models import Cycle, Order, PlotNote
from influence.cycles.results import as_fields
from influence.cycles.screens.calendar import unseen_yet
from influence.cycles.screens.paging import PAGE, page_of
from influence.cycles.services.cases import Case
from influence.cycles.services.items import Item, Listing, Need
from influence.cycles.services.oversight import Conflict
from influence.text import times
from influence.text.screens import (
    GAP,
    Block,
    Fields,
    Heading,
    Quote,
    Screen,
    Span,
    Table,
    Text,
    bullet,
    hint,
)
from influence.text.words import counted, listed, sentence

_NEEDS = {
    Need.READ: ("Read", "order to read", "orders to read"),
    Need.RECHECK: ("Recheck", "answer to recheck", "answers to recheck"),
    Need.CALL: ("Call", "call to glance at", "calls to glance at"),
    Need.ANSWER: ("Answer", "answer to write", "answers to write"),
    Need.OWED: ("Owed", "late answer", "late answers"),
}


def overview(shown: Listing, now: datetime, page: int = 1, opening: str = "") -> Screen:
    cycle = shown.cycle
    rows, more = page_of(
        shown.items, page, f"+cycle/view {f'@{cycle.number} ' * cycle.is_published}".strip()
    )
    blocks: list[Block] = [Text(opening), GAP] if opening else []
    table = [(item.address, item.desk_summary, verdict(item)) for item in rows]
    blocks += (
        [Table(("Order", "What", "Result"), table)] if rows else [Text("No orders were submitted.")]
    )
    blocks += more
    effects = sorted({e for item in shown.items for e in (item.result__effects or "").splitlines()})
    if effects:
        blocks += [Heading("Harm"), *(bullet(text, "bad") for text in effects[:PAGE])]
        blocks += [Text(f"And {len(effects) - PAGE} more.")] * (len(effects) > PAGE)
    blocks.append(GAP)
    if todo := _to_do(Counter(item.need(published=cycle.is_published) for item in shown.items)):
        blocks.append(hint(f"To do: {todo}. Start with +cycle/next"))
    elif rows:
        blocks.append(hint(f"None needs you. To read one whole: +cycle/view {rows[0].address}"))
    if cycle.state == Cycle.State.DRAFT:
        blocks.append(Text(unseen_yet(cycle, now), "warn"))
    return Screen(
        blocks, f"Cycle {cycle.number}: {_stage(cycle)}, {counted(len(shown.items), 'order')}"
    )


def queue(
    cycle: Cycle, needs: Sequence[tuple[Need, Item]], holders: Mapping[int, str], page: int
) -> Screen:
    rows, more = page_of(needs, page, "+cycle/queue")
    table = [
        (
            Span(_NEEDS[need][0], "warn" if need <= Need.RECHECK else "plain"),
            item.address,
            item.desk_summary + (f" [{holders[item.pk]}]" if item.pk in holders else ""),
            verdict(item),
        )
        for need, item in rows
    ]
    blocks: list[Block] = [Text("Nothing needs you.")]
    if table:
        todo = _to_do(Counter(need for need, _ in needs))
        blocks = [Table(("Needs", "Order", "What", "Result"), table), *more, GAP]
        blocks.append(hint(f"{sentence(todo)}. +cycle/next takes up the first."))
    if cycle.held:
        blocks.append(hint(f"Cycle {cycle.number} is on hold. +cycle/log calendar says why."))
    return Screen(blocks, f"Cycle {cycle.number}: the queue ({_stage(cycle)})")


def cases(shown: Sequence[Case]) -> Screen:
    first = shown[0]
    if len(shown) == 1:
        return Screen(list(whole(first)), f"Cycle {first.cycle.number}: {first.item.address}")
    blocks = [
        b for each in shown for b in (Heading(each.item.address), *whole(each, brief=True), GAP)
    ]
    blocks.append(hint(f"For one with its note and surroundings: +cycle/view {first.item.address}"))
    return Screen(blocks, f"Cycle {first.cycle.number}: {first.item.owner}'s orders")


def whole(case: Case, *, brief: bool = False) -> Iterator[Block]:
    item, order = case.item, case.order
    yield Text(order.desk_summary, "title")
    if order.text:
        yield Quote(order.text)
    yield from account(item, order)
    for told, text in case.may_tell:
        yield Fields([("May tell", f"{told.address}: {told.desk_summary}")])
        yield from [Quote(text)] if text else []
    yield from _answer(case)
    if brief:
        return
    yield from case.briefing
    if case.related:
        yield Heading("Also touching this")
        yield Table(("", "", ""), [(i.address, i.desk_summary, verdict(i)) for i in case.related])
        yield from [Text(f"And {case.more_related} more: +cycle/conflicts")] * bool(
            case.more_related
        )
    for number, text in case.told_before:
        yield from (Heading(f"Told to {item.owner} in cycle {number}"), Quote(text))
    if case.plot_notes:
        yield from (Heading("Plot notes"), *plot_notes(case.plot_notes))
    yield from (GAP, hint(_next_step(case)))


def account(item: Item, order: Order) -> Iterator[Block]:
    rows: list[Sequence[str]] = [("Ruled", order.rulings, "warn")] if order.rulings else []
    if order.lapsed:
        # Why a player's order lapsed is theirs alone to know.
        ours = order.voided or item.awaits_approval
        rows.append(("Result", order.lapsed if ours else "Lapsed.", "bad"))
    elif item.verdict:
        rows += json.loads(order.result.details)["account"]
    rows += [("Check", flag, "warn") for flag in item.checks if not order.lapsed]
    if rows:
        yield as_fields(rows)


def verdict(item: Item) -> Span:
    if item.lapsed:
        return Span("void" if item.voided else "lapsed", "warn")
    if item.unread:
        return Span("unread", "warn")
    if item.verdict is None:
        return Span("not rolled")
    return Span(item.verdict, "plain" if item.guard else "good" if item.result__success else "bad")


def conflicts(cycle: Cycle, found: Sequence[Conflict], page: int, command: str) -> Screen:
    rows, more = page_of(found, page, command)
    blocks: list[Block] = []
    for conflict in rows:
        everyone = (*conflict.movers, *conflict.guards)
        table = [(item.address, item.desk_summary, verdict(item)) for item in everyone]
        blocks += [Heading(conflict.label), Table(("", "", ""), table)]
    blocks = blocks or [Text("No one is moving against anyone.")]
    return Screen([*blocks, *more], f"Cycle {cycle.number}: who is moving against whom")


def plot_notes(notes: Sequence[PlotNote]) -> Iterator[Block]:
    for note in notes:
        yield Text(
            f"{note.label}, by {note.author_name} on {times.local_day(note.at, config.zone())}",
            "label",
        )
        yield Quote(note.text)


def log(entries: Sequence[AuditEntry], more: str) -> Screen:
    rows = [
        (
            f"{entry.at.astimezone(config.zone()):%Y-%m-%d %H:%M}",
            Span(f"{entry.author_name} {entry.text}", "bad" if entry.kind == "flag" else "plain"),
        )
        for entry in entries
    ]
    blocks: list[Block] = [Table(("When", "What"), rows) if rows else Text("Nothing is logged.")]
    return Screen([*blocks, *([hint(f"Older: {more}")] if more else [])], "The audit log")


def _answer(case: Case) -> Iterator[Block]:
    item, order = case.item, case.order
    if order.answer:
        if item.is_stale:
            state = Text(
                f"{order.answered_by}'s answer was for another result, and is held back:", "warn"
            )
        elif item.is_answered:
            state = Text(f"{order.answered_by}'s answer:", "label")
        else:
            state = Text(f"{order.answered_by}'s answer, sent only on a success:", "label")
        yield from (state, Quote(order.answer))
    for entry in case.late_entries:
        yield Text(
            f"Added by {entry.author_name} on {times.local_day(entry.at, config.zone())}:", "label"
        )
        yield Quote(entry.text)


def _next_step(case: Case) -> str:
    ambiguous = case.cycle.number > 1 and not case.cycle.is_rolled
    address = case.item.full_address if ambiguous else case.item.address
    need = case.item.need(published=case.cycle.is_published)
    if case.order.lapsed and not case.cycle.is_published:
        if case.item.awaits_approval:
            return f"To let it count, approve the note and then +cycle/rule {address}=clear"
        return f"To restore it: +cycle/rule {address}=clear" if case.order.voided else "+cycle/next"
    if need is Need.READ:
        return f"Say what it is: +cycle/rule {address}=action <action> <target> at <place>"
    if need is Need.RECHECK:
        return f"Rewrite it with +cycle/answer {address}=<text>, or +cycle/keep {address}"
    if need is Need.CALL:
        return f"It stands unless you rule: +cycle/rule {address}=<ruling>. Or go on: +cycle/next"
    if case.cycle.is_published:
        return f"Add a dated entry: +cycle/answer {address}=<text>"
    return f"+cycle/answer {address}=<text>, or +cycle/rule {address}=difficulty 7"


def _to_do(needs: Mapping[Need | None, int]) -> str:
    return listed(counted(needs[need], *_NEEDS[need][1:]) for need in Need if needs.get(need))


def _stage(cycle: Cycle) -> str:
    return {"open": "window open", "closed": "closed, not rolled"}.get(cycle.state, cycle.state)

"""The storyteller's screens."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from influence.audit.models import AuditEntry
from influence.core import config
from influence.cycles.results import Lapse, as_fields
from influence.cycles.windows.models import Cycle, Order, PlotNote
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.screens.calendar import unseen_yet
from influence.cycles.windows.screens.paging import PAGE, page_of
from influence.cycles.windows.services.cases import Case
from influence.cycles.windows.services.items import Item, Listing, Need
from influence.cycles.windows.services.oversight import Conflict
from influence.cycles.windows.services.rulings import Ruled
from influence.requests.models import Request
from influence.text import times
from influence.text.marks import mention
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
    effects = sorted({e for item in shown.items for e in item.harm})
    if effects:
        blocks += [Heading("Harm"), *(bullet(text, "bad") for text in effects[:PAGE])]
        blocks += [Text(f"And {len(effects) - PAGE} more.")] * (len(effects) > PAGE)
    blocks.append(GAP)
    if todo := _to_do(Counter(item.need(published=cycle.is_published) for item in shown.items)):
        blocks.append(hint(f"To do: {todo}. Start with {mention('+cycle/next')}"))
    elif rows:
        blocks.append(
            hint(f"None needs you. To read one whole: {mention(f'+cycle/view {rows[0].address}')}")
        )
    if cycle.state == Cycle.State.DRAFT:
        blocks.append(Text(unseen_yet(cycle, now), "warn"))
    return Screen(
        blocks, f"Cycle {cycle.number}: {_stage(cycle)}, {counted(len(shown.items), 'order')}"
    )


def queue(
    cycle: Cycle,
    needs: Sequence[tuple[Need, Item]],
    holders: Mapping[int, str],
    page: int,
    forms: Sequence[Request] = (),
    queries: Sequence[Request] = (),
    scenes: Sequence[Item] = (),
    besides: Sequence[str] = (),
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
    blocks: list[Block] = [] if queries or scenes or besides else [Text("Nothing needs you.")]
    if table:
        todo = _to_do(Counter(need for need, _ in needs))
        blocks = [Table(("Needs", "Order", "What", "Result"), table), *more, GAP]
        blocks.append(hint(f"{sentence(todo)}. {mention('+cycle/next')} takes up the first."))
    if queries:
        blocks.append(Text(f"Queries on published cycles: {_whose(queries)}.", "warn"))
    if forms:
        what = "Submissions with a faulty action, or words that no one has answered"
        blocks.append(Text(f"{what}: {_whose(forms)}.", "warn"))
    if scenes:
        held = listed(item.address for item in scenes[:PAGE])
        blocks.append(Text(f"Scenes to play, then {mention('+cycle/settle')}: {held}.", "warn"))
    blocks += (Text(line, "warn") for line in besides)
    if cycle.held:
        blocks.append(
            hint(f"Cycle {cycle.number} is on hold. {mention('+cycle/log calendar')} says why.")
        )
    return Screen(blocks, f"Cycle {cycle.number}: the queue ({_stage(cycle)})")


def cases(shown: Sequence[Case]) -> Screen:
    first = shown[0]
    if len(shown) == 1:
        return Screen(list(whole(first)), f"Cycle {first.cycle.number}: {first.item.address}")
    blocks = [
        b for each in shown for b in (Heading(each.item.address), *whole(each, brief=True), GAP)
    ]
    blocks.append(
        hint(
            "For one with its note and surroundings: "
            f"{mention(f'+cycle/view {first.item.address}')}"
        )
    )
    return Screen(blocks, f"Cycle {first.cycle.number}: {first.item.owner}'s orders")


def whole(case: Case, *, brief: bool = False) -> Iterator[Block]:
    item, order = case.item, case.order
    yield Text(item.desk_summary, "title")
    if order.text:
        yield Quote(order.text)
    yield from (Text(each, label=f"{n})", indent=2) for n, each in enumerate(case.choices, 1))
    yield from account(item, order)
    for told, text in case.may_tell:
        yield Fields([("May tell", f"{told.address}: {told.desk_summary}")])
        yield from [Quote(text)] if text else []
    yield from _answer(case)
    if brief:
        return
    if case.added:
        yield from (Heading(f"{item.owner} added to their submission"), Quote(case.added))
    yield from case.briefing
    if case.related:
        yield Heading("Also touching this")
        yield Table(("", "", ""), [(i.address, i.desk_summary, verdict(i)) for i in case.related])
        yield from [Text(f"And {case.more_related} more: {mention('+cycle/conflicts')}")] * bool(
            case.more_related
        )
    for number, text in case.told_before:
        yield from (Heading(f"Told to {item.owner} in cycle {number}"), Quote(text))
    if case.plot_notes:
        yield from (Heading("Plot notes"), *plot_notes(case.plot_notes))
    yield from (GAP, hint(_next_step(case)))


def recounted(ruled: Ruled) -> Iterator[Block]:
    now = verdict(ruled.item).text
    if not ruled.cycle.is_rolled:
        yield Text("It is not rolled yet.")
    elif ruled.item.verdict and ruled.item.verdict == ruled.verdict_before:
        yield Text(f"Recounted, it is still: {now}.")
    else:
        before = ruleset().phrase(ruled.verdict_before) if ruled.verdict_before else "unrolled"
        yield Text(f"Recounted, it goes from {before} to {now}.")
    for item in ruled.swayed:
        yield Text(f"It also changes {item.address}, which is now: {verdict(item).text}.", "warn")


def account(item: Item, order: Order) -> Iterator[Block]:
    rows: list[Sequence[Any]] = [("Ruled", order.rulings, "warn")] if order.rulings else []
    if order.lapsed:
        # Only its owner is told what made an order illegal.
        private = order.lapsed == Lapse.ILLEGAL
        rows.append(("Result", "Lapsed." if private else order.why_lapsed, "bad"))
    elif item.verdict:
        details = json.loads(order.result.details)
        rows += details.get("account") or ruleset().account(details["facts"])
    rows += [("Check", flag, "warn") for flag in item.checks if not order.lapsed]
    if rows:
        yield as_fields(rows)


def verdict(item: Item) -> Span:
    if item.lapsed:
        named = item.lapsed in (Lapse.VOID, Lapse.UNSUBMITTED)
        return Span(item.lapsed if named else "lapsed", "warn")
    if item.unread:
        return Span("unread", "warn")
    if item.verdict is None:
        return Span("not rolled")
    return Span(
        ruleset().phrase(item.verdict),
        "plain" if item.guard else "good" if item.result__success else "bad",
    )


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
        if case.order.lapsed == Lapse.UNSUBMITTED:
            return f"To let them all count: {mention(f'+cycle/admit {case.item.owner}')}"
        if case.item.awaits_approval:
            return (
                "To let it count, approve the note and then "
                f"{mention(f'+cycle/rule {address}=clear')}"
            )
        return (
            f"To restore it: {mention(f'+cycle/rule {address}=clear')}"
            if case.order.voided
            else mention("+cycle/next")
        )
    if need is Need.READ and case.choices:
        return (
            f"Pick a reading: {mention(f'+cycle/rule {address}=pick 1')}, or rule another action."
        )
    if need is Need.READ:
        return (
            "Say what it is: "
            f"{mention(f'+cycle/rule {address}=action <action> <target> at <place>')}"
        )
    if need is Need.RECHECK:
        return (
            f"Rewrite it with {mention(f'+cycle/answer {address}=<text>')}, or "
            f"{mention(f'+cycle/keep {address}')}"
        )
    if need is Need.CALL and ruleset().sways_another(case.order):
        return f"Give leave with {mention(f'+cycle/rule {address}=allow')}, or rule it void."
    if need is Need.CALL:
        return (
            f"It stands unless you rule: {mention(f'+cycle/rule {address}=<ruling>')}. Or go on: "
            f"{mention('+cycle/next')}"
        )
    if case.cycle.is_published:
        return f"Add a dated entry: {mention(f'+cycle/answer {address}=<text>')}"
    ruling = mention(f"+cycle/rule {address}=difficulty 7")
    return f"{mention(f'+cycle/answer {address}=<text>')}, or {ruling}"


def _to_do(needs: Mapping[Need | None, int]) -> str:
    return listed(counted(needs[need], *_NEEDS[need][1:]) for need in Need if needs.get(need))


def _stage(cycle: Cycle) -> str:
    return {"open": "window open", "closed": "closed, not rolled"}.get(cycle.state, cycle.state)


def _whose(requests: Sequence[Request]) -> str:
    return listed(f"{r.owner_name} ({mention(f'+job {r.number}')})" for r in requests[:PAGE])

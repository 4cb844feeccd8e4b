"""A player's report, the news, and the proof of their dice."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from influence.core import config
from influence.cycles.results import Entry, as_fields
from influence.cycles.windows.models import Addendum, Cycle, Order
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services.reports import Proof, Reading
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
    Text,
    hint,
    reply,
)
from influence.text.words import listed


def report(reading: Reading) -> Screen:
    by_order = {entry.order: entry for entry in reading.entries}
    blocks: list[Block] = []
    for order in reading.orders:
        late = [each for each in reading.addenda if each.order_id == order.pk]
        entry = by_order.get(str(order.pk))
        number = "" if reading.partial else f"{order.number}. "  # a gap would show a hidden order
        as_given = order.asset_name if order.unread else order.summary  # it waits no longer
        blocks.append(Heading(f"{number}{entry.heading if entry else as_given}"))
        blocks += [*one_order(order, entry, late), GAP]
    for entry in reading.entries:
        if not entry.order:
            blocks += [Heading(entry.heading), as_fields(entry.rows), GAP]
    personal = [each for each in reading.addenda if each.reader_id and not each.order_id]
    public = [each for each in reading.addenda if not each.reader_id]
    if personal:
        blocks += [Heading("From the storytellers"), *_dated(personal), GAP]
    if not blocks:
        blocks += [Text("You gave no orders, and noticed nothing."), GAP]
    if public:
        blocks += [Heading("Around the city"), *_dated(public), GAP]
    if reading.partial:
        blocks.append(
            Text("You also play, so this leaves out what its reader noticed or lost.", "warn")
        )
    own = (row for entry in reading.entries if entry.order for row in entry.rows)
    if any(row.tone == "bad" for row in own):
        blocks.append(hint(ruleset().standing_line))
    elif blocks[-1] is GAP:
        blocks.pop()
    blocks[:0] = _corrections(reading.corrected, "This replaces the earlier report.")
    draft = "" if reading.cycle.is_published else " (a preview: not yet sent)"
    return Screen(blocks, f"{reading.reader_name}'s report for {reading.cycle}{draft}")


def queried(request: Request) -> Screen:
    return reply(
        Text(f"That has gone to the storytellers, as request {request.number}.", "good"),
        hint(f"Their reply will be in {mention(f'+myjob {request.number}')}."),
    )


def news(cycle: Cycle, entries: Sequence[Addendum]) -> Screen:
    return Screen(list(_dated(entries)) or [Text("A quiet time.")], f"Around the city: {cycle}")


def proof(shown: Proof) -> Screen:
    cycle = shown.cycle
    rows: list[tuple[str, str | Span]] = [("Hash", cycle.commitment)]
    if cycle.is_published:
        verdict = (
            Span("It matches the hash.", "good")
            if shown.seed_matches
            else Span("IT DOES NOT MATCH.", "bad")
        )
        rows += [("Seed", cycle.action_seed), ("", verdict)]
    blocks: list[Block] = [Fields(rows), *_corrections(shown.corrected, "No die was rolled again.")]
    for order, faces, same in shown.rolls:
        rows = [("Receipt", order.receipt)]
        if order.pk in shown.decided:
            rows.append(("Faces", Span("None. A storyteller decided this order.", "warn")))
        elif faces:
            verdict = (
                Span("The seed gives the same.", "good")
                if same
                else Span("THE SEED GIVES OTHERS.", "bad")
            )
            rows += [("Faces", " ".join(map(str, faces))), ("", verdict)]
        blocks += [Heading(f"{order.number}. {order.summary}"), Fields(rows)]
    explanation = (
        "Your dice come from a seed and each order's receipt. The seed's SHA-256 hash is public "
        "from the day that the window opens, and the seed itself once reports are out, so no one "
        "can reroll unseen. Note the hash and receipts early to check this for yourself. "
        f"{mention('+influence/verify <cycle>')} shows any cycle's, even the open one's."
    )
    return Screen([*blocks, GAP, hint(explanation)], f"Your dice in {cycle}")


def one_order(order: Order, entry: Entry | None, late: Sequence[Addendum]) -> Iterator[Block]:
    if order.text:
        yield Quote(order.text)
    if entry:
        yield as_fields(entry.rows)
    else:
        yield Fields([("Lapsed", Span(order.why_lapsed or "No one has read it yet.", "warn"))])
    result = getattr(order, "result", None)
    if order.is_answered:
        yield from (Text("The storyteller writes:", "label"), Quote(order.answer))
    elif result and result.needs_answer and not late:
        yield Text("The storyteller's answer is to follow.", "warn")
    yield from _dated(late)


def _corrections(dates: Sequence[datetime], remark: str) -> list[Block]:
    days = listed(dict.fromkeys(times.local_day(date, config.zone()) for date in dates))
    return [Text(f"Corrected on {days}. {remark}", "warn"), GAP] if dates else []


def _dated(entries: Iterable[Addendum]) -> Iterator[Block]:
    for entry in entries:
        yield Text(f"Written on {times.local_day(entry.at, config.zone())}:", "label")
        yield Quote(entry.text)

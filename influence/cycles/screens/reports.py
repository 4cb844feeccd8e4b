"""A player's report, the news, and the proof of their dice."""

from collections.abc import Iterable, Iterator, Sequence

from influence import config
from influence.cycles.models import Addendum, Cycle, Order
from influence.cycles.results import Entry, as_fields
from influence.cycles.ruleset import ruleset
from influence.cycles.services.reports import Proof, Reading
from influence.text import times
from influence.text.screens import GAP, Block, Fields, Heading, Quote, Screen, Span, Text, hint


def report(reading: Reading) -> Screen:
    by_order = {entry.order: entry for entry in reading.entries}
    blocks: list[Block] = []
    for order in reading.orders:
        late = [each for each in reading.addenda if each.order_id == order.pk]
        blocks += [*_order(order, by_order.get(str(order.pk)), late), GAP]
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
    if reading.orders:
        blocks.append(hint(ruleset().standing_line))
    elif blocks[-1] is GAP:
        blocks.pop()
    draft = "" if reading.cycle.is_published else " (a preview: not yet sent)"
    return Screen(blocks, f"{reading.reader_name}'s report for {reading.cycle}{draft}")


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
    blocks: list[Block] = [Fields(rows)]
    for order, faces, same in shown.rolls:
        rows = [("Receipt", order.receipt)]
        if faces:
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
        "can reroll unseen. Note the hash and receipts early to check this for yourself."
    )
    return Screen([*blocks, GAP, hint(explanation)], f"Your dice in {cycle}")


def _order(order: Order, entry: Entry | None, late: Sequence[Addendum]) -> Iterator[Block]:
    yield Heading(f"{order.number}. {entry.heading if entry else order.summary}")
    if order.text:
        yield Quote(order.text)
    if entry:
        yield as_fields(entry.rows)
    else:
        yield Fields([("Lapsed", Span(order.lapsed or "No one has read it yet.", "warn"))])
    result = getattr(order, "result", None)
    if order.is_answered:
        yield from (Text("The storyteller writes:", "label"), Quote(order.answer))
    elif result and result.needs_answer and not late:
        yield Text("The storyteller's answer is to follow.", "warn")
    yield from _dated(late)


def _dated(entries: Iterable[Addendum]) -> Iterator[Block]:
    for entry in entries:
        yield Text(f"Written on {times.local_day(entry.at, config.zone())}:", "label")
        yield Quote(entry.text)

"""The answers, report entries and news of windowed cycles, as words that can be taken back."""

from collections.abc import Iterator
from functools import partial

from django.db.models import Q

from influence.audit import services as audit
from influence.characters.models import Character
from influence.core.actor import Actor
from influence.core.filtering import filtered
from influence.cycles.said import Said
from influence.cycles.windows.models import Addendum, Cycle, Order, ReportRead
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.services import answers, cycles, items, publishing
from influence.cycles.windows.services.items import Item
from influence.errors import Refusal
from influence.text.marks import mention

_BATCH = 25


def entries(actor: Actor, reader: Character | None) -> Iterator[Said]:
    """One who plays gets the published news, their own entries, and those on orders they see."""
    desk = visibility.of(actor)
    rows = Addendum.objects.filter(reader=reader).select_related("cycle").order_by("-pk")
    if not desk.sees_everything:
        public = Q(reader=None, cycle__state=Cycle.State.PUBLISHED)
        rows = rows.filter(public | Q(author_name=actor.name) | Q(order__isnull=False))

    def unhidden(batch: list[Addendum]) -> list[Addendum]:
        hidden = desk.hidden_among([each.order_id for each in batch if each.order_id])
        return [each for each in batch if each.order_id not in hidden]

    reads = dict(ReportRead.objects.filter(reader=reader).values_list("cycle_id", "through"))
    for entry in filtered(rows, unhidden, _BATCH):
        yield _entry(actor, entry, reader.name if reader else "", reads.get(entry.cycle_id, 0))


def answer(actor: Actor, address: str) -> Said:
    """Finds an order's answer. If it has several, the storyteller must say which."""
    cycle, item = items.one(visibility.of(actor), address, to_answer=True)
    order, late = item.row(), list(Addendum.objects.filter(order_id=item.pk))
    read = ReportRead.objects.filter(cycle=cycle, reader_id=item.character_id).first()
    if order.answer:
        is_out = cycle.is_published and order.is_answered
        where, change = _where(item.owner, cycle), partial(_change_answer, actor, cycle, item)
        had_read = is_out and read is not None
        return Said(item.character_id, where, None, order.answer, is_out, had_read, change)
    if len(late) == 1:
        return _entry(actor, late[0], item.owner, read.through if read else 0)
    raise Refusal(
        f"{item.address} has {'several late answers' if late else 'no answer'}. "
        f"{mention(f'+cycle/retract {item.owner}')} lists all that was added to the report.",
        code="ambiguous" if late else "not-found",
    )


def _where(name: str, cycle: Cycle) -> str:
    return f"{name}'s report for {cycle}" if name else f"the news for {cycle}"


def _entry(actor: Actor, entry: Addendum, name: str, read_through: int) -> Said:
    where, is_out = _where(name, entry.cycle), entry.cycle.is_published

    def change(text: str) -> None:
        cycles.unpublished(lock=True)
        Addendum.objects.filter(pk=entry.pk).delete()
        if text:
            answers.store_entry(actor, entry.cycle, entry.reader_id, text, entry.order_id)
        elif entry.order_id:
            publishing.mark_owed(entry.cycle)
        named = visibility.of(actor).colleagues_named(f"{entry.text}\n{text}")
        did = f"took back from {where}: {entry.text}" + f" It now says: {text}" * bool(text)
        about = {"subject": entry.reader_id, "order": entry.order_id}
        audit.record(actor, "answer", did, concerns=sorted(named), **about)

    return Said(
        entry.reader_id, where, entry.at, entry.text, is_out, entry.pk <= read_through, change
    )


def _change_answer(actor: Actor, cycle: Cycle, item: Item, text: str) -> None:
    """After publishing, new words go in as a dated entry, as any late answer does."""
    desk = visibility.of(actor)
    if not cycle.is_published:
        answers.write(desk, item, text)
        return
    desk.record("answer", "took back the answer to", item, f": {item.row().answer}")
    Order.objects.filter(pk=item.pk).update(answer="", answer_basis="")
    if text:
        # The reader hears of an answer that was out by other means.
        store = answers.store_entry if item.is_answered else answers.add
        store(actor, cycle, item.character_id, text, item.pk)
        desk.record("answer", "added a late entry to", item, f": {text}")
    publishing.mark_owed(cycle)

"""Looking back: one character's story, and a search of what has been written."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from django.db import transaction
from django.db.models import Exists, Model, OuterRef, QuerySet

from influence.audit import services as audit
from influence.characters import players
from influence.core import limits
from influence.core.actor import Actor
from influence.core.filtering import filtered, holding
from influence.cycles.windows.models import Addendum, Cycle, Order, PlotNote, Submission, Topic
from influence.cycles.windows.recusal import conflicts, visibility
from influence.cycles.windows.recusal.visibility import Visibility
from influence.cycles.windows.ruleset import character_topic
from influence.cycles.windows.services import items
from influence.cycles.windows.services.items import Item
from influence.errors import Refusal
from influence.notes.models import Note

M = TypeVar("M", bound=Model)

CYCLES_TO_A_PAGE = 5
MOST_FOUND = 10  # of each kind
_MOST_WORDS = 8
_PUBLIC_TOPICS = ("character", "place", "organisation")


class Deed(NamedTuple):
    item: Item
    text: str
    answer: str


@dataclass(frozen=True)
class Chapter:
    cycle: int
    did: Sequence[Deed]
    suffered: Sequence[Item]  # others' orders that were aimed at them, or at anything of theirs
    told: Sequence[Addendum]


@dataclass(frozen=True)
class Story:
    name: str
    chapters: Sequence[Chapter]
    plot_notes: Sequence[PlotNote]  # on the last page
    page: int
    pages: int


@dataclass(frozen=True)
class Found:
    """The newest matches of each kind. `more` says that some kind has others."""

    words: Sequence[str]
    orders: Sequence[Deed]
    entries: Sequence[Addendum]
    plot_notes: Sequence[PlotNote]
    notes: Sequence[Note]
    more: bool


@transaction.atomic
def story(actor: Actor, name: str, page: int) -> Story:
    """Pages go by cycle, so a hidden order changes neither their number nor their breaks."""
    desk = visibility.of(actor)
    who = players.judged(actor, name, "read their story")
    published = Cycle.objects.filter(state=Cycle.State.PUBLISHED).order_by("number")
    numbers = list(published.values_list("number", flat=True))
    pages = max(1, -(-len(numbers) // CYCLES_TO_A_PAGE))
    if not 1 <= page <= pages:
        raise Refusal(f"There is no page {page}. The last is {pages}.", code="not-found")
    numbers = numbers[(page - 1) * CYCLES_TO_A_PAGE : page * CYCLES_TO_A_PAGE]
    audit.record_read(actor, who.pk, f"{who.name}'s story")
    conflicts.note_peek(actor)

    topic, given = character_topic(who.pk), _submitted().filter(cycle_id__in=numbers)
    did = _deeds(desk, given.filter(character=who))
    aimed = Topic.objects.filter(key=topic, cycle_id__in=numbers, tie=Topic.Tie.AIMS, current=True)
    against = given.filter(pk__in=aimed.values("order_id")).exclude(character=who)
    suffered = items.of(desk, against, current=0)
    entries = Addendum.objects.filter(reader=who, cycle_id__in=numbers).order_by("pk")
    told = _entries_in_sight(desk, list(entries))
    chapters = [
        Chapter(
            number,
            [deed for deed in did if deed.item.cycle_id == number],
            [item for item in suffered if item.cycle_id == number],
            [entry for entry in told if entry.cycle_id == number],
        )
        for number in numbers
    ]
    plots = list(PlotNote.objects.filter(topic=topic).order_by("pk")) if page == pages else []
    eventful = [each for each in chapters if each.did or each.suffered or each.told]
    return Story(who.name, eventful, _plots_in_sight(desk, plots), page, pages)


@transaction.atomic
def search(actor: Actor, typed: str) -> Found:
    """Finds whatever holds every word. The log leaves the words out, as they may name anyone."""
    desk = visibility.of(actor)
    words = limits.one_line(typed, limits.TITLE_LENGTH, "The text to look for").split()
    if len(words) > _MOST_WORDS:
        raise Refusal(f"Look for up to {_MOST_WORDS} words at a time.", code="limit")
    audit.record(actor, "read", "searched the orders, answers and notes")
    conflicts.note_peek(actor)

    def newest(rows: QuerySet[M], keep: Callable[[list[M]], list[M]], *columns: str) -> list[M]:
        for word in words:
            rows = rows.filter(holding(word, *columns))
        return list(islice(filtered(rows.order_by("-pk"), keep, MOST_FOUND + 1), MOST_FOUND + 1))

    entries = Addendum.objects.select_related("reader", "cycle")
    notes = Note.objects.select_related("character")
    notes = notes.exclude(staff_only=True, character_id__in=players.off_limits(actor))
    in_orders = ("text", "answer", "desk_summary", "character__name")
    in_notes = ("title", "approved_text", "pending_text")
    orders = newest(_submitted(), partial(_orders_in_sight, desk), *in_orders)
    told = newest(entries, partial(_entries_in_sight, desk), "text")
    plots = newest(PlotNote.objects.all(), partial(_plots_in_sight, desk), "text", "label")
    written = newest(notes, partial(_notes_in_sight, actor), *in_notes)
    for owner in {note.character for note in written[:MOST_FOUND]}:
        audit.record_read(actor, owner.pk, f"part of {owner.name}'s notes, in a search")
    shown = Order.objects.filter(pk__in=[order.pk for order in orders[:MOST_FOUND]])
    return Found(
        words,
        _deeds(desk, shown)[::-1],
        told[:MOST_FOUND],
        plots[:MOST_FOUND],
        written[:MOST_FOUND],
        more=any(len(kind) > MOST_FOUND for kind in (orders, told, plots, written)),
    )


def _submitted() -> QuerySet[Order]:
    theirs = Submission.objects.filter(cycle=OuterRef("cycle"), character=OuterRef("character"))
    return Order.objects.filter(Exists(theirs.filter(active=True)))


def _deeds(desk: Visibility, orders: QuerySet[Order]) -> list[Deed]:
    words = {pk: rest for pk, *rest in orders.values_list("pk", "text", "answer")}
    return [Deed(item, *words[item.pk]) for item in items.of(desk, orders, current=0)]


def _orders_in_sight(desk: Visibility, orders: list[Order]) -> list[Order]:
    hidden = desk.hidden_among([order.pk for order in orders])
    return [order for order in orders if order.pk not in hidden]


def _entries_in_sight(desk: Visibility, entries: list[Addendum]) -> list[Addendum]:
    """One who plays sees published news, their own words, and late answers to orders in sight."""
    theirs = players.off_limits(desk.actor)
    hidden = desk.hidden_among([entry.order_id for entry in entries if entry.order_id])

    def may_see(entry: Addendum) -> bool:
        if entry.order_id:
            return entry.order_id not in hidden
        if desk.sees_everything or entry.author_name == desk.actor.name:
            return True
        return entry.reader_id is None and entry.cycle.is_published

    return [entry for entry in entries if entry.reader_id not in theirs and may_see(entry)]


def _plots_in_sight(desk: Visibility, notes: Iterable[PlotNote]) -> list[PlotNote]:
    """A topic of another kind, such as a project, has its own rule for who stands aside."""
    return desk.readable(
        [
            note
            for note in notes
            if note.topic not in desk.stakes
            and (desk.sees_everything or note.topic.partition(":")[0] in _PUBLIC_TOPICS)
        ]
    )


def _notes_in_sight(actor: Actor, notes: list[Note]) -> list[Note]:
    """A search must not tell a storyteller whose notes speak of their own character."""
    texts = [f"{note.title}\n{note.approved_text}\n{note.pending_text}" for note in notes]
    return visibility.not_about_them(actor, notes, texts)

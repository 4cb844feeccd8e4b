"""A storyteller's own words: answers, entries for bystanders, the news, and plot notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction

from influence.audit import services as audit
from influence.characters import players
from influence.characters.models import Character
from influence.core import limits
from influence.core.actor import Actor, Role
from influence.cycles.windows.models import Addendum, Cycle, Order, PlotNote, Result
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.recusal.visibility import Visibility
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import cycles, desk, items
from influence.cycles.windows.services.cases import Case
from influence.cycles.windows.services.items import Item
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.events import Event, announce
from influence.notices.models import NoticeKind
from influence.text import names
from influence.text.arguments import UsageError
from influence.text.marks import mention
from influence.text.words import listed

_MOST_AT_ONCE = 40


@dataclass(frozen=True)
class Answered:
    answered: Sequence[tuple[Cycle, Item]]
    text: str  # the whole of the last answer
    replaced: Sequence[str]  # whose earlier answers these took the place of
    moved_on: bool
    following: Case | None
    warnings: Sequence[str]


@transaction.atomic
def answer(actor: Actor, addresses: Sequence[str], text: str, *, append: bool = False) -> Answered:
    """Sets each order's answer, or after publishing adds a dated entry to its report."""
    seen = visibility.of(actor)
    found = _answerable(seen, addresses)
    whole, replaced = text, []
    for cycle, item in found:
        if other := item.holder(actor):
            notices.tell(
                NoticeKind.DESK,
                other,
                f"{actor.name} has answered the order that you held.",
                actor.now,
            )
        if cycle.is_published:
            add_late(seen, cycle, item, text)
            continue
        if append and item.is_stale:
            raise Refusal(
                f"The answer to {item.address} was for another result. Rewrite it with "
                f"{mention('+cycle/answer')}, or {mention('+cycle/keep')} it before adding to it."
            )
        whole = f"{item.row().answer}\n{text}".strip() if append else text
        if item.answer_basis and not append:
            replaced.append(author := item.row().answered_by)
            if author != actor.name:
                _tell_its_author(actor, author, but=other)
        write(seen, item, whole)
    moving_on = not append and all(cycle.is_rolled for cycle, _ in found)
    following = desk.following(seen, cycles.oldest_unpublished()) if moving_on else None
    warnings = [
        f"That names {listed(secret)}, whom {owner} has not learned of. If it is a slip, "
        f"{mention('+cycle/retract')} takes it back."
        for pk, owner in {item.character_id: item.owner for _, item in found}.items()
        if (secret := _given_away(seen, pk, text, actor.now))
    ]
    return Answered(found, whole, replaced, moving_on, following, warnings)


def _given_away(seen: Visibility, reader: int, text: str, now: datetime) -> Sequence[str]:
    """Most answers name no secret, so we seldom need to ask what the storyteller may know."""
    secret = ruleset().unknown_to(reader, text, now, assets=True)
    if secret and not seen.sees_everything:
        return ruleset().unknown_to(reader, text, now, assets=False)
    return secret


def _tell_its_author(actor: Actor, name: str, *, but: int | None) -> None:
    """The notice names no order, since its author may have had to stand aside since."""
    authors = Character.objects.filter(name=name, last_role__gte=Role.STORYTELLER)
    told = authors.exclude(pk__in=[actor.id, but or 0]).values_list("pk", flat=True)
    text = f"{actor.name} has replaced an answer of yours. {mention('+cycle/log')} keeps both."
    notices.send(NoticeKind.DESK, ((pk, text) for pk in told), actor.now, Role.STORYTELLER)


@transaction.atomic
def answerable(actor: Actor, addresses: Sequence[str]) -> list[tuple[Cycle, Item]]:
    """Finds the orders to answer. With no address, it is the one in hand."""
    return _answerable(visibility.of(actor), addresses)


def _answerable(seen: Visibility, addresses: Sequence[str]) -> list[tuple[Cycle, Item]]:
    if len(addresses) > _MOST_AT_ONCE:
        raise Refusal(f"One answer goes to at most {_MOST_AT_ONCE} orders. Send it in two lots.")
    found = {}
    for address in addresses or [""]:
        cycle, item = items.one(seen, address, to_answer=True)
        if item.lapsed and not cycle.is_published:
            raise Refusal(
                f"{item.address} does not count, so has no result. Use {mention('+cycle/tell')}."
            )
        found[item.pk] = (cycle, item)
    return list(found.values())


@transaction.atomic
def settle(actor: Actor, address: str, *, keep: bool) -> tuple[Cycle, Item]:
    """Keeps an answer for the result as it now stands, or removes it."""
    seen = visibility.of(actor)
    cycle, item = items.one(seen, address)
    if cycle.is_published and keep and item.result__owed and item.answer_basis:
        add_late(seen, cycle, item, item.row().answer)
        return cycle, item
    if cycle.is_published:
        raise Refusal(f"Cycle {cycle.number} is published. Use {mention('+cycle/retract')}.")
    if not item.answer_basis:
        raise Refusal(
            f"{item.address} has no answer yet. Write one with {mention('+cycle/answer')}."
        )
    write(seen, item, item.row().answer if keep else "")
    return cycle, item


@transaction.atomic
def add_entry(
    actor: Actor, name: str | None, text: str, number: int | None
) -> tuple[Cycle, Character | None]:
    """Adds to a character's report, or with no name to the news. It goes out with its cycle."""
    actor.require(Role.STORYTELLER)
    reader = players.judged(actor, name, "write in their report") if name else None
    cycle = cycles.oldest_unpublished(lock=True) if number is None else cycles.numbered(number)
    add(actor, cycle, reader.pk if reader else None, text)
    where = f"{reader.name}'s report" if reader else "the news"
    audit.record(
        actor,
        "answer",
        f"added to {where} for {cycle}: {text}",
        subject=reader.pk if reader else None,
        concerns=sorted(visibility.of(actor).colleagues_named(text)) if reader else (),
    )
    return cycle, reader


def waiting_entries(actor: Actor, reader: Character | None) -> list[Addendum]:
    """Lists a report's or the news's unpublished entries. One who plays gets only their own."""
    actor.require(Role.STORYTELLER)
    entries = Addendum.objects.filter(cycle=cycles.oldest_unpublished(), reader=reader)
    own = entries.filter(author_name=actor.name) if players.also_plays(actor) else entries
    return list(own.order_by("pk"))


@transaction.atomic
def remove_entry(actor: Actor, name: str | None) -> tuple[Cycle, Addendum]:
    """Takes back the latest such entry, while no one has seen it. One who plays has only theirs."""
    actor.require(Role.STORYTELLER)
    reader = players.judged(actor, name, "change their report") if name else None
    cycle = cycles.oldest_unpublished(lock=True)
    entry, plays = next(reversed(waiting_entries(actor, reader)), None), players.also_plays(actor)
    where = f"{reader.name}'s report" if reader else "the news"
    if entry is None:
        raise Refusal(f"Nothing has been added{' by you' * plays} to {where} for {cycle}.")
    Addendum.objects.filter(pk=entry.pk).delete()
    audit.record(
        actor,
        "answer",
        f"took an entry out of {where} for {cycle}",
        subject=reader.pk if reader else None,
    )
    return cycle, entry


@transaction.atomic
def plot(actor: Actor, name: str, text: str | None) -> tuple[str, list[PlotNote]]:
    """Adds a note, or with None only reads."""
    key, label = _plot_topic(actor, name)
    if text:
        text = limits.within(text, limits.TEXT_LENGTH, "The note")
        if not names.matches(name, [label]):  # an asset, whose notes are filed under its owner
            text = f"Of {name}: {text}"
        PlotNote.objects.create(
            topic=key, label=label, author_name=actor.name, at=actor.now, text=text
        )
    doing = "added to" if text else "read"
    audit.record(actor, "change" if text else "read", f"{doing} some plot notes")
    return label, visibility.of(actor).readable(
        list(PlotNote.objects.filter(topic=key).order_by("pk"))
    )


@transaction.atomic
def clear_plot(actor: Actor, name: str) -> tuple[str, list[PlotNote]]:
    """Returns the notes that it removed: the actor's own, or for staff everyone's."""
    key, label = _plot_topic(actor, name)
    notes = PlotNote.objects.filter(topic=key).order_by("pk")
    if actor.role < Role.STAFF:
        notes = notes.filter(author_name=actor.name)
    removed = visibility.of(actor).readable(list(notes))
    if not removed:
        raise Refusal(f"There is no plot note on {label} that you may clear. Staff clear anyone's.")
    PlotNote.objects.filter(pk__in=[note.pk for note in removed]).delete()
    audit.record(actor, "change", "cleared some plot notes")
    return label, removed


def _plot_topic(actor: Actor, name: str) -> tuple[str, str]:
    seen = visibility.of(actor)
    key, label = ruleset().topic(actor, name)
    if key in seen.stakes:
        raise Refusal(
            f"{label} is your own character's affair, so leave it to another storyteller."
        )
    return key, label


def write(seen: Visibility, item: Item, text: str) -> None:
    Order.objects.filter(pk=item.pk).update(
        answer=limits.within(text, limits.TEXT_LENGTH, "The answer"),
        answered_by=seen.actor.name,
        answer_basis=item.basis if text else "",
        answer_gist=item.result__gist or "",
        seen=True,
    )
    doing = "answered" if text else "removed the answer to"
    seen.record("answer", doing, item, text and f": {text}")


def add_late(seen: Visibility, cycle: Cycle, item: Item, text: str) -> None:
    add(seen.actor, cycle, item.character_id, text, item.pk)
    Result.objects.filter(pk=item.pk).update(owed=False)
    seen.record("answer", "added a late entry to", item, f": {text}")


def add(
    actor: Actor, cycle: Cycle, reader: int | None, text: str, order: int | None = None
) -> None:
    store_entry(actor, cycle, reader, text, order)
    if reader and cycle.is_published:
        report = mention(f"+influence/report {cycle.number}")
        news = f"A storyteller has added to your report: {report}"
        notices.tell(NoticeKind.REPORT, reader, news, actor.now)


def store_entry(
    actor: Actor, cycle: Cycle, reader: int | None, text: str, order: int | None
) -> None:
    if not limits.within(text, limits.TEXT_LENGTH, "The text"):
        raise UsageError("Give the text to add.")
    entry = Addendum.objects.create(
        cycle=cycle,
        reader_id=reader,
        order_id=order,
        author_name=actor.name,
        at=actor.now,
        text=text,
    )
    if reader is None and cycle.is_published:
        announce(Event.LATE_NEWS, actor.now, entry.pk)

"""Journal entries and the ledger's news, as words that can be taken back."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db.models import QuerySet

from influence.audit import services as audit
from influence.characters import players
from influence.characters.models import Character
from influence.core.actor import Actor
from influence.cycles.ledger.models import JournalEntry
from influence.cycles.said import Said
from influence.notices.models import Notice, NoticeKind
from influence.text.marks import mention

_BATCH = 25


def entries(actor: Actor, reader: Character | None) -> Iterator[Said]:
    """Another's journal may tell of anyone, so one who plays gets only what they wrote in it."""
    rows = JournalEntry.objects.filter(reader=reader).order_by("-pk")
    if reader and _plays(actor):
        rows = rows.filter(author_name=actor.name)
    where = f"{reader.name}'s journal" if reader else "the news"
    undelivered = set(_notices(reader.pk if reader else None).values_list("created", flat=True))
    for entry in rows.iterator(_BATCH):
        text = f"{entry.heading}\n{entry.prose}".strip()
        change = partial(_change, actor, entry, where)
        yield Said(
            entry.reader_id,
            where,
            entry.at,
            text,
            True,
            entry.read,
            change,
            entry.at not in undelivered,
        )


def renamed(sender: Character, byline: str | None, **_: Any) -> None:
    if byline:
        JournalEntry.objects.filter(author_name=byline).update(author_name=sender.name)


def _notices(reader: int | None) -> QuerySet[Notice]:
    return Notice.objects.filter(character_id=reader or 0, kind=NoticeKind.REPORT)


def _plays(actor: Actor) -> bool:
    """A ledger's player may have no sheet, so a journal or a second character counts too."""
    own = players.off_limits(actor)
    has_journal = JournalEntry.objects.filter(reader_id__in=own).exists()
    return len(own) > 1 or has_journal or players.also_plays(actor)


def _change(actor: Actor, entry: JournalEntry, where: str, text: str) -> None:
    """New words replace the entry's prose, or its heading if that is all that it has."""
    did = f"took back from {where}: {entry.heading} {entry.prose}".strip()
    did += f" It now says: {text}" * bool(text)
    playing = players.of_storytellers().filter(pk__in=JournalEntry.objects.values("reader_id"))
    hidden_from = list(playing.values_list("pk", flat=True)) if entry.reader_id else []
    audit.record(actor, "answer", did, subject=entry.reader_id, concerns=hidden_from)
    # A notice that still waits would give away the old heading.
    news = f"There is news for you: {mention(f'+influence/report {entry.ruleset}')}"
    _notices(entry.reader_id).filter(created=entry.at).update(text=news)
    row = JournalEntry.objects.filter(pk=entry.pk)
    if not text:
        row.delete()
    elif entry.prose or entry.rows != "[]":
        row.update(prose=text, read=False, author_name=actor.name)
    else:
        row.update(heading="From a storyteller", prose=text, read=False, author_name=actor.name)

"""Taking back or replacing a storyteller's words, whichever engine delivered them."""

import heapq
from collections.abc import Iterator
from itertools import islice

from django.db import transaction

from influence.audit import services as audit
from influence.characters import players
from influence.characters.models import Character
from influence.core import config, limits
from influence.core.actor import Actor, Role
from influence.cycles.engines import Engine
from influence.cycles.said import Said
from influence.cycles.windows.services import retracting as answers
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text.marks import mention
from influence.text.names import quoted

PAGE = 10
NEWS = "news"


@transaction.atomic
def listed(actor: Actor, name: str, page: int) -> tuple[str, list[Said], bool]:
    """Returns the name as it is spelt, a page of entries, and whether there are older ones."""
    reader, start = _reader(actor, name), (page - 1) * PAGE
    if reader:
        audit.record_read(actor, reader.pk, f"what {reader.name} has been told")
    found = list(islice(_said(actor, reader), start, start + PAGE + 1))
    return reader.name if reader else NEWS, found[:PAGE], len(found) > PAGE


@transaction.atomic
def entry(actor: Actor, name: str, tag: str, text: str) -> Said:
    """Withdraws one of those that `listed` gives, or with `text` replaces it."""
    reader = _reader(actor, name)
    for said in _said(actor, reader):
        if said.tag == tag.lower():
            return _change(actor, said, text)
    raise Refusal(
        f"There is no entry {quoted('#' + tag)}, so nothing changed. It may be gone already: "
        f"{mention(f'+cycle/retract {reader.name if reader else NEWS}')} lists them.",
        code="not-found",
    )


@transaction.atomic
def answer(actor: Actor, address: str, text: str) -> Said:
    return _change(actor, answers.answer(actor, address), text)


def _reader(actor: Actor, name: str) -> Character | None:
    actor.require(Role.STORYTELLER)
    return None if name.lower() == NEWS else players.judged(actor, name, "change their report")


def _said(actor: Actor, reader: Character | None) -> Iterator[Said]:
    each = (engine.said(actor, reader) for engine in config.parts(Engine))
    return heapq.merge(*each, key=lambda said: said.at or actor.now, reverse=True)


def _change(actor: Actor, said: Said, text: str) -> Said:
    """Tells only a reader who saw the old words, so that no one else learns there were any."""
    said.change(limits.within(text, limits.TEXT_LENGTH, "The text"))
    if said.reader_id and said.had_read:
        where = said.where.rpartition("'s ")[2]
        news = f"A storyteller has {'replaced' if text else 'withdrawn'} words in your {where}."
        notices.tell(NoticeKind.REPORT, said.reader_id, news, actor.now)
    return said

"""Messages that commit with the change that caused them, and wait for offline readers.

After a commit, the way in is told whose post is waiting. For those who are online
it shows `waiting(actor)` and then calls `delivered`.
"""

from collections.abc import Iterable
from datetime import datetime

from influence import signals
from influence.characters.models import Character
from influence.core import config, wayin
from influence.core.actor import Actor, Role
from influence.core.commits import afterwards
from influence.notices import events
from influence.notices.models import Notice, NoticeKind
from influence.text import times
from influence.text.escapes import printable
from influence.text.screens import Screen, Text

_STALE_SECONDS = 3600


def send(
    kind: NoticeKind, letters: Iterable[tuple[int, str]], now: datetime, role: Role = Role.PLAYER
) -> None:
    """Stores each letter: a character's id and one paragraph. Every notice is made here."""
    rows = [
        Notice(kind=kind, character_id=to, text=text, role=role, created=now)
        for to, text in letters
    ]
    if not rows:
        return
    Notice.objects.bulk_create(rows)
    events.made.send(None, notices=rows)
    for row in rows if signals.noticed.has_listeners(signals.SENDER) else ():
        details = {"character_id": row.character_id, "kind": str(kind), "role": role}
        signals.announce(signals.noticed, text=printable(row.text), **details)
    readers = {row.character_id for row in rows}
    afterwards(wayin.current.post_is_waiting, readers)


def tell(kind: NoticeKind, character_id: int, text: str, now: datetime) -> None:
    send(kind, [(character_id, text)], now)


def tell_storytellers(
    kind: NoticeKind, text: str, now: datetime, *, but: Iterable[int] = ()
) -> None:
    readers = Character.objects.filter(last_role__gte=Role.STORYTELLER).exclude(pk__in=list(but))
    send(kind, ((pk, text) for pk in readers.values_list("pk", flat=True)), now, Role.STORYTELLER)


def tell_staff(kind: NoticeKind, text: str, now: datetime) -> None:
    staff = Character.objects.filter(last_role__gte=Role.STAFF).values_list("pk", flat=True)
    send(kind, ((pk, text) for pk in staff), now, Role.STAFF)


def withdraw(kind: NoticeKind, character_id: int | None = None) -> None:
    """Drops one character's waiting notices of this kind, or everyone's."""
    whose = {} if character_id is None else {"character_id": character_id}
    Notice.objects.filter(kind=kind, **whose).delete()


def waiting(actor: Actor) -> list[Notice]:
    return list(Notice.objects.filter(character_id=actor.id, role__lte=actor.role).order_by("pk"))


def screen(notices: Iterable[Notice], now: datetime) -> Screen:
    blocks = []
    for notice in notices:
        stale = (now - notice.created).total_seconds() > _STALE_SECONDS
        dated = f" ({times.local_day(notice.created, config.zone())})" if stale else ""
        blocks.append(Text(notice.text + dated, label="[Influence]"))
    return Screen(blocks)


def delivered(notices: Iterable[Notice]) -> None:
    Notice.objects.filter(pk__in=[notice.pk for notice in notices]).delete()

"""Messages that commit with the change that caused them, and wait for offline readers.

A way in adds a courier to `couriers`. After a commit it is told whose post is waiting; for
those who are online it shows `waiting(actor)` and then calls `delivered`.
"""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime

from django.db.models import QuerySet

from influence import config
from influence.actor import Actor, Role
from influence.characters.models import Character, Notice
from influence.columns import microseconds
from influence.commits import afterwards
from influence.prepared import add_rows, prepared
from influence.text import times
from influence.text.screens import Screen, Text

couriers: list[Callable[[set[int]], None]] = []

_STALE_SECONDS = 3600


def send(letters: Iterable[tuple[int, str]], now: datetime, role: Role = Role.PLAYER) -> None:
    """Each letter is a character's id and one paragraph."""
    sent = microseconds(now)
    rows = [(to, text, role.value, sent) for to, text in letters]
    if not rows:
        return
    add_rows(Notice, ("character_id", "text", "role", "created"), rows)
    readers = {row[0] for row in rows}
    for courier in couriers:
        afterwards(courier, readers)


def tell(character_id: int, text: str, now: datetime) -> None:
    send([(character_id, text)], now)


def tell_storytellers(text: str, now: datetime, *, but: Iterable[int] = ()) -> None:
    send(((pk, text) for (pk,) in _storytellers(list(but))), now, Role.STORYTELLER)


@prepared
def _storytellers(but: Collection[int]) -> QuerySet[Character, tuple[int]]:
    readers = Character.objects.filter(last_role__gte=Role.STORYTELLER).exclude(pk__in=but)
    return readers.values_list("pk")


def withdraw(character_id: int, opening_words: str) -> None:
    Notice.objects.filter(character_id=character_id, text__startswith=opening_words).delete()


def waiting(actor: Actor) -> list[Notice]:
    return _addressed_to(actor.id, actor.role.value)


@prepared
def _addressed_to(character: int, role: int) -> QuerySet[Notice]:
    return Notice.objects.filter(character_id=character, role__lte=role).order_by("pk")


def screen(notices: Iterable[Notice], now: datetime) -> Screen:
    blocks = []
    for notice in notices:
        stale = (now - notice.created).total_seconds() > _STALE_SECONDS
        dated = f" ({times.local_day(notice.created, config.zone())})" if stale else ""
        blocks.append(Text(notice.text + dated, label="[Influence]"))
    return Screen(blocks)


def delivered(notices: Iterable[Notice]) -> None:
    Notice.objects.filter(pk__in=[notice.pk for notice in notices]).delete()

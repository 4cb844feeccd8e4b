"""A character's running report, and the news."""

from datetime import datetime

from django.db.models import QuerySet

from influence.audit import services as audit
from influence.characters import players
from influence.characters.models import Character
from influence.core import config, limits
from influence.core.actor import Actor, Role
from influence.cycles.ledger import turns
from influence.cycles.ledger.models import JournalEntry
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import Person

PAGE = 10


def page(
    actor: Actor, ruleset: str, number: int, *, news: bool = False
) -> tuple[list[JournalEntry], bool]:
    """Returns a page of entries, and whether there are older ones. Page 1 is the latest."""
    games = [game for game in config.parts(Chosen) if ruleset in ("", game.key)]
    for game in games:
        turns.catch_up(game, actor.now)
    entries = JournalEntry.objects.filter(
        reader_id=None if news else actor.id, ruleset__in=[game.key for game in games]
    )
    start = (max(number, 1) - 1) * PAGE
    found = list(entries.order_by("-pk")[start : start + PAGE + 1])
    if unread := [entry.pk for entry in found[:PAGE] if entry.reader_id and not entry.read]:
        JournalEntry.objects.filter(pk__in=unread).update(read=True)
    return found[:PAGE][::-1], len(found) > PAGE


def news_since(moment: datetime) -> QuerySet[JournalEntry]:
    return _in_play().filter(reader=None, at__gte=moment)


def unread() -> QuerySet[JournalEntry]:
    """Everyone's, oldest first."""
    return _in_play().filter(reader__isnull=False, read=False)


def tell(actor: Actor, name: str, text: str) -> Character:
    """Adds a storyteller's words to someone's report, and returns whose."""
    reader = players.judged(actor, name, "write in their report")
    with turns.taking(config.parts(Chosen)[0], actor) as turn:
        turn.tell(Person(reader.pk), "A storyteller writes", prose=_checked(text))
        audit.record(actor, "answer", f"added to {reader.name}'s report: {text}", subject=reader.pk)
    return reader


def announce(actor: Actor, text: str) -> None:
    actor.require(Role.STORYTELLER)
    with turns.taking(config.parts(Chosen)[0], actor) as turn:
        turn.news("From the storytellers", _checked(text))
        audit.record(actor, "answer", f"added to the news: {text}")


def _in_play() -> QuerySet[JournalEntry]:
    games = [game.key for game in config.parts(Chosen)]
    return JournalEntry.objects.filter(ruleset__in=games).order_by("pk")


def _checked(text: str) -> str:
    return limits.within(text, limits.TEXT_LENGTH, "The text")

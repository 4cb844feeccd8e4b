"""A character's running report, and the news."""

from influence import config
from influence.actor import Actor
from influence.cycles.ledger import turns
from influence.cycles.ledger.models import JournalEntry

PAGE = 10


def page(
    actor: Actor, ruleset: str, number: int, *, news: bool = False
) -> tuple[list[JournalEntry], bool]:
    """Page 1 is the latest, and each is oldest first. Also whether there are older entries."""
    games = [game for game in config.ledger_rulesets() if ruleset in ("", game.key)]
    for game in games:
        turns.catch_up(game, actor.now)
    entries = JournalEntry.objects.filter(
        reader_id=None if news else actor.id, ruleset__in=[game.key for game in games]
    )
    start = (max(number, 1) - 1) * PAGE
    found = list(entries.order_by("-pk")[start : start + PAGE + 1])
    return found[:PAGE][::-1], len(found) > PAGE

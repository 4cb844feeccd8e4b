"""Deadlines and news, posted to the board that bot.yaml names. All of it is public."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction

from influence.bot import post
from influence.bot.models import BoardPost
from influence.cycles.ledger import journals, turns
from influence.cycles.ledger import screens as ledger_screens
from influence.cycles.windows.models import Addendum, Cycle
from influence.cycles.windows.screens import reports as screens
from influence.cycles.windows.services import cycles, reports
from influence.text.marks import mention
from influence.text.screens import Screen, Text

_NEWS_LASTS = timedelta(days=7)


@transaction.atomic
def post_one(board: str, now: datetime) -> bool:
    """Posts the next thing that the board has not been told, and returns whether there was one."""
    if not board:
        return False
    # What is true now, each under a key that changes when it does. Old events are not made up.
    current = dict(_of_windows(now)) | dict(_of_the_ledger(now))
    posted = set(BoardPost.objects.filter(key__in=current).values_list("key", flat=True))
    key = next((key for key in current if key not in posted), None)
    if key is None:
        return False
    BoardPost.objects.create(key=key)
    post.post_to_board(board, current[key], now)
    return True


def _of_windows(now: datetime) -> Iterator[tuple[str, Screen]]:
    if published := cycles.latest_published():
        ready = f"Read your own report with {mention(f'+influence/report {published.number}')}."
        yield f"published {published.number}", Screen([Text(ready)], f"{_name(published)} is out")
        yield from (_news(published, each) for each in reports.news(published.number)[1])
    cycle = cycles.open_or_none()
    if cycle and now < cycle.deadline:
        due = [
            Text(f"Orders for {cycle} are due by {cycles.moment(cycle.deadline)}."),
            Text(f"See yours with {mention('+influence')}."),
        ]
        stage = "closes soon" if cycle.players_reminded else "is open"
        key = f"deadline {cycle.number} {cycle.deadline.timestamp()} {cycle.players_reminded}"
        yield key, Screen(due, f"{_name(cycle)} {stage}")


def _of_the_ledger(now: datetime) -> Iterator[tuple[str, Screen]]:
    for entry in journals.news_since(now - _NEWS_LASTS):
        yield f"entry {entry.pk}", ledger_screens.report(entry.heading, [entry], "")
    for clock, due in turns.deadlines(now):
        turning = Text(f"It turns at {cycles.moment(due)}. See {mention('+influence')}.")
        yield f"{clock} {due.timestamp()}", Screen([turning], f"Influence: this {clock}")


def _news(cycle: Cycle, entry: Addendum) -> tuple[str, Screen]:
    return f"news {entry.pk}", screens.news(cycle, [entry])


def _name(cycle: Cycle) -> str:
    return f"Influence {cycle}"

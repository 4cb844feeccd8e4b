"""Deadlines and news, posted to the board that bot.yaml names. All of it is public."""

from collections.abc import Iterator
from datetime import datetime

from django.db import transaction

from influence.bot import post
from influence.bot.models import BoardPost
from influence.cycles.windows.models import Addendum, Cycle
from influence.cycles.windows.screens import reports as screens
from influence.cycles.windows.services import cycles, reports
from influence.text.marks import mention
from influence.text.screens import Screen, Text


@transaction.atomic
def post_one(board: str, now: datetime) -> bool:
    """Posts the next thing that the board has not been told, and returns whether there was one."""
    if not board:
        return False
    current = dict(_current(now))
    posted = set(BoardPost.objects.filter(key__in=current).values_list("key", flat=True))
    key = next((key for key in current if key not in posted), None)
    if key is None:
        return False
    BoardPost.objects.create(key=key)
    post.post_to_board(board, current[key], now)
    return True


def _current(now: datetime) -> Iterator[tuple[str, Screen]]:
    """What is true now, each under a key that changes when it does. Old events are not made up."""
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


def _news(cycle: Cycle, entry: Addendum) -> tuple[str, Screen]:
    return f"news {entry.pk}", screens.news(cycle, [entry])


def _name(cycle: Cycle) -> str:
    return f"Influence {cycle}"

"""Nudging players who have orders unsubmitted or assets idle."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from influence.actor import Actor
from influence.characters import notices
from influence.cycles.models import Cycle, Order, Submission
from influence.cycles.ruleset import ruleset
from influence.cycles.services import cycles
from influence.text.words import counted, listed

_DUE = "Reminder: orders for {} are due by"


def remind_players(cycle: Cycle, now: datetime) -> None:
    notices.send(_reminders(cycle, now), now)
    cycle.players_reminded = True
    cycle.save(update_fields=["players_reminded"])


def at_login(actor: Actor) -> None:
    """Takes the place of any reminder that waited for them, whose time left is out of date."""
    cycle = cycles.open_or_none()
    if cycle and actor.now < cycle.deadline:
        notices.withdraw(actor.id, _DUE.format(cycle))
        notices.send(_reminders(cycle, actor.now, actor.id), actor.now)


def _reminders(cycle: Cycle, now: datetime, only: int | None = None) -> Iterator[tuple[int, str]]:
    whose = {} if only is None else {"character_id": only}
    live = list(Order.objects.filter(cycle=cycle, lapsed="", **whose))
    active = Submission.objects.filter(cycle=cycle, active=True, **whose)
    submitted = set(active.values_list("character_id", flat=True))
    unsubmitted: dict[int, int] = defaultdict(int)
    for order in live:
        unsubmitted[order.character_id] += order.character_id not in submitted
    due = f"{_DUE.format(cycle)} {cycles.deadline_told(cycle, now)}."
    for character, idle in ruleset().idle(cycle, live, only).items():
        if waiting := unsubmitted[character]:
            todo = f"You have {counted(waiting, 'order')} not yet submitted: +influence/submit"
            yield character, f"{due} {todo}"
        elif idle:
            yield character, f"{due} With no order yet: {listed(idle)}. See +influence"

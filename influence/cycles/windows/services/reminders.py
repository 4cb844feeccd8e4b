"""Nudging players who have orders unsubmitted or assets idle."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from influence.characters import zones
from influence.core.actor import Actor
from influence.cycles import away
from influence.cycles.windows.models import Cycle, Order, Submission
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import cycles
from influence.notices import services as notices
from influence.notices.events import Event, announce
from influence.notices.models import NoticeKind
from influence.text.marks import mention
from influence.text.words import counted, listed


def remind_players(cycle: Cycle, now: datetime) -> None:
    notices.send(NoticeKind.REMINDER, _reminders(cycle, now), now)
    announce(Event.DEADLINE_NEAR, now, cycle.number)
    cycle.players_reminded = True
    cycle.save(update_fields=["players_reminded"])


def at_login(actor: Actor) -> None:
    """Replaces any waiting reminder with a fresh one, since its "time left" is out of date."""
    cycle = cycles.open_or_none()
    if cycle and actor.now < cycle.deadline:
        notices.withdraw(NoticeKind.REMINDER, actor.id)
        notices.send(NoticeKind.REMINDER, _reminders(cycle, actor.now, actor.id), actor.now)


def _reminders(cycle: Cycle, now: datetime, only: int | None = None) -> Iterator[tuple[int, str]]:
    whose = {} if only is None else {"character_id": only}
    live = list(Order.objects.filter(cycle=cycle, lapsed="", **whose))
    active = Submission.objects.filter(cycle=cycle, active=True, **whose)
    submitted = set(active.values_list("character_id", flat=True))
    unsubmitted: dict[int, int] = defaultdict(int)
    for order in live:
        unsubmitted[order.character_id] += order.character_id not in submitted
    zone_of = zones.of_everyone() if only is None else {only: zones.of(only)}
    absent = away.remarks(now)
    for character, idle in ruleset().idle(cycle, live, only).items():
        if character in absent:
            continue
        deadline = cycles.deadline_told(cycle, now, zone_of[character])
        due = f"Reminder: orders for {cycle} are due by {deadline}."
        if waiting := unsubmitted[character]:
            todo = (
                f"You have {counted(waiting, 'order')} not yet submitted: "
                f"{mention('+influence/submit')}"
            )
            yield character, f"{due} {todo}"
        elif idle:
            yield character, f"{due} With no order yet: {listed(idle)}. See {mention('+influence')}"

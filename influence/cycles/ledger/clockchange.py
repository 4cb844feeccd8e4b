"""Dates clocks and timers afresh after the machine's clock has been wrong."""

from datetime import datetime

from influence.core import config
from influence.cycles.ledger import clocks
from influence.cycles.ledger.models import Awaited


def begin_again(since: datetime, now: datetime) -> None:
    for row in Awaited.objects.filter(kind=Awaited.CLOCK):
        row.due = clocks.next_tick(row.key, now, config.zone())
        row.save(update_fields=["due"])
    for row in Awaited.objects.exclude(kind=Awaited.CLOCK).filter(since__gte=since):
        row.since, row.due = now, row.due and now + (row.due - row.since)
        row.save(update_fields=["since", "due"])

"""The Script that drives the scheduler. It keeps no state: what is due is in the tables."""

from typing import Any

from evennia.scripts.scripts import DefaultScript

from influence import clock
from influence.commits import durably
from influence.cycles import scheduler
from influence.cycles.services import mishaps


class InfluenceScheduler(DefaultScript):
    def at_server_start(self) -> None:
        self.at_repeat()

    def at_repeat(self, **kwargs: Any) -> None:
        try:
            with durably():
                scheduler.tick()
        except Exception as error:
            mishaps.report(error, clock.now())

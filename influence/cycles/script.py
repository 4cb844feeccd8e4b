"""The Script that drives the scheduler. It keeps no state: what is due is in the tables."""

from typing import Any

from evennia.scripts.scripts import DefaultScript

from influence.core import clock
from influence.core.commits import durably
from influence.cycles import engines, failures
from influence.health import upkeep


class InfluenceScheduler(DefaultScript):
    def at_server_start(self) -> None:
        self.at_repeat()

    def at_repeat(self, **kwargs: Any) -> None:
        try:
            with durably(), upkeep.around_a_tick():
                engines.tick()
        except Exception as error:
            failures.report(error, clock.now())

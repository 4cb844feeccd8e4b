"""The Script that drives the scheduler. It keeps no state: what is due is in the tables."""

from typing import Any

from evennia.scripts.scripts import DefaultScript
from evennia.utils import logger

from influence.cycles import scheduler


class InfluenceScheduler(DefaultScript):
    def at_server_start(self) -> None:
        self.at_repeat()

    def at_repeat(self, **kwargs: Any) -> None:
        try:
            scheduler.tick()
        except Exception:
            logger.log_trace("Influence: the scheduler failed, and will try again.")

"""The engine for orders that are given in a window and resolved together."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from influence.characters.models import Character
from influence.core.actor import Actor
from influence.cycles.engines import Engine
from influence.cycles.said import Said
from influence.cycles.windows import scheduler
from influence.cycles.windows.models import EarlierOrders
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.screens.founding import checklist
from influence.cycles.windows.services import clockchange, cycles, founding, retracting
from influence.text.screens import Screen


class Windows(Engine):
    def tick(self, now: datetime) -> None:
        scheduler.run(now)

    def begin_again(self, since: datetime, now: datetime) -> None:
        clockchange.begin_again(since, now)

    def traits(self) -> Sequence[str]:
        return ruleset().traits()

    def status(self) -> str:
        cycle = cycles.the_open_one()
        return f"Cycle {cycle.number} is open until {cycles.moment(cycle.deadline)}."

    def setting_up(self) -> Screen | None:
        return None if cycles.open_or_none() else checklist(founding.progress())

    def said(self, actor: Actor, reader: Character | None) -> Iterator[Said]:
        return retracting.entries(actor, reader)

    def claims(self, switch: str, actor: Actor, typed: str) -> bool:
        if switch == "undo":  # with a ruleset's name, it means that ruleset's
            return not typed and EarlierOrders.objects.filter(character_id=actor.id).exists()
        return switch in ("add", "odds") and ruleset().is_an_order(actor, typed)

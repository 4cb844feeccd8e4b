"""A week's news for each reader, gathered under headings and told at its end."""

from collections import defaultdict

from influence.cycles.seam import Person, Row
from influence.rulesets.periphery.rules import events
from influence.rulesets.periphery.rules.state import Action, Periphery


class Reports:
    def __init__(self, turn: Periphery) -> None:
        self._turn = turn
        self._rows: dict[tuple[Person, str], list[Row]] = defaultdict(list)
        self._headings: dict[tuple[Person, int], str] = {}

    def add(self, reader: Person, heading: str, *rows: Row) -> None:
        self._rows[reader, heading] += rows

    def on(self, action: Action, *rows: Row) -> None:
        which = action.character, action.number
        if which not in self._headings:
            self._headings[which] = events.action_heading(self._turn, action)
        self.add(action.character, self._headings[which], *rows)

    def tell(self) -> None:
        for (reader, heading), rows in self._rows.items():
            self._turn.tell(reader, heading, *rows)

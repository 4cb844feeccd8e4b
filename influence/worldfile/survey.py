"""One export under way."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from influence.characters.models import Character
from influence.core import config
from influence.cycles.windows.models import Addendum, Cycle, PlotNote
from influence.worldfile import labels

Entry = dict[str, Any]


class Survey:
    def __init__(self, now: datetime, cycle: Cycle | None) -> None:
        self.now, self.cycle, self.zone = now, cycle, config.zone()
        self.characters = list(Character.objects.order_by("key", "pk"))
        self.names = labels.of_characters(self.characters)
        self.document: Entry = {}
        self.left_out: list[str] = []
        self.written_notes: set[int] = set()  # those that a ruleset's own entry stands for
        self._people: dict[str, Entry] = defaultdict(dict)
        self._mentioned: set[str] = set()

    def entry(self, character: int | str) -> Entry:
        return self._people[str(character)]

    def name(self, character: int | str) -> str:
        """Returns what the file calls a character, and makes sure that it lists them."""
        self._mentioned.add(str(character))
        return self.names[int(character)]

    def columns(self, row: object, *names: str) -> Entry:
        """The row's columns that are not empty, with each time in the game's zone."""
        values = filled(**{name: getattr(row, name) for name in names})
        times = {k: v.astimezone(self.zone) for k, v in values.items() if isinstance(v, datetime)}
        return values | {name: time.isoformat(" ") for name, time in times.items()}

    def words(self, row: Addendum | PlotNote) -> Entry:
        return {**self.columns(row, "text", "at"), "by": row.author_name}

    def finished(self) -> Entry:
        people = {
            self.name(row.pk): self.entry(row.pk)
            for row in self.characters
            if self.entry(row.pk).keys() - {"status"} or str(row.pk) in self._mentioned
        }
        window = filled(window=self.document.get("window"))
        return {**window, "characters": people, **filled(**self.document)}


def filled(**values: Any) -> Entry:
    """Keeps the values that are not empty, zero or false."""
    return {k: list(v) if isinstance(v, tuple) else v for k, v in values.items() if v}

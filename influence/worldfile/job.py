"""One import under way."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Model

from influence.characters.models import Character
from influence.cycles.windows.models import Cycle
from influence.text.names import fold
from influence.text.words import listed
from influence.worldfile.contents import GameFile
from influence.worldfile.faults import Faults, exactly


@dataclass
class Job:
    file: GameFile
    faults: Faults
    now: datetime
    seed: str | None
    opens: bool
    cycle: Cycle | None = None  # the open one, locked
    people: dict[str, Character] = field(default_factory=dict)  # by the file's name
    changes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def person(self, name: str) -> int:
        return self.people[name].pk

    def named(self, typed: str) -> Character:
        """Finds a character whom one key names. Refuses one whom the file does not list."""
        return self.people[exactly(typed, self._spellings, "there is no character")]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {fold(name): name for name in self.people}

    def update(self, row: Model, label: str, values: Mapping[str, Any]) -> bool:
        """Writes only what differs, and says whether anything did."""
        changed = {name: value for name, value in values.items() if getattr(row, name) != value}
        if changed:
            type(row)._base_manager.filter(pk=row.pk).update(**changed)
            row.__dict__.update(changed)
            self.changed(label, (name.removeprefix("db_").replace("_", " ") for name in changed))
        return bool(changed)

    def changed(self, label: str, what: Iterable[str]) -> None:
        self.changes.append(f"{label}: {listed(what)}")


def given(**values: Any) -> dict[str, Any]:
    """Keeps the values that the file gave. It gives None for a key that it leaves out."""
    return {name: value for name, value in values.items() if value is not None}

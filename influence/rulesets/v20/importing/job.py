"""One import under way."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Model

from influence.cycles.models import Cycle
from influence.rulesets.v20.rules.worldfile import WorldFile
from influence.rulesets.v20.rules.worldfile.faults import Faults
from influence.text.words import listed


@dataclass
class Job:
    file: WorldFile
    faults: Faults
    now: datetime
    seed: str | None
    opens: bool
    cycle: Cycle | None = None  # the open one, locked
    ids: dict[tuple[str, str], int] = field(default_factory=dict)  # (kind, the file's id): our row
    revised: set[str] = field(default_factory=set)  # assets whose records have changed
    changes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def person(self, name: str) -> int:
        return self.ids["character", name]

    def own(self, kind: str, file_id: str) -> str:
        """The game's id for the subject of a clue or a target."""
        if kind in ("area", "unplaced"):
            return file_id
        return str(self.ids["character" if kind == "resources" else kind, file_id])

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
    """Those that the file did not leave out."""
    return {name: value for name, value in values.items() if value is not None}

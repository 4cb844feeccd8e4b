"""Moving a game's state in and out of world files and rosters.

Each module in PARTS owns some keys of the file, in both directions: `store(job)` brings the game
into line with them, and `describe(survey)` writes them. New state gets a module of its own.
"""

from dataclasses import dataclass
from typing import Any

from django.db import transaction

from influence import clock
from influence.audit.models import AuditEntry
from influence.cycles.models import Cycle
from influence.cycles.services import cycles
from influence.errors import Refusal
from influence.rulesets.v20 import models
from influence.rulesets.v20.importing import (
    assets,
    knowledge,
    ledger,
    notes,
    orders,
    people,
    places,
    window,
)
from influence.rulesets.v20.importing.job import Job
from influence.rulesets.v20.importing.survey import Survey
from influence.rulesets.v20.rules.worldfile import WorldFile, sheets
from influence.rulesets.v20.rules.worldfile.faults import Faults
from influence.rulesets.v20.rules.worldfile.roster import roster_csv
from influence.rulesets.v20.services import loading

# Each may rely on the rows of those before it.
PARTS = (window, people, assets, notes, places, knowledge, orders, ledger)


@dataclass(frozen=True)
class Imported:
    cycle: Cycle | None
    changes: list[str]
    remarks: list[str]


@transaction.atomic
def import_world(
    file: WorldFile, *, seed: str | None = None, faults: Faults | None = None, opens: bool = True
) -> Imported:
    """Adds or updates what the file lists, and deletes nothing. With `opens`, a game that has no
    window gets its first even if the file needs none.
    """
    job = Job(file, faults or Faults(file.source), clock.now(), seed, opens)
    for part in PARTS:
        part.store(job)
        job.faults.stop_if_any()
    if job.changes:
        text = "made changes from a file"  # a count could tell of hidden orders
        AuditEntry.objects.create(at=job.now, author_name="Import", kind="change", text=text)
    return Imported(job.cycle, job.changes, job.remarks)


@transaction.atomic
def export_world() -> tuple[dict[str, Any], list[str]]:
    """A world file's content, and what had to be left out of it."""
    waiting = cycles.unpublished(lock=True)
    if len(waiting) > 1:
        raise Refusal(
            f"A world file holds only the open window, and {waiting[0]} is closed but not "
            "published. Publish it first, or use `influence backup`, which keeps everything."
        )
    survey = Survey(clock.now(), next(iter(waiting), None))
    for part in PARTS:
        part.describe(survey)
    return survey.finished(), survey.left_out


@transaction.atomic
def export_roster() -> bytes:
    survey = Survey(clock.now(), cycles.open_or_none(lock=True))
    people.describe(survey)
    assets.describe(survey, roster=True)
    listed = survey.finished()["characters"]
    present = {name: entry for name, entry in listed.items() if entry.get("status") != "retired"}
    return roster_csv(present, survey.world.rules)


def disagreements() -> list[str]:
    """Where sheets do not pay for what their characters hold. For staff only."""
    world = loading.city(clock.now(), cycles.open_or_none())
    rows = models.Stake.objects.values_list("place_id", "character_id", "dots")
    stakes = {(str(place), str(owner)): dots for place, owner, dots in rows}
    return sorted(
        f"{owner.name}/{asset}: {fault}" if asset else f"{owner.name}: {fault}"
        for owner, asset, fault in sheets.disagreements(world, stakes)
        if owner.active
    )

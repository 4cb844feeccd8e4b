"""Moving a game's state in and out of world files and rosters.

Each step is a module that owns some keys of the file, in both directions: `store(job)` brings the
game into line with them, and `describe(survey)` writes them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from django.db import transaction

from influence.audit.models import AuditEntry
from influence.core import clock, config
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.services import cycles
from influence.errors import Refusal
from influence.worldfile import entries, ledger, notes, people, window
from influence.worldfile.contents import GameFile
from influence.worldfile.faults import Faults
from influence.worldfile.job import Job
from influence.worldfile.survey import Survey


@dataclass(frozen=True)
class Importer:
    """A windowed ruleset's own steps, and the classes of job and survey that they are given."""

    steps: Sequence[ModuleType] = ()
    job: type[Job] = Job
    survey: type[Survey] = Survey
    roster: Callable[[Any], bytes] | None = None  # takes a survey
    disagreements: Callable[[], list[str]] = list  # the sheets that do not pay for their holdings

    @property
    def all_steps(self) -> Sequence[ModuleType]:
        """Each step may rely on the rows of those before it."""
        return (window, people, *self.steps, notes, entries, ledger)


@dataclass(frozen=True)
class Imported:
    cycle: Cycle | None
    changes: list[str]
    remarks: list[str]


@transaction.atomic
def import_world(
    file: GameFile, *, seed: str | None = None, faults: Faults | None = None, opens: bool = True
) -> Imported:
    """Adds or updates what the file lists, and deletes nothing. With `opens`, a game that has no
    window gets its first even if the file needs none.
    """
    job = importer().job(file, faults or Faults(file.source), clock.now(), seed, opens)
    for step in importer().all_steps:
        step.store(job)
        job.faults.stop_if_any()
    if job.changes:
        text = "made changes from a file"  # a count could tell of hidden orders
        AuditEntry.objects.create(at=job.now, author_name="Import", kind="change", text=text)
    return Imported(job.cycle, job.changes, [*dict.fromkeys(job.faults.remarks), *job.remarks])


@transaction.atomic
def export_world() -> tuple[dict[str, Any], list[str]]:
    """Returns a world file's content, and a line for each thing that it had to leave out."""
    waiting = cycles.unpublished(lock=True)
    if len(waiting) > 1:
        raise Refusal(
            f"A world file holds only the open window, and {waiting[0]} is closed but not "
            "published. Publish it first, or use `influence backup`, which keeps everything."
        )
    survey = importer().survey(clock.now(), next(iter(waiting), None))
    for step in importer().all_steps:
        step.describe(survey)
    return survey.finished(), survey.left_out


@transaction.atomic
def export_roster() -> bytes:
    if (roster := importer().roster) is None:
        raise Refusal("This game's rules have no rosters. Export a .yaml world file.")
    survey = importer().survey(clock.now(), cycles.open_or_none(lock=True))
    people.describe(survey)
    return roster(survey)


def importer() -> Importer:
    return next(iter(config.parts(Importer)), Importer())

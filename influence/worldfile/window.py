"""The open window."""

from influence.core import config
from influence.cycles.windows.engine import Windows
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.services import calendar, cycles
from influence.text.marks import mention
from influence.worldfile import dates
from influence.worldfile.job import Job, given
from influence.worldfile.schema import WindowEntry
from influence.worldfile.survey import Survey, filled


def store(job: Job) -> None:
    entry = job.file.document.window or WindowEntry()
    job.cycle = cycle = cycles.open_or_none(lock=True)
    if cycle is None:
        if (job.opens and config.parts(Windows)) or job.file.needs_window:
            job.cycle = _open(job, entry)
    elif entry.cycle not in (None, cycle.number):
        fault = (
            f"this file is of cycle {entry.cycle}, and the game is in {cycle}. Remove the window "
            f"key to import it into {cycle}."
        )
        job.faults.note("window", [fault])
    elif dates.read_end(entry.deadline, job.file.rules.zone) not in (None, cycle.deadline):
        job.remarks.append(
            f"The window was already open, and still ends at {cycles.moment(cycle.deadline)}. "
            f"Staff can move that with {mention('+cycle/deadline')}."
        )


def describe(survey: Survey) -> None:
    if cycle := survey.cycle:
        survey.document["window"] = filled(
            cycle=cycle.number,
            opens=dates.written_start(cycle.opens_at, survey.zone),
            deadline=dates.written_end(cycle.deadline, survey.zone),
            held=cycle.held,
        )


def _open(job: Job, entry: WindowEntry) -> Cycle:
    zone = job.file.rules.zone
    opens, deadline = dates.read_start(entry.opens, zone), dates.read_end(entry.deadline, zone)
    if opens and opens > job.now:
        job.faults.note("window/opens", ["that is still to come. Give today or an earlier day."])
    if deadline and deadline <= job.now:
        fault = "that has passed, so the orders would be rolled at once. Give a day from today on."
        job.faults.note("window/deadline", [fault])
    cycle = calendar.start(entry.cycle or 1, job.now, seed=job.seed)
    Cycle.objects.filter(pk=cycle.pk).update(
        held=entry.held, **given(opens_at=opens, deadline=deadline, resolve_at=deadline)
    )
    cycle.refresh_from_db()
    job.changed(f"Cycle {cycle.number}", [f"open until {cycles.moment(cycle.deadline)}"])
    return cycle

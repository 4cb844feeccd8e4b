"""The open window."""

from influence import config
from influence.cycles.models import Cycle
from influence.cycles.services import calendar, cycles
from influence.rulesets.v20.importing.job import Job, given
from influence.rulesets.v20.importing.survey import Survey, filled
from influence.rulesets.v20.rules.worldfile import WorldFile, dates
from influence.rulesets.v20.rules.worldschema import WindowEntry


def store(job: Job) -> None:
    entry = job.file.document.window or WindowEntry()
    job.cycle = cycle = cycles.open_or_none(lock=True)
    if cycle is None:
        if (job.opens and config.has_windows()) or _needs_one(job.file):
            job.cycle = _open(job, entry)
    elif entry.cycle not in (None, cycle.number):
        fault = (
            f"this file is of cycle {entry.cycle}, and the game is in {cycle}. Remove the window "
            f"key to import it into {cycle}."
        )
        job.faults.note("window", [fault])
    elif dates.read_end(entry.deadline, job.file.world.rules.zone) not in (None, cycle.deadline):
        job.remarks.append(
            f"The window was already open, and still ends at {cycles.moment(cycle.deadline)}. "
            "Staff can move that with +cycle/deadline."
        )


def describe(survey: Survey) -> None:
    if cycle := survey.cycle:
        survey.document["window"] = filled(
            cycle=cycle.number,
            opens=dates.written_start(cycle.opens_at, survey.zone),
            deadline=dates.written_end(cycle.deadline, survey.zone),
            held=cycle.held,
        )


def _needs_one(file: WorldFile) -> bool:
    people = file.document.characters.values()
    spending = any(each.brokered or each.spent_in_scenes for each in people)
    return bool(file.filed or spending or any(each.hired for each in file.world.assets.values()))


def _open(job: Job, entry: WindowEntry) -> Cycle:
    zone = job.file.world.rules.zone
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

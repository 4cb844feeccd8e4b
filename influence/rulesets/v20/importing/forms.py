"""Forms with faulty actions, which their senders can go on mending after an import."""

from influence.cycles.windows import models as core
from influence.cycles.windows.services.orders import Held
from influence.rulesets.v20.importing import orders
from influence.rulesets.v20.importing.work import Job, Survey
from influence.rulesets.v20.models import KeptForm
from influence.rulesets.v20.rules.worldfile.orders import acting
from influence.rulesets.v20.rules.worldschema import FaultyEntry
from influence.text.escapes import printable
from influence.text.words import counted
from influence.worldfile.survey import filled


def store(job: Job) -> None:
    """An import never replaces the faulty actions that a character has."""
    if (cycle := job.cycle) is None:
        return
    for name, entry in job.file.document.characters.items():
        theirs = {"cycle": cycle, "character_id": job.person(name)}
        filed = core.Submission.objects.filter(**theirs)
        if not (form := entry.form) or not form.faulty or filed.exclude(held=[]).exists():
            continue
        taken = list(core.Order.objects.filter(**theirs).values_list("number", flat=True))
        where = f"characters/{name}/form"
        job.faults.distinct(where, (f"number {n}" for n in taken + [e.number for e in form.faulty]))
        with job.faults.at(where):
            held = [_held(job, name, each) for each in form.faulty]
            orders.submit(job, cycle, [name] * entry.submitted)
            core.Submission.objects.get_or_create(**theirs, defaults={"active": False})
            filed.update(held=sorted(held), remarks=entry.remarks)
            KeptForm(
                character_id=job.person(name),
                text=form.text,
                filed_in=cycle.pk,
                awaits_confirmation=form.awaits_brokering,
            ).save()
            job.changed(name, [counted(len(held), "faulty action")])
    job.faults.stop_if_any()


def describe(survey: Survey) -> None:
    if (cycle := survey.cycle) is None:
        return
    kept = KeptForm.objects.filter(filed_in=cycle.pk).in_bulk()
    for submission in core.Submission.objects.filter(cycle=cycle).exclude(held=[]):
        owner = submission.character_id
        form = kept.get(owner, KeptForm())
        faulty = [
            filled(
                number=held.number,
                asset=orders.asset_name(survey.world, str(owner), held.about),
                words=held.words,
                faults=[printable(fault) for fault in held.faults],
            )
            for held in (Held(*each) for each in submission.held)
        ]
        survey.entry(owner).update(
            filled(remarks=submission.remarks),
            form=filled(text=form.text, awaits_brokering=form.awaits_confirmation, faulty=faulty),
            **({} if submission.active else {"submitted": False}),
        )


def _held(job: Job, owner: str, entry: FaultyEntry) -> Held:
    asset = entry.asset and job.own("asset", acting(job.file.world, owner, entry.asset).id)
    return Held(entry.number, entry.words, list(entry.faults), asset)

"""Projects and shared assets. A file holds each project's total, and not its history."""

from collections.abc import Iterable

from influence.rulesets.v20.importing.work import Job, Survey
from influence.rulesets.v20.project_models import Pact, Project, Rival
from influence.rulesets.v20.rules.worldschema import ProjectEntry
from influence.rulesets.v20.services import partners, progress, projects
from influence.text.names import fold
from influence.worldfile.survey import filled


def store(job: Job) -> None:
    present = {(row.owner_id, fold(row.name)): row for row in Project.objects.all()}
    for owner, person in job.file.document.characters.items():
        for name, entry in person.projects.items():
            pk = job.person(owner)
            row = present.get((pk, fold(name))) or Project(owner_id=pk, name=name)
            _project(job, f"{owner}/{name}", row, entry)
    for key, asset in job.file.world.assets.items():
        if asset.sharers:
            _share(job, key, job.person(asset.owner), asset.sharers, asset_id=job.ids["asset", key])


def describe(survey: Survey) -> None:
    for each in progress.of(Project.objects.all()):
        row = each.project
        survey.entry(row.owner_id).setdefault("projects", {})[row.name] = filled(
            needs=row.needed,
            progress=each.total,
            **survey.columns(row, "text", "veiled", "closed"),
            partners=sorted(map(survey.name, each.partners)),
            rivals=sorted(map(survey.name, each.rivals)),
        )
    for asset in survey.world.assets.values():
        entry = (
            survey.entry(asset.owner).get("assets", {}).get(asset.name) if asset.sharers else None
        )
        if entry:
            entry["shared_with"] = sorted(map(survey.name, asset.sharers))
    for pact in Pact.objects.filter(Pact.STANDS).exclude(state=Pact.State.ALLOWED):
        offer = f"The offer to share {partners.label(pact)} with {pact.taker.name}"
        survey.left_out.append(f"{offer}, which is not yet in force")


def _project(job: Job, key: str, row: Project, entry: ProjectEntry) -> None:
    if row.pk is None:
        job.changed(key, ["a new project"])
        row.needed, row.veiled, row.closed = entry.needs, entry.veiled, entry.closed
        projects.describe(row, entry.text)
    values = {"needed": entry.needs, "veiled": entry.veiled, "closed": entry.closed}
    if job.update(row, key, values | {"text": entry.text}):
        projects.describe(row, entry.text)
    if entry.progress is not None and projects.set_total(row, entry.progress):
        job.changed(key, ["progress"])
    job.ids["project", key] = row.pk
    listed = job.file.world.projects[key]
    _share(job, key, row.owner_id, listed.team[1:], project_id=row.pk)
    for name in listed.rivals:
        if Rival.objects.get_or_create(project=row, character_id=job.person(name))[1]:
            job.changed(key, [f"known to {name}"])


def _share(job: Job, key: str, giver: int, takers: Iterable[str], **thing: int) -> None:
    for name in takers:
        whose = {"giver_id": giver, "taker_id": job.person(name), **thing}
        if not Pact.in_force().filter(**whose).exists():
            Pact.objects.filter(**whose).delete()
            Pact.objects.create(**whose, state=Pact.State.ALLOWED)
            job.changed(key, [f"shared with {name}"])

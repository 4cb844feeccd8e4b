"""Dossiers, the bank of rumours, and plot notes."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from influence.cycles.windows.models import PlotNote
from influence.rulesets.v20.importing.work import Job, Survey
from influence.rulesets.v20.models import DossierEntry, Rumour, RumourHeard
from influence.rulesets.v20.rules.rumours import organisation_topic
from influence.rulesets.v20.rules.wording import true_name
from influence.rulesets.v20.rules.world import Clue, Target
from influence.rulesets.v20.services import loading
from influence.text.names import fold
from influence.worldfile import dates
from influence.worldfile.faults import exactly
from influence.worldfile.survey import Entry, filled


def store(job: Job) -> None:
    _dossiers(job)
    _rumours(job)
    _plots(job)


def describe(survey: Survey) -> None:
    world = survey.world
    for reader, known in loading.dossier_entries({row.pk for row in survey.characters}).items():
        for clue, when, source in known:
            if clue.kind == "place" and clue.subject not in world.places:
                lost = f"{survey.name(reader)}'s dossier entry on {clue.name}, a deleted place"
                survey.left_out.append(lost)
            else:
                entry = _clue_entry(survey, clue, when, source)
                survey.entry(reader).setdefault("knows", []).append(entry)

    topics = {organisation_topic(pk): group.name for pk, group in world.organisations.items()}
    heard = defaultdict(set)
    for rumour, reader in RumourHeard.in_force().values_list("rumour_id", "character_id"):
        heard[rumour].add(reader)
    survey.document["rumors"] = [
        filled(
            about=topics.get(row.topic, row.topic),
            text=row.text,
            grade=row.grade > 1 and row.grade,
            false=not row.true,
            heard_by=sorted(map(survey.name, heard[row.pk])),
        )
        for row in Rumour.objects.filter(retired=False).order_by("pk")
    ]
    _describe_plots(survey)


def _describe_plots(survey: Survey) -> None:
    world = survey.world
    groups: dict[str, Mapping[str, Any]] = {
        "place": world.places,
        "organisation": world.organisations,
    }
    projects = {
        f"project:{pk}": f"{survey.name(each.team[0])}/{each.name}"
        for pk, each in world.projects.items()
    }
    survey.document["plots"] = plots = []
    for row in PlotNote.objects.order_by("pk"):
        kind, _, pk = row.topic.partition(":")
        if row.topic in projects:
            plots.append({"about": projects[row.topic], **survey.words(row)})
        elif kind == "character" or pk in groups.get(kind, ()):
            about = survey.name(pk) if kind == "character" else groups[kind][pk].name
            plots.append({"about": about, **survey.words(row)})
        else:
            survey.left_out.append(f"A plot note on {row.label}, which has been deleted")


def _plots(job: Job) -> None:
    topics = {name: f"{kind}:{pk}" for (kind, name), pk in job.ids.items() if kind != "asset"}
    spellings = {fold(name): name for name in topics}
    present = set(PlotNote.objects.values_list("topic", "text"))
    for number, entry in enumerate(job.file.document.plots, 1):
        with job.faults.at(f"plots/{number}"):
            name = exactly(entry.about, spellings, "nothing in this file is called")
            if (topics[name], entry.text) not in present:
                words = {"text": entry.text, "author_name": entry.by, "at": entry.at or job.now}
                PlotNote.objects.create(topic=topics[name], label=name, **words)
                job.changed(name, ["a plot note"])


def _clue_entry(survey: Survey, clue: Clue, when: datetime, source: str) -> Entry:
    owner = clue.owner and survey.name(clue.owner)
    about = clue.name
    if clue.kind != "area":
        about = true_name(Target(clue.kind, clue.subject, clue.name), survey.world)
    entry = filled(
        about=about,
        kind=clue.kind == "area" and clue.kind,
        owner=clue.kind in ("place", "area", "organisation") and owner,
        name=clue.name != about.rpartition("/")[2] and clue.name,
        detail=clue.detail,
        learned=dates.written_start(when, survey.zone),
        source=source,
    )
    return {**entry, "owner_known": False} if clue.kind == "asset" and not owner else entry


def _dossiers(job: Job) -> None:
    """An entry that a character already has stays as they learned it."""
    rows = DossierEntry.in_force().values_list("character_id", "clue")
    known = {(reader, Clue(**content).key) for reader, content in rows}
    new = []
    for each in job.file.learned:
        clue, reader = each.clue, job.person(each.reader)
        owner = clue.owner and job.own("character", clue.owner)
        clue = replace(clue, subject=job.own(clue.kind, clue.subject), owner=owner)
        if (reader, clue.key) not in known:
            dated = {"learned_at": each.when or job.now, "source": each.source}
            new.append(DossierEntry(character_id=reader, clue=asdict(clue), **dated))
            job.changed(each.reader, [f"knows {clue.label}"])
    DossierEntry.objects.bulk_create(new)


def _rumours(job: Job) -> None:
    """A rumour that storytellers have removed since the last import stays removed."""
    world = job.file.world
    topics = {
        organisation_topic(name): organisation_topic(job.own("organisation", name))
        for name in world.organisations
    }
    present = {(row.topic, row.text): row for row in Rumour.objects.order_by("-retired")}
    rows = {}
    for each, entry in zip(world.rumours, job.file.document.rumors, strict=True):
        topic, label = topics.get(each.topic, each.topic), f"Rumor {each.id}"
        values = {"grade": each.grade, "true": not entry.false}
        if row := present.get((topic, each.text)):
            job.update(row, label, values)
        else:
            row = Rumour(topic=topic, text=each.text, **values)
            job.changed(label, ["new"])
        rows[each.id] = row
    Rumour.objects.bulk_create(row for row in rows.values() if row.pk is None)

    heard = set(RumourHeard.in_force().values_list("character_id", "rumour_id"))
    for reader, numbers in world.heard.items():
        for number in (n for n in numbers if (job.person(reader), rows[n].pk) not in heard):
            RumourHeard.objects.create(character_id=job.person(reader), rumour=rows[number])
            job.changed(reader, [f"has heard rumor {number}"])

"""Places and organisations."""

from collections import defaultdict

from influence.characters.models import Character
from influence.rulesets.v20 import typeclasses
from influence.rulesets.v20.importing.work import Job, Survey
from influence.rulesets.v20.models import Membership, Organisation, PlaceDB, Stake
from influence.text.names import fold
from influence.worldfile.job import given
from influence.worldfile.survey import filled


def store(job: Job) -> None:
    sites = {fold(row.db_key): row for row in PlaceDB.objects.all()}
    groups = {fold(row.name): row for row in Organisation.objects.all()}
    _check_names(job, set(sites), set(groups))
    _places(job, sites)
    _stakes(job)
    _organisations(job, groups)


def describe(survey: Survey) -> None:
    pooled: dict[str, dict[str, int]] = defaultdict(dict)
    for stake in Stake.objects.filter(owner=True).order_by("pk"):
        pooled[str(stake.place_id)][survey.name(stake.character_id)] = stake.dots
    survey.document["organisations"] = {
        group.name: filled(members=sorted(map(survey.name, group.members)), secret=group.secret)
        for group in sorted(survey.world.organisations.values(), key=lambda group: int(group.id))
    }
    survey.document["places"] = {
        place.name: filled(
            owners=[survey.name(owner) for owner in place.owners],
            guests=[survey.name(guest) for guest in place.guests],
            size=place.size,
            countermeasures=place.countermeasures,
            vigilance=place.vigilance,
            secret=place.secret,
            dots=pooled[place.id],
        )
        for place in survey.world.places.values()
    }


def _check_names(job: Job, sites: set[str], groups: set[str]) -> None:
    """Characters, places and organisations share one set of names."""
    present = Character.objects.exclude(status=Character.Status.RETIRED)
    people, document = set(present.values_list("key", flat=True)), job.file.document
    npcs = [name for name, entry in document.characters.items() if entry.npc]
    for key, listed, others in (
        ("characters", npcs, sites | groups),
        ("places", document.places, (people | groups) - sites),
        ("organisations", document.organisations, (people | sites) - groups),
    ):
        for name in (name for name in listed if fold(name) in others):
            job.faults.note(
                f"{key}/{name}", ["something else in the game has that name. Rename one."]
            )


def _places(job: Job, present: dict[str, PlaceDB]) -> None:
    new = {}
    for place in job.file.world.places.values():
        columns = {
            "db_size": place.size,
            "db_countermeasures": place.countermeasures,
            "db_vigilance": place.vigilance,
            "db_secret": place.secret,
        }
        if row := present.get(fold(place.name)):
            job.update(row, place.name, columns)
        else:
            path = typeclasses.path_for("domain")
            new[fold(place.name)] = PlaceDB(db_key=place.name, db_typeclass_path=path, **columns)
            job.changed(place.name, ["new"])
    PlaceDB.objects.bulk_create(new.values())
    rows = present | new
    job.ids |= {("place", name): rows[fold(name)].pk for name in job.file.world.places}


def _stakes(job: Job) -> None:
    present = {(row.place_id, row.character_id): row for row in Stake.objects.all()}
    new = []
    for place in job.file.world.places.values():
        for person in dict.fromkeys((*place.owners, *place.guests)):
            site, pk = job.ids["place", place.id], job.person(person)
            owner, dots = person in place.owners, job.file.stakes.get((place.id, person), 0)
            if row := present.get((site, pk)):
                job.update(row, f"{person} at {place.name}", {"owner": owner, "dots": dots})
            else:
                new.append(Stake(place_id=site, character_id=pk, owner=owner, dots=dots))
                job.changed(place.name, [f"{person} is {'an owner' if owner else 'a guest'}"])
    Stake.objects.bulk_create(new)


def _organisations(job: Job, present: dict[str, Organisation]) -> None:
    members = set(Membership.objects.values_list("organisation_id", "character_id"))
    entries = job.file.document.organisations
    for group in job.file.world.organisations.values():
        row = present.get(fold(group.name))
        if row is None:
            row = Organisation.objects.create(name=group.name)
            job.changed(group.name, ["new"])
        job.update(row, group.name, given(secret=entries[group.id].secret))
        job.ids["organisation", group.id] = row.pk
        if new := [name for name in group.members if (row.pk, job.person(name)) not in members]:
            Membership.objects.bulk_create(
                Membership(organisation=row, character_id=job.person(name)) for name in new
            )
            job.changed(group.name, (f"{name} is a member" for name in new))

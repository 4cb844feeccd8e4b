"""Filling an empty game from a world file."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace

from django.db import transaction

from influence import clock
from influence.characters.models import Character
from influence.cycles import models as core
from influence.cycles.services import calendar
from influence.cycles.services import orders as books
from influence.notes import services as notes
from influence.requests import services as requests
from influence.rulesets.v20 import models, typeclasses
from influence.rulesets.v20.rules import assetnotes, checks
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.rumours import organisation_topic
from influence.rulesets.v20.rules.world import Order, Target, World
from influence.rulesets.v20.rules.worldfile import WorldFile
from influence.rulesets.v20.services import assets, loading, plans
from influence.text.names import fold

Ids = dict[tuple[str, str], int]  # (kind, the file's id): our row


@transaction.atomic
def import_world(file: WorldFile, *, seed: str | None = None) -> core.Cycle:
    """Opens the first window, with the file's orders submitted. Characters are matched by name."""
    cycle = calendar.start(1, clock.now(), seed=seed)
    ids = _characters(file.world, cycle)
    ids |= _assets(file, ids, cycle)
    ids |= _places(file, ids)
    ids |= _organisations(file, ids)

    def own(kind: str, file_id: str) -> str:
        return str(ids["character" if kind == "resources" else kind, file_id])

    models.DossierEntry.objects.bulk_create(
        models.DossierEntry(
            character_id=ids["character", reader],
            clue=asdict(
                replace(
                    clue,
                    subject=own(clue.kind, clue.subject),
                    owner=clue.owner and own("character", clue.owner),
                )
            ),
            learned_at=cycle.opens_at,
            source="known before",
        )
        for reader, clues in file.world.dossiers.items()
        for clue in clues
    )
    topics = {
        organisation_topic(name): organisation_topic(own("organisation", name))
        for name in file.world.organisations
    }
    models.Rumour.objects.bulk_create(
        models.Rumour(
            topic=topics.get(each.topic, each.topic),
            text=each.text,
            grade=each.grade,
            true=each.id not in file.false_rumours,
        )
        for each in file.world.rumours
    )
    _orders(file, own, cycle)
    return cycle


def _characters(world: World, cycle: core.Cycle) -> Ids:
    present = Character.objects.exclude(status=Character.Status.RETIRED)
    existing = {row.key: row for row in present}
    rows = {}
    for name, each in world.characters.items():
        row = rows[name] = existing.get(fold(name)) or Character(name=name, key=fold(name))
        row.traits, row.npc = each.stats, each.npc
    Character.objects.bulk_update([row for row in rows.values() if row.pk], ["traits", "npc"], 200)
    Character.objects.bulk_create(row for row in rows.values() if not row.pk)
    models.Profile.objects.bulk_create(
        models.Profile(
            character=rows[name],
            areas=list(each.areas),
            stance=each.stance,
            sees_spirits=each.sees_spirits,
        )
        for name, each in world.characters.items()
    )
    models.Allowance.objects.bulk_create(
        models.Allowance(
            cycle=cycle,
            character=rows[name],
            brokering_tried=True,
            brokered_area=each.brokered_area,
            brokered_dice=each.brokered_dice,
        )
        for name, each in world.characters.items()
        if each.brokered_dice
    )
    return {("character", name): row.pk for name, row in rows.items()}


def _assets(file: WorldFile, ids: Ids, cycle: core.Cycle) -> Ids:
    ours = [replace(a, owner=str(ids["character", a.owner])) for a in file.world.assets.values()]
    noted = [asset for asset in ours if not asset.hired]
    entries = (
        (
            int(a.owner),
            assetnotes.CATEGORIES[a.kind],
            a.name,
            assetnotes.written(a, file.notes[a.id]),
        )
        for a in noted
    )
    written = dict(
        zip((a.id for a in noted), notes.import_approved(entries, cycle.opens_at), strict=True)
    )
    rows = models.AssetDB.objects.bulk_create(
        assets.new_row(asset, cycle=cycle if asset.hired else None, db_note=written.get(asset.id))
        for asset in ours
    )
    return {("asset", asset.id): row.pk for asset, row in zip(ours, rows, strict=True)}


def _places(file: WorldFile, ids: Ids) -> Ids:
    places = list(file.world.places.values())
    rows = models.PlaceDB.objects.bulk_create(
        models.PlaceDB(
            db_key=place.name,
            db_typeclass_path=typeclasses.path_for("domain"),
            db_size=place.size,
            db_countermeasures=place.countermeasures,
            db_vigilance=place.vigilance,
            db_secret=place.secret,
        )
        for place in places
    )
    models.Stake.objects.bulk_create(
        models.Stake(
            place_id=row.pk,
            character_id=ids["character", person],
            owner=person in place.owners,
            dots=file.stakes.get((place.id, person), 0),
        )
        for place, row in zip(places, rows, strict=True)
        for person in dict.fromkeys((*place.owners, *place.guests))
    )
    return {("place", place.id): row.pk for place, row in zip(places, rows, strict=True)}


def _organisations(file: WorldFile, ids: Ids) -> Ids:
    groups = list(file.world.organisations.values())
    rows = models.Organisation.objects.bulk_create(models.Organisation(name=g.name) for g in groups)
    models.Membership.objects.bulk_create(
        models.Membership(organisation=row, character_id=ids["character", member])
        for group, row in zip(groups, rows, strict=True)
        for member in group.members
    )
    return {("organisation", group.id): row.pk for group, row in zip(groups, rows, strict=True)}


def _orders(file: WorldFile, own: Callable[[str, str], str], cycle: core.Cycle) -> None:
    def aim(target: Target | None) -> Target | None:
        return target and replace(target, id=own(target.kind, target.id))

    owners: Mapping[int, str] = {int(own("character", o.owner)): o.owner for o in file.orders}
    world = loading.city(cycle.deadline, cycle, readers=owners)
    everything = Directory.of_everything(world)
    planned = []
    for theirs in file.orders:
        order: Order = replace(
            theirs,
            owner=own("character", theirs.owner),
            asset=own("asset", theirs.asset),
            target=aim(theirs.target),
            at=aim(theirs.at),
        )
        given = plans.without_rulings(order)
        plan = plans.plan(world, everything, given)
        row = books.new_order(cycle, int(order.owner), theirs.owner, order.number, plan)
        # The file's author is a storyteller, whose say some orders need.
        if given != order or any(checks.order_faults(world, given, ())):
            plan = plans.plan(world, everything, order, before=given)
            row.ruled = plan.content
            books.follow(row, plan)
        if answer := file.answers[theirs.id]:
            row.answer, row.answered_by, row.answer_basis = answer, "Storyteller", row.basis
        planned.append((row, plan))
    core.Order.objects.bulk_create(row for row, _ in planned)
    books.file_topics(planned)

    entries = [
        (pk, name, books.request_title(name), books.request_text(cycle))
        for pk, name in owners.items()
    ]
    filed = requests.file_many(books.REQUEST_KIND, entries, books.BUCKET, cycle.opens_at)
    core.Submission.objects.bulk_create(
        core.Submission(cycle=cycle, character_id=request.owner_id, request=request)
        for request in filed
    )

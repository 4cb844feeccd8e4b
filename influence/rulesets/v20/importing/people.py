"""Sheets, the window's Influence, and lost Resources."""

from collections.abc import Mapping, Sequence

from influence.rulesets.v20.importing.work import Job, Survey
from influence.rulesets.v20.models import Allowance, Profile, ResourceHit, Stake
from influence.rulesets.v20.rules import lasting, places
from influence.rulesets.v20.rules.world import Character
from influence.rulesets.v20.rules.worldfile import entries, sheets
from influence.rulesets.v20.rules.worldschema import ResourcesLost
from influence.rulesets.v20.services import loading
from influence.text.words import listed
from influence.worldfile import dates
from influence.worldfile.job import given
from influence.worldfile.survey import Entry, filled

_MOST_NAMED = 8


def store(job: Job) -> None:
    people = job.file.document.characters
    job.ids |= {("character", name): row.pk for name, row in job.people.items()}

    in_game = loading.city(job.now, job.cycle).characters
    for name, entry in people.items():
        row = job.people[name]
        traits = _traits(job, name, row.traits, in_game[str(row.pk)].stats)
        job.update(row, name, {"traits": traits})
        if entry.resources_lost:
            _lose_resources(job, name, entry.resources_lost)
    _profiles(job)
    _allowances(job)
    _remark_on_missing_attributes(job, in_game)


def describe(survey: Survey) -> None:
    world = survey.world
    specialties = dict(Profile.objects.values_list("character_id", "specialties"))
    used = {row.character_id: row for row in Allowance.objects.filter(cycle=survey.cycle or 0)}
    landed = set(Stake.objects.filter(dots__gt=0).values_list("character_id", flat=True))
    for row in survey.characters:
        each = world.characters[str(row.pk)]
        # A rating that the file left out would be taken as enough.
        needed = list(sheets.needs(world, each))
        if row.pk in landed and not places.rating(each):
            needed.append("Domain")
        rated = {name: dots for name, dots in each.stats.items() if dots}
        survey.entry(row.pk).update(
            filled(
                stats=dict(sorted((dict.fromkeys(needed, 0) | rated).items())),
                specialties=specialties.get(row.pk),
                areas=each.areas,
                stance=each.stance != "evade" and each.stance,
                sees_spirits=each.sees_spirits,
                resources_lost=each.resources_lost and _lost(survey, row.pk),
                brokered=row.pk in used and _brokered(used[row.pk]),
                spent_in_scenes=each.spent_in_scenes,
            )
        )


def _traits(
    job: Job, name: str, ours: Mapping[str, int], in_force: Mapping[str, int]
) -> dict[str, int]:
    """Ratings that the file only implies go to a blank sheet, and never raise a real one."""
    world, entry = job.file.world, job.file.document.characters[name]
    blank = not any(in_force.values())
    wanted = (
        world.characters[name].stats
        if blank
        else entries.stats(entry.stats, world.rules, job.file.other_traits)
    )
    changed = {trait: dots for trait, dots in wanted.items() if in_force.get(trait, 0) != dots}
    return {trait: dots for trait, dots in {**ours, **changed}.items() if dots}


def _remark_on_missing_attributes(job: Job, in_game: Mapping[str, Character]) -> None:
    world = job.file.world
    attributes = world.rules.tables.traits.attribute_names
    players = [
        name
        for name, row in job.people.items()
        if not row.npc and {*row.traits, *in_game[str(row.pk)].stats}.isdisjoint(attributes)
    ]
    retainers = [a.id for a in world.assets.values() if a.kind == "retainer" and not a.stats]
    if players:
        job.remarks.append(
            f"These sheets have no attributes, so they roll one die to notice a spy or to fight: "
            f"{_some(players)}. Give them traits such as Perception, Alertness and Wits."
        )
    if retainers:
        job.remarks.append(
            f"These retainers have no stats, so they roll one die: {_some(retainers)}. Give each "
            'its Stats, as in "Wits 3; Stealth 2".'
        )


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more:,} more"] if more > 0 else names)


def _profiles(job: Job) -> None:
    present, new = Profile.objects.in_bulk(), []
    for name, entry in job.file.document.characters.items():
        pk, world = job.person(name), job.file.world
        row = present.get(pk) or Profile(character_id=pk)
        values = given(
            areas=None if entry.areas is None else list(world.characters[name].areas),
            stance=entry.stance,
            sees_spirits=entry.sees_spirits,
            specialties=row.specialties | entries.specialties(entry.specialties, world.rules),
        )
        if job.update(row, name, values) and pk not in present:
            new.append(row)
    Profile.objects.bulk_create(new)


def _allowances(job: Job) -> None:
    for name, entry in job.file.document.characters.items():
        each = job.file.world.characters[name]
        values = given(spent_in_scenes=entry.spent_in_scenes)
        if entry.brokered:
            values |= {
                "brokering_tried": True,
                "brokered_area": each.brokered_area,
                "brokered_dice": each.brokered_dice,
                "brokered_spent_in_scenes": each.brokered_spent_in_scenes,
            }
        if values and job.cycle:
            row, _ = Allowance.objects.get_or_create(cycle=job.cycle, character_id=job.person(name))
            job.update(row, name, values)


def _lose_resources(job: Job, name: str, lost: ResourcesLost) -> None:
    pk, rules = job.person(name), job.file.world.rules
    back = dates.read_end(lost.next_back, rules.zone)
    hit_at = lasting.months_later(back, -1, rules) if back else job.now
    if hit_at > job.now:
        fault = f"a dot returns within {rules.month_days} days. Give an earlier next_back."
        job.faults.note(f"characters/{name}/resources_lost", [fault])
    wanted = lasting.resources_down(
        [lasting.Hit(hit_at, lost.dots, rules.month_days)], job.now, rules
    )
    present = loading.resources_down(pk, job.now)
    if present != wanted and (back or present[0] != wanted[0]):
        hits = ResourceHit.in_force().filter(character_id=pk)
        ResourceHit.objects.filter(pk__in=hits.values("pk")).update(reversed=True)
        if lost.dots:
            ResourceHit.objects.create(
                character_id=pk, at=hit_at, dots=lost.dots, month_days=rules.month_days
            )
        job.changed(name, ["lost Resources"])


def _lost(survey: Survey, character: int) -> Entry:
    dots, back = loading.resources_down(character, survey.now)
    return filled(dots=dots, next_back=back and dates.written_end(back, survey.zone))


def _brokered(row: Allowance) -> Entry:
    details = filled(area=row.brokered_area, spent=row.brokered_spent_in_scenes)
    return {"dice": row.brokered_dice, **details} if row.brokering_tried else {}

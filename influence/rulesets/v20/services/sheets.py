"""A character's ratings, areas, stance and standing in the game."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db import transaction

from influence import limits
from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.characters import notices
from influence.characters import services as characters
from influence.characters.models import Character
from influence.cycles.services import swaying
from influence.errors import Refusal
from influence.rulesets.v20.models import Profile, Stake
from influence.rulesets.v20.rules import assetnotes, holdings, places, spelling
from influence.rulesets.v20.rules import world as pure
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import World
from influence.rulesets.v20.services import loading, orders, ratings
from influence.rulesets.v20.services.places import unused_name
from influence.text import arguments, names
from influence.text.words import counted, listed

_RATING = re.compile(r"(\S*?)\s*(?:\((.{1,60})\))?")


@dataclass(frozen=True)
class Sheet:
    world: World
    character: pure.Character
    specialties: Mapping[str, str]
    resources_return: datetime | None


def sheet(actor: Actor, name: str) -> Sheet:
    who = characters.subject(actor, name)
    audit.record_read(actor, who.pk, f"{who.name}'s sheet")
    if who.pk != actor.id:
        swaying.note_peek(actor)
    world = loading.holdings(who.pk, actor.now)
    character = world.characters[str(who.pk)]
    returns = loading.resources_down(who.pk, actor.now)[1] if character.resources_lost else None
    return Sheet(world, character, _profile(who.pk).specialties, returns)


@transaction.atomic
def set_traits(
    actor: Actor, name: str, typed: Sequence[tuple[str, str]]
) -> tuple[Character, list[str], list[str]]:
    """All or none. Returns the character, each change, and what no longer fits the sheet."""
    who = swaying.judged(actor, name, "change their sheet")
    rules, profile = loading.rules(), _profile(who.pk)
    also = [*who.traits, *rules.other_rulesets_traits]
    changes = []
    for trait, value in typed:
        if names.fold(trait) in ("sees spirits", "spirits"):
            profile.sees_spirits = arguments.yes_or_no(value, "whether they see spirits")
            changes.append(f"sees spirits: {'yes' if profile.sees_spirits else 'no'}")
        elif names.fold(trait) in ("area", "areas"):
            raise Refusal(f"Set those with +influence/areas {who.name}=<area>, <area>.")
        else:
            changes.append(_rate(who, profile, spelling.trait(trait, rules, also), value))
    before = loading.holdings(who.pk, actor.now)
    character = replace(before.characters[str(who.pk)], stats=ratings.of(who))
    if faults := list(holdings.sheet_faults(character, rules)):
        raise Refusal(faults[0])
    who.save(update_fields=["traits"])
    profile.save()
    audit.record(actor, "change", f"set {who.name}'s {listed(changes)}", subject=who.pk)
    notices.tell(who.pk, f"{actor.name} changed your sheet: {listed(changes)}.", actor.now)
    return who, changes, _misfits(replace(before, characters={character.id: character}), character)


@transaction.atomic
def choose_areas(actor: Actor, name: str, typed: str) -> tuple[Character, list[str]]:
    """A player fills their empty picks. A storyteller, naming someone, sets the whole list."""
    who = swaying.judged(actor, name, "change their areas") if name else characters.own(actor)
    rules, profile = loading.rules(), _profile(who.pk)
    areas = list(dict.fromkeys([*([] if name else profile.areas), *_areas_named(typed, rules)]))
    influence = ratings.of(who).get("Influence", 0)
    if not name and names.fold(typed) == "none":
        raise Refusal("Only a storyteller can take an area away. Ask with +request.")
    if len(areas) > influence:
        have = f" You have {listed(profile.areas)}; a storyteller can change those."
        have = have if profile.areas else " A storyteller sets ratings: ask with +request."
        raise Refusal(
            f"Influence {influence} allows {counted(influence, 'area')}, not {len(areas)}."
            + ("" if name else have)
        )
    profile.areas = areas
    profile.save()
    audit.record(
        actor, "change", f"set {who.name}'s areas to {listed(areas) or 'none'}", subject=who.pk
    )
    return who, areas


@transaction.atomic
def stance(actor: Actor, typed: str) -> str:
    profile = _profile(actor.id)
    if typed:
        profile.stance = names.pick_name(typed, ("evade", "fight"), "There is no stance")
        orders.require_rolled(actor, "your stance")
        profile.save()
    return profile.stance


@transaction.atomic
def set_status(actor: Actor, name: str, status: Character.Status) -> Character:
    actor.require(Role.STAFF)
    who = swaying.judged(actor, name, "do that")
    if who.object_id is None and not who.npc:
        raise Refusal(f"{who.name} was deleted from the game, and cannot come back.")
    who.status = status
    who.save(update_fields=["status"])
    audit.record(actor, "change", f"marked {who.name} as {status}", subject=who.pk)
    notices.tell(who.pk, f"Staff have marked you as {status} for influence.", actor.now)
    return who


@transaction.atomic
def create_npc(actor: Actor, typed: str) -> Character:
    actor.require(Role.STORYTELLER)
    name = unused_name(typed)
    npc = Character.objects.create(name=name, key=names.fold(name), npc=True)
    audit.record(actor, "change", f"made the NPC {name}", subject=npc.pk)
    return npc


def _areas_named(typed: str, rules: Rules) -> list[str]:
    if names.fold(typed) == "none":
        return []
    areas = list(assetnotes.each_named(typed, lambda each: spelling.area(each, rules)))
    if not areas:
        raise arguments.UsageError("Name the areas.")
    return areas


def _profile(character_id: int) -> Profile:
    return Profile.objects.filter(character_id=character_id).first() or Profile(
        character_id=character_id
    )


def _rate(who: Character, profile: Profile, trait: str, value: str) -> str:
    parts = _RATING.fullmatch(limits.within(value, limits.NAME_LENGTH, "The rating"))
    number = arguments.number(parts[1] if parts else value, trait)
    ratings.require_ours_to_set(who, trait, number)
    was = ratings.of(who).get(trait, 0)
    who.traits.pop(trait, None)
    if holdings.checked_rating(trait, number, loading.rules()):
        who.traits[trait] = number
    if parts and parts[2]:
        profile.specialties[trait] = "" if names.fold(parts[2]) == "none" else parts[2]
    # Raising a trait keeps its specialty.
    specialty = profile.specialties.pop(trait, "")
    if specialty and number:
        profile.specialties[trait] = specialty
        return f"{trait} {number} ({specialty}; was {was})"
    return f"{trait} {number} (was {was})"


def _misfits(world: World, character: pure.Character) -> list[str]:
    held = (asset for asset in world.assets_of(character.id) if asset.exists and not asset.hired)
    found = [
        f"{asset.name} no longer fits this sheet, and can take no orders."
        for asset in held
        if any(holdings.slot_faults(world, asset))
    ]
    found += [
        f"Their assets hold {counted(-spare, 'point')} more of {merit} than the sheet has."
        for merit, spare in holdings.spare_merits(world, character).items()
        if spare < 0
    ]
    if lost := character.areas[len(character.areas_in_force) :]:
        found.append(f"Influence no longer reaches to {listed(lost)}.")
    pooled = sum(
        Stake.objects.filter(character_id=int(character.id)).values_list("dots", flat=True)
    )
    if pooled > places.rating(character):
        found.append(f"{counted(pooled, 'dot')} of Domain are pooled in places. See +domain/owner.")
    return found

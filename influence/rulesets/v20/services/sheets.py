"""A character's ratings, areas, stance and standing in the game."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db import transaction

from influence.audit import services as audit
from influence.characters import services as characters
from influence.characters.models import Character
from influence.core import config, limits
from influence.core.actor import Actor, Role
from influence.cycles import engines
from influence.cycles.windows.engine import Windows
from influence.cycles.windows.recusal import conflicts
from influence.errors import Refusal, read_each
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20.models import Profile, Stake
from influence.rulesets.v20.reading import assetnotes
from influence.rulesets.v20.rules import holdings, places, spelling
from influence.rulesets.v20.rules import world as pure
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import World
from influence.rulesets.v20.services import loading, orders, ratings
from influence.rulesets.v20.services.places import unused_name
from influence.text import arguments, names
from influence.text.marks import advice, mention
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
        conflicts.note_peek(actor)
    world = loading.holdings(who.pk, actor.now)
    character = world.characters[str(who.pk)]
    returns = loading.resources_down(who.pk, actor.now)[1] if character.resources_lost else None
    return Sheet(world, character, _profile(who.pk).specialties, returns)


@transaction.atomic
def set_traits(
    actor: Actor, name: str, typed: Sequence[tuple[str, str]]
) -> tuple[Character, list[str], list[str]]:
    """All or none. Returns the character, each change, and what no longer fits the sheet."""
    who = conflicts.judged(actor, name, "change their sheet")
    rules, profile = loading.rules(), _profile(who.pk)
    had = set(who.traits)
    also = [*who.traits, *engines.traits()]

    def change(pair: tuple[str, str]) -> str:
        trait, value = pair
        if names.fold(trait) in ("sees spirits", "spirits"):
            profile.sees_spirits = arguments.yes_or_no(value, "whether they see spirits")
            return f"sees spirits: {'yes' if profile.sees_spirits else 'no'}"
        if names.fold(trait) in ("area", "areas"):
            areas = mention(f"+influence/areas {who.name}=<area>, <area>")
            raise Refusal(f"Set those with {areas}.")
        return _rate(who, profile, spelling.trait(trait, rules, also), value)

    changes = read_each(change, typed)
    before = loading.holdings(who.pk, actor.now)
    character = replace(before.characters[str(who.pk)], stats=ratings.of(who))
    if faults := list(holdings.sheet_faults(character, rules)):
        raise Refusal(faults[0])
    who.save(update_fields=["traits"])
    profile.save()
    audit.record(actor, "change", f"set {who.name}'s {listed(changes)}", subject=who.pk)
    after = replace(before, characters={character.id: character})
    news = [f"{actor.name} changed your sheet: {listed(changes)}."]
    if config.parts(Windows):
        news += _openings(before, after, who)
        misfits = _misfits(after, character)
    else:
        misfits = _unread(who.traits.keys() - had)
    notices.tell(NoticeKind.AFFAIRS, who.pk, " ".join(news), actor.now)
    return who, changes, misfits


@transaction.atomic
def choose_areas(actor: Actor, name: str, typed: str) -> tuple[Character, list[str]]:
    """A player fills their empty picks. A storyteller, naming someone, sets the whole list."""
    who = conflicts.judged(actor, name, "change their areas") if name else characters.own(actor)
    rules, profile = loading.rules(), _profile(who.pk)
    areas = list(dict.fromkeys([*([] if name else profile.areas), *_areas_named(typed, rules)]))
    influence = ratings.of(who).get("Influence", 0)
    if not name and names.fold(typed) == "none":
        raise Refusal(
            "Only a storyteller can take an area away.", hint=f"Ask with {mention('+request')}."
        )
    if len(areas) > influence:
        have = f" You have {listed(profile.areas)}; a storyteller can change those."
        have = (
            have
            if profile.areas
            else advice(f" A storyteller sets ratings: ask with {mention('+request')}.")
        )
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
def create_npc(actor: Actor, typed: str, *, secret: bool = False) -> Character:
    actor.require(Role.STORYTELLER)
    name = unused_name(typed)
    npc = Character.objects.create(name=name, key=names.fold(name), npc=True, secret=secret)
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


def _openings(before: World, after: World, who: Character) -> Iterator[str]:
    """What the owner can do with each rating that was raised."""
    was, now, rules = before.characters[str(who.pk)], after.characters[str(who.pk)], after.rules
    for kind, category in assetnotes.CATEGORIES.items():
        if holdings.rating(now, kind, rules) <= holdings.rating(was, kind, rules):
            continue
        for asset, level in holdings.room_to_grow(after, now, kind):
            edit = mention(f"+note/decompile {asset.name}")
            yield f"{asset.name} can now be level {level}: change the level in its note ({edit})."
        if levels := holdings.open_levels(after, now, kind):
            add = mention(f"+note/add {category}/<name>=Level: {levels[-1]}%r...")
            yield f"You have room for a new {kind}: {add}"
    if now.trait("Influence") > max(was.trait("Influence"), len(now.areas)):
        yield f"You can choose another area with {mention('+influence/areas <area>')}."


def _unread(traits: set[str]) -> list[str]:
    """Warns of traits that V20's sheet takes, in a game whose rules have no use for them."""
    read = engines.traits()
    if read and (idle := sorted(traits.difference(read))):
        return [f"These rules do not read {listed(idle, 'or')}. They read {listed(read)}."]
    return []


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
        found.append(
            f"{counted(pooled, 'dot')} of Domain are pooled in places."
            + advice(f" See {mention('+domain/owner')}.")
        )
    return found

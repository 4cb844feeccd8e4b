"""Which assets a character may have: slots, areas, expertise, merits and hires."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.rules import pools
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import TOP_LEVEL, Kind
from influence.rulesets.v20.rules.world import Asset, Character, World
from influence.text import times
from influence.text.marks import mention
from influence.text.names import fold
from influence.text.words import article, counted, listed, sentence

IN_AN_AREA = ("contact", "ally")
_MOST = {"Age": 20_000, "Domain": 1000, "Territory": 1000, "Retainers": 100}
HIRED_KINDS: tuple[Kind, ...] = ("contact", "ally", "spy", "backup")


def rating(owner: Character, kind: Kind, rules: Rules) -> int:
    return max(owner.trait(name) for name in rules.tables.kinds[kind].backgrounds)


def background(owner: Character, kind: Kind, rules: Rules) -> str:
    """The name that this sheet uses, as between Contacts and Go-En."""
    return max(rules.tables.kinds[kind].backgrounds, key=owner.trait)


def checked_rating(trait: str, value: int, rules: Rules) -> int:
    of_slots = [k.backgrounds for name, k in rules.tables.kinds.items() if name != "retainer"]
    if trait == "Influence" or any(trait in backgrounds for backgrounds in of_slots):
        most = TOP_LEVEL
    else:
        most = _MOST.get(trait, 100 if trait in rules.tables.merits else 20)
    if not 0 <= value <= most:
        raise Refusal(f"{trait} goes from 0 to {most}, not {value}.")
    return value


def sheet_faults(owner: Character, rules: Rules) -> Iterator[str]:
    for kind in rules.tables.kinds.values():
        held = [name for name in kind.backgrounds if owner.trait(name)]
        if len(held) > 1:
            yield f"A sheet cannot hold both {listed(held)}. Set one of them to 0."


def open_levels(world: World, owner: Character, kind: Kind, but: str = "") -> list[int]:
    """The levels at which a new asset of this kind would fit."""
    dots = rating(owner, kind, world.rules)
    held = [a for a in world.assets_of(owner.id) if a.kind == kind and a.holds_slot and a.id != but]
    if kind == "retainer":
        spare = dots - sum(asset.level for asset in held)
        return list(range(1, min(spare, world.rules.tables.top_level(kind)) + 1))
    if kind == "backup":
        return [] if held or not dots else [min(dots, TOP_LEVEL)]
    taken = {asset.level for asset in held}
    return [level for level in range(1, min(dots, TOP_LEVEL) + 1) if level not in taken]


def room_to_grow(world: World, owner: Character, kind: Kind) -> list[tuple[Asset, int]]:
    """Each squad or retainer that the sheet would allow at a higher level, and that level."""
    held = [a for a in world.assets_of(owner.id) if a.kind == kind and a.exists and not a.hired]
    tops = [(a, max(open_levels(world, owner, kind, but=a.id), default=0)) for a in held]
    return [(a, top) for a, top in tops if top > a.level and kind in ("backup", "retainer")]


def spare_merits(world: World, owner: Character) -> dict[str, int]:
    """Points on the sheet that no asset holds. A destroyed one lets go when its slot reopens."""
    holders = [asset for asset in world.assets_of(owner.id) if asset.holds_slot]
    return {
        name: owner.trait(name) - sum(holder.merits.get(name, 0) for holder in holders)
        for name in world.rules.tables.merits
    }


def expertise_allowed(asset: Asset, rules: Rules) -> int:
    if asset.kind not in IN_AN_AREA:
        return 0
    merits = sum(benefit.expertise for benefit in pools.benefits(asset, rules).values())
    return rules.tables.kinds[asset.kind].expertise[asset.level - 1] + merits


def asset_faults(world: World, asset: Asset) -> Iterator[str]:
    """Everything but a retainer's build. `asset` may be new, or replace the one with its id."""
    yield from record_faults(world, asset)
    if 1 <= asset.level <= world.rules.tables.top_level(asset.kind):
        yield from hire_faults(world, asset) if asset.hired else slot_faults(world, asset)


def record_faults(world: World, asset: Asset) -> Iterator[str]:
    """What is wrong with the asset itself, whether or not there is room for it."""
    rules = world.rules
    top = rules.tables.top_level(asset.kind)
    if not 1 <= asset.level <= top:
        yield f"{sentence(article(asset.kind))} has a level from 1 to {top}, not {asset.level}."
        return
    yield from name_faults(world, asset)
    yield from _area_faults(asset, rules)
    yield from _merit_faults(world, asset)
    if asset.kind != "retainer" and (asset.stats or asset.specialties):
        yield "Only a retainer has stats of its own. Remove them."
    if asset.animal:
        yield from _animal_faults(asset, world.characters[asset.owner], rules)


def name_faults(world: World, asset: Asset) -> Iterator[str]:
    if fold(asset.name) == "resources" or set(asset.name) & set("/=:"):
        yield 'An asset\'s name cannot be "Resources" or hold any of / = : . Rename it.'
    for other in world.assets_of(asset.owner):
        living = other.exists or other.state == "pending"
        if living and other.id != asset.id and fold(other.name) == fold(asset.name):
            yield f"There is already {article(other.kind)} called {other.name}. Use another name."


def slot_faults(world: World, asset: Asset) -> Iterator[str]:
    owner, rules = world.characters[asset.owner], world.rules
    name, dots = background(owner, asset.kind, rules), rating(owner, asset.kind, rules)
    others = [
        other
        for other in world.assets_of(owner.id)
        if other.kind == asset.kind and other.holds_slot and other.id != asset.id
    ]
    needed = asset.level + sum(other.level for other in others if asset.kind == "retainer")
    if needed > dots:
        yield (
            f"{asset.name} needs {name} {needed}, and {owner.name}'s sheet has {dots}. A "
            "storyteller can change that with "
            f"{mention(f'+influence/set {owner.name}/{name}={needed}')}."
        )
        return
    rivals = [other for other in others if asset.kind == "backup" or other.level == asset.level]
    if rivals and asset.kind != "retainer":
        rival = rivals[0]
        slot = name if asset.kind == "backup" else f"level {asset.level} {name}"
        free = open_levels(world, owner, asset.kind, asset.id)
        fix = f"Use level {listed(map(str, free), 'or')}." if free else "No other slot is free."
        if rival.state == "destroyed" and rival.until:
            reopens = times.final_day(rival.until, rules.zone)
            yield f"The {slot} slot that {rival.name} held reopens after {reopens}. {fix}"
        else:
            yield f"{rival.name} holds the one {slot} slot. {fix}"


def hire_options(owner: Character, rules: Rules) -> Sequence[Sequence[int]]:
    affordable = [dots for dots in rules.tables.hires if dots <= owner.resources]
    return rules.tables.hires[max(affordable)] if affordable else ()


def hire_options_told(owner: Character, rules: Rules) -> str:
    ways = (
        f"{counted(len(levels), 'asset')} of level {listed(map(str, dict.fromkeys(levels)))}"
        + " or lower" * (max(levels) > 1)
        for levels in hire_options(owner, rules)
        if levels
    )
    return f"Resources {owner.resources} hires {', or '.join(ways) or 'no one'}."


def hire_faults(world: World, hire: Asset) -> Iterator[str]:
    """Earlier hires have first call on the money, so a fall in Resources drops the latest."""
    owner, rules = world.characters[hire.owner], world.rules
    if hire.kind not in HIRED_KINDS:
        yield f"Money does not buy {article(hire.kind)}. Hire a {listed(HIRED_KINDS, 'or')}."
    earlier: list[Asset] = []
    for other in world.assets_of(owner.id):
        if other.id == hire.id:
            break
        if other.hired and other.exists and _affords(owner, rules, [*earlier, other]):
            earlier.append(other)
    if not _affords(owner, rules, [*earlier, hire]):
        taken = f" Already hired: {listed(other.name for other in earlier)}." if earlier else ""
        yield f"{hire.name} costs too much. {hire_options_told(owner, rules)}{taken}"
    if hire.areas and hire.areas[0] not in owner.areas_in_force:
        own = listed(owner.areas_in_force, "or") or "there are none yet"
        yield f"A hired {hire.kind} must work in one of {owner.name}'s own areas: {own}."


def _affords(owner: Character, rules: Rules, hires: Sequence[Asset]) -> bool:
    wanted = sorted((hire.level for hire in hires), reverse=True)
    return any(
        len(wanted) <= len(levels)
        and all(want <= most for want, most in zip(wanted, sorted(levels)[::-1], strict=False))
        for levels in hire_options(owner, rules)
    )


def _area_faults(asset: Asset, rules: Rules) -> Iterator[str]:
    this = f"A level {asset.level} {asset.kind}"
    if asset.kind not in IN_AN_AREA:
        if asset.areas or asset.expertise:
            yield f"{sentence(article(asset.kind))} has no area or expertise. Remove them."
        return
    most = 1 + sum(benefit.areas for benefit in pools.benefits(asset, rules).values())
    if not asset.areas:
        yield (
            f"{this} needs an Area of Influence: {listed(rules.areas, 'or')}. Give it on a line "
            "of its own, after that label."
        )
    elif len(asset.areas) > most:
        yield f"{this} works in {counted(most, 'area')}, not {len(asset.areas)}. Remove some."
    allowed = expertise_allowed(asset, rules)
    if len(asset.expertise) > allowed:
        yield (
            f"{this} has {counted(allowed, 'area')} of expertise, not {len(asset.expertise)} "
            f"({listed(asset.expertise)}). Remove {'some' if allowed else 'it'} or raise the level."
        )


def _merit_faults(world: World, asset: Asset) -> Iterator[str]:
    owner = world.characters[asset.owner]
    if asset.hired and asset.merits:
        yield "A hire has no merits. Remove them."
        return
    for name, points in asset.merits.items():
        merit = world.rules.tables.merits[name]
        holders = [a for a in world.assets_of(owner.id) if a.holds_slot and a.id != asset.id]
        needed = points + sum(holder.merits.get(name, 0) for holder in holders)
        if asset.kind not in merit.kinds:
            yield f"{name} is not for {article(asset.kind)}. Remove it."
        elif asset.level < merit.from_level:
            yield f"{name} needs an asset of level {merit.from_level} or more. Remove it."
        elif points not in merit.points:
            yield f"{name} costs {listed(map(str, merit.points), 'or')} points. Give one of those."
        elif needed > owner.trait(name):
            yield (
                f"{owner.name}'s assets would use {needed} points of {name}, and the sheet has "
                f"{owner.trait(name)}. A storyteller can change that with "
                f"{mention(f'+influence/set {owner.name}/{name}={needed}')}."
            )


def _animal_faults(asset: Asset, owner: Character, rules: Rules) -> Iterator[str]:
    ways = rules.tables.animal_spies
    if asset.kind != "spy":
        yield "Only a spy can be an animal. Remove that line."
    elif not any(all(owner.trait(name) >= dots for name, dots in way.items()) for way in ways):
        needs = ", or ".join(listed(f"{name} {dots}" for name, dots in w.items()) for w in ways)
        yield f"An animal spy's owner needs {needs} on their sheet. Ask a storyteller."


def with_asset(world: World, asset: Asset) -> World:
    return replace(world, assets={**world.assets, asset.id: asset})

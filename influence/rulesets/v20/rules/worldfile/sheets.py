"""How sheets and what they pay for fit together."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from influence.rulesets.v20.rules import holdings, places
from influence.rulesets.v20.rules.world import Character, World
from influence.rulesets.v20.rules.worldfile.contents import Stakes
from influence.text.words import counted

_AMPLE = 1_000


def needs(world: World, owner: Character) -> dict[str, int]:
    """The least rating of each background and merit that pays for the owner's assets."""
    held = [a for a in world.assets_of(owner.id) if not a.hired and a.state != "gone"]
    needed: Counter[str] = Counter()
    for asset in held:
        name = holdings.background(owner, asset.kind, world.rules)
        adds_up = asset.kind == "retainer"
        needed[name] = needed[name] + asset.level if adds_up else max(needed[name], asset.level)
        needed.update(asset.merits)
    return dict(needed)


def paid_for(world: World, given: Mapping[str, Mapping[str, int]]) -> tuple[World, Stakes]:
    """Gives each sheet enough of what it leaves out. `given` has some places' dots, by owner."""
    stakes = _stakes(world, given)
    pooled = _pooled(stakes)
    alike = {
        name: k.backgrounds for k in world.rules.tables.kinds.values() for name in k.backgrounds
    }
    alike |= dict.fromkeys(places.BACKGROUNDS, places.BACKGROUNDS)
    characters = {}
    for owner in world.characters.values():
        needed = {**needs(world, owner), "Domain": pooled[owner.id]}
        implied = {
            name: dots
            for name, dots in needed.items()
            if dots and owner.stats.keys().isdisjoint(alike.get(name, [name]))
        }
        characters[owner.id] = replace(owner, stats=owner.stats | implied)
    return replace(world, characters=characters), stakes


def with_ample_sheets(world: World) -> World:
    """Gives every sheet huge ratings, so that only an asset's own faults remain."""
    tables = world.rules.tables
    ample = dict.fromkeys(
        [*tables.merits, *(n for way in tables.animal_spies for n in way)], _AMPLE
    )
    return replace(
        world, characters={pk: replace(each, stats=ample) for pk, each in world.characters.items()}
    )


def disagreements(world: World, stakes: Stakes) -> Iterator[tuple[Character, str, str]]:
    """Yields a character, an asset's name or none, and what their sheet does not pay for."""
    pooled = _pooled(stakes)
    for owner in world.characters.values():
        found = list(holdings.sheet_faults(owner, world.rules))
        if len(owner.areas) > owner.trait("Influence"):
            found.append(
                f"Each area needs a dot of Influence. Give Influence {len(owner.areas)}, not "
                f"{owner.trait('Influence')}, or remove an area."
            )
        if pooled[owner.id] > places.rating(owner):
            found.append(
                f"Places hold {counted(pooled[owner.id], 'dot')} of Domain, and the sheet has "
                f"{places.rating(owner)}. Raise it, or pool fewer."
            )
        yield from ((owner, "", fault) for fault in found)
        for asset in world.assets_of(owner.id):
            if asset.exists:
                yield from ((owner, asset.name, f) for f in holdings.asset_faults(world, asset))


def _pooled(stakes: Stakes) -> Counter[str]:
    pooled: Counter[str] = Counter()
    for (_, owner), dots in stakes.items():
        pooled[owner] += dots
    return pooled


def _stakes(world: World, given: Mapping[str, Mapping[str, int]]) -> Stakes:
    """Owners with a rating pay first, as far as it goes; one without pays the rest."""
    stakes = {(place, owner): n for place, dots in given.items() for owner, n in dots.items()}
    pooled = _pooled(stakes)
    spare = {
        owner: max(0, places.rating(each) - pooled[owner])
        for owner, each in world.characters.items()
        if each.stats.keys() & set(places.BACKGROUNDS)
    }
    unpaid = (place for place in world.places.values() if place.id not in given)
    for place in sorted(unpaid, key=lambda place: len(place.owners)):
        due = place.dots
        for owner in sorted(place.owners, key=lambda owner: owner not in spare):
            stakes[place.id, owner] = share = min(due, spare.get(owner, due))
            due -= share
            if owner in spare:
                spare[owner] -= share
        if due and place.owners:
            # No one can afford it, which then shows as a sheet that disagrees.
            stakes[place.id, place.owners[0]] += due
    return stakes

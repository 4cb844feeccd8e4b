"""What can be learned about a character, in the order in which it comes to light."""

from collections.abc import Container, Sequence

from influence.errors import Refusal
from influence.rulesets.v20.rules.world import Asset, Character, Clue, Place, Target, World
from influence.text.names import fold
from influence.text.words import article, listed

_UNCOVERED_IN_TURN = ("contact", "ally", "backup", "spy", "wraith", "retainer")


def described(asset: Asset) -> str:
    """As in "level 3 contact in Underworld"."""
    areas = f" in {listed(asset.areas)}" if asset.areas else ""
    return f"level {asset.level} {'animal ' * asset.animal}{asset.kind}{areas}"


def of_asset(world: World, asset: Asset) -> Clue:
    owner = world.characters[asset.owner]
    detail = article(described(asset))
    return Clue("asset", asset.id, asset.name, detail, owner.id, owner.name, asset.kind)


def of_culprit(world: World, asset: Asset) -> Clue:
    """What naming an asset tells: who and what it is, and by default not whose."""
    detail = "a squad" if asset.kind == "backup" else article(asset.kind)
    if not world.rules.naming_reveals_owner:
        return Clue("asset", asset.id, asset.name, detail, asset_kind=asset.kind)
    owner = world.characters[asset.owner]
    return Clue("asset", asset.id, asset.name, detail, owner.id, owner.name, asset.kind)


def of_resources(owner: Character) -> Clue:
    return Clue(
        "resources", owner.id, "Resources", f"rated {owner.resources}", owner.id, owner.name
    )


def of_place(place: Place, owner: Character | None = None) -> Clue:
    if owner is None:
        return Clue("place", place.id, place.name, "a place")
    return Clue("place", place.id, place.name, f"held by {owner.name}", owner.id, owner.name)


def about(world: World, owner: Character) -> list[Clue]:
    assets = sorted(
        (asset for asset in world.assets_of(owner.id) if asset.exists),
        key=lambda asset: (_UNCOVERED_IN_TURN.index(asset.kind), asset.level, fold(asset.name)),
    )
    places = sorted(world.places_of(owner.id), key=lambda place: (place.dots, fold(place.name)))
    sway = f"an area in which {owner.name} has influence"
    return [
        of_resources(owner),
        *(of_asset(world, asset) for asset in assets),
        *(of_place(place, owner) for place in places),
        *(Clue("area", area, area, sway, owner.id, owner.name) for area in owner.areas_in_force),
    ]


def uncovered(
    world: World, owner: Character, grade: int, known: Container[str], first: Sequence[str] = ()
) -> list[Clue]:
    """One new clue a point of grade. `first` holds the keys of a storyteller's picks."""
    new = [clue for clue in about(world, owner) if clue.key not in known]
    new.sort(key=lambda clue: first.index(clue.key) if clue.key in first else len(first))
    return new[:grade]


def of_target(world: World, target: Target) -> Clue:
    """All that `uncover` would tell of one thing."""
    if target.kind == "asset":
        return of_asset(world, world.assets[target.id])
    if target.kind == "resources":
        return of_resources(world.characters[target.id])
    if target.kind == "place":
        return of_place(world.places[target.id])
    raise Refusal(f"{target.label} is public. A dossier holds assets, Resources and places.")

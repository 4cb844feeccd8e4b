"""What can be learned about a character, in the order in which it comes to light."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.rules.world import (
    Asset,
    Character,
    Clue,
    Organisation,
    Place,
    Target,
    World,
)
from influence.text.names import fold
from influence.text.words import article, listed

_UNCOVERED_IN_TURN = ("contact", "ally", "backup", "spy", "wraith", "retainer")
_DETAILS = {
    "place": "held by {}",
    "area": "an area in which {} has influence",
    "organisation": "a secret organisation, to which {} belongs",
}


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
    return Clue(
        "place", place.id, place.name, _DETAILS["place"].format(owner.name), owner.id, owner.name
    )


def of_character(who: Character) -> Clue:
    return Clue("character", who.id, who.name, "someone who keeps out of sight")


def of_organisation(group: Organisation, member: Character | None = None) -> Clue:
    if member is None:
        return Clue("organisation", group.id, group.name, "a secret organisation")
    detail = _DETAILS["organisation"].format(member.name)
    return Clue("organisation", group.id, group.name, detail, member.id, member.name)


def names_in(dossier: Iterable[Clue]) -> set[tuple[str, str]]:
    """The kind and id of everything that these entries name, as their subject or its owner."""
    named = (((clue.kind, clue.subject), ("character", clue.owner)) for clue in dossier)
    return {(kind, pk) for pair in named for kind, pk in pair if pk}


def known_among(world: World, reader: str, secret: Sequence[Target]) -> list[Target]:
    """Picks out the secret NPCs and organisations that a reader may name. NPCs know them all."""
    if not secret or world.characters[reader].npc:
        return list(secret)
    known = names_in(world.dossier(reader))
    known |= {("organisation", o.id) for o in world.organisations.values() if reader in o.members}
    return [target for target in secret if (target.kind, target.id) in known]


def renamed(clue: Clue, names: Mapping[int, str]) -> Clue:
    """Returns the clue under the name that its owner now has."""
    name = names.get(int(clue.owner or 0), clue.owner_name)
    if name == clue.owner_name:
        return clue
    detail = _DETAILS[clue.kind].format(name) if clue.kind in _DETAILS else clue.detail
    return replace(clue, owner_name=name, detail=detail)


def about(world: World, owner: Character) -> list[Clue]:
    assets = sorted(
        (asset for asset in world.assets_of(owner.id) if asset.exists),
        key=lambda asset: (_UNCOVERED_IN_TURN.index(asset.kind), asset.level, fold(asset.name)),
    )
    places = sorted(world.places_of(owner.id), key=lambda place: (place.dots, fold(place.name)))
    groups = [o for o in world.organisations.values() if o.secret and owner.id in o.members]
    sway = _DETAILS["area"].format(owner.name)
    return [
        of_resources(owner),
        *(of_asset(world, asset) for asset in assets),
        *(of_place(place, owner) for place in places),
        *(Clue("area", area, area, sway, owner.id, owner.name) for area in owner.areas_in_force),
        *(of_organisation(group, owner) for group in sorted(groups, key=lambda o: fold(o.name))),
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
    if target.kind == "character" and world.characters[target.id].secret:
        return of_character(world.characters[target.id])
    if target.kind == "organisation" and world.organisations[target.id].secret:
        return of_organisation(world.organisations[target.id])
    raise Refusal(f"{target.label} is public. A dossier holds assets, Resources and places.")

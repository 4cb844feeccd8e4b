"""A character's Influence dice for one cycle: free ones, and any tied to a brokered area."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from influence.errors import Refusal
from influence.rulesets.v20.rules.world import Asset, Character, Order, World
from influence.text import words
from influence.text.marks import mention


@dataclass(frozen=True, slots=True)
class Budget:
    """What is left. Either is below 0 when overspent."""

    free: int
    brokered: int

    @property
    def total(self) -> int:
        return max(self.free, 0) + max(self.brokered, 0)


@dataclass(frozen=True, slots=True)
class Spent:
    dice: int
    area: str
    brokered: bool
    left: Budget

    def __str__(self) -> str:
        return f"{words.dice(self.dice)} of Influence" + f" in {self.area}" * bool(self.area)


def needs_brokered(owner: Character, asset: Asset) -> bool:
    """Whether its dice can come only from a brokered area."""
    return bool(asset.areas) and not set(asset.areas) & set(owner.areas_in_force)


def can_take_dice(owner: Character, asset: Asset) -> bool:
    return not needs_brokered(owner, asset) or owner.brokered_area in asset.areas


def remaining(
    world: World, owner: Character, orders: Iterable[Order], *, in_scene: bool = False
) -> Budget:
    """Orders and scenes share one pool, unless the house rules give each scene its own."""
    shared = world.rules.scene_dice == "cycle"
    brokered = min(owner.brokered_dice, owner.trait("Influence"))
    free = owner.trait("Influence") - brokered
    if shared or in_scene:
        free -= owner.spent_in_scenes
        brokered -= owner.brokered_spent_in_scenes
    if in_scene and not shared:
        return Budget(free, brokered)
    either = 0
    for order in orders:
        asset = world.assets[order.asset]
        if not order.influence or not can_take_dice(owner, asset):
            continue
        if needs_brokered(owner, asset):
            brokered -= order.influence
        elif owner.brokered_area in asset.areas:
            either += order.influence  # a Powerful Ally with a foot in both
        else:
            free -= order.influence
    from_brokered = max(0, min(either, brokered))
    return Budget(free - (either - from_brokered), brokered - from_brokered)


def spend_in_scene(
    world: World, owner: Character, orders: Sequence[Order], dice: int, area: str
) -> Spent:
    """With no area named, brokered dice are used only when the free ones fall short."""
    _check_area(owner, area)
    if dice < 1:
        raise Refusal("Spend at least 1 die.")
    left = remaining(world, owner, orders, in_scene=True)
    tied = area == owner.brokered_area if area else left.free < dice <= left.brokered
    spare = max(0, left.brokered if tied else left.free)
    if dice > spare:
        reserved = world.rules.scene_dice == "cycle" and any(each.influence for each in orders)
        held = f" Your orders hold some: see {mention('+influence')}." * reserved
        raise Refusal(
            f"You have {words.dice(spare)} of Influence to spend{f' in {area}' * bool(area)}, "
            f"not {dice}.{held}"
        )
    if tied:
        return Spent(dice, owner.brokered_area, True, Budget(left.free, left.brokered - dice))
    return Spent(dice, area, False, Budget(left.free - dice, left.brokered))


def _check_area(owner: Character, area: str) -> None:
    usable = [*owner.areas_in_force, *filter(None, [owner.brokered_area])]
    if not usable:
        raise Refusal(
            f"Influence works only in your areas, and you have none: {mention('+influence/areas')}."
        )
    if area and area not in usable:
        raise Refusal(
            f"{area} is not one of your areas ({words.listed(usable)}). See "
            f"{mention('+influence/broker')}."
        )

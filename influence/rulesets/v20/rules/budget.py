"""A character's Influence dice for one cycle: free ones, and any tied to a brokered area."""

from collections.abc import Iterable
from dataclasses import dataclass

from influence.rulesets.v20.rules.world import Asset, Character, Order, World


@dataclass(frozen=True, slots=True)
class Budget:
    """What is left. Either is below 0 when overspent."""

    free: int
    brokered: int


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

"""Who holds what in each area of influence. It is only a summary, and no roll reads it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from influence.rulesets.v20.rules.world import Asset, World


@dataclass
class Holding:
    """One character's part in one area. `influence` is their rating, if the area is theirs."""

    influence: int = 0
    in_action: list[Asset] = field(default_factory=list)
    out: list[Asset] = field(default_factory=list)

    @property
    def strength(self) -> int:
        return self.influence + sum(asset.level for asset in self.in_action)

    @property
    def lost(self) -> int:
        return sum(asset.level for asset in self.out)


def holdings(world: World, is_out: Callable[[Asset], bool]) -> dict[tuple[str, str], Holding]:
    """Keyed by area and character. An asset counts in full in each of its areas."""
    found: dict[tuple[str, str], Holding] = defaultdict(Holding)
    for who in (each for each in world.characters.values() if each.active):
        for area in who.areas_in_force:
            found[area, who.id].influence = who.trait("Influence")
        for asset in world.assets_of(who.id):
            for area in asset.areas if asset.state not in ("pending", "gone") else ():
                held = found[area, who.id]
                (held.out if is_out(asset) else held.in_action).append(asset)
    return dict(found)

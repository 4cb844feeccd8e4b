"""What a world file says, once its names and dates have been read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from influence.rulesets.v20.rules.world import Clue, Order, World
from influence.rulesets.v20.rules.worldschema import OrderEntry, WorldDocument
from influence.worldfile.contents import GameFile

Stakes = Mapping[tuple[str, str], int]  # (place, owner): dots given


@dataclass(frozen=True)
class Learned:
    reader: str
    clue: Clue
    when: datetime | None
    source: str


@dataclass(frozen=True)
class Filed:
    """`order` is as its owner gave it, and `ruled` as it will be rolled."""

    order: Order
    ruled: Order
    entry: OrderEntry


@dataclass(frozen=True)
class WorldFile(GameFile):
    """Ids are names: "Ann", "Ann/Hal", and "Ann/1" for her first order."""

    document: WorldDocument
    world: World
    stakes: Stakes
    learned: Sequence[Learned]
    filed: Sequence[Filed]
    pinned: Mapping[str, Sequence[int]]
    other_traits: Sequence[str]  # those of the game's ledger rulesets

    @property
    def orders(self) -> list[Order]:
        """The submitted orders, as they will be rolled."""
        people = self.document.characters
        return [each.ruled for each in self.filed if people[each.order.owner].submitted]

    @property
    def needs_window(self) -> bool:
        people = self.document.characters.values()
        acting = any(each.brokered or each.spent_in_scenes or each.form for each in people)
        hires = any(asset.hired for asset in self.world.assets.values())
        return bool(self.filed or acting or hires or super().needs_window)

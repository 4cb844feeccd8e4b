"""What a world file says, once its names and dates have been read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import yaml

from influence.rulesets.v20.rules.world import Clue, Order, World
from influence.rulesets.v20.rules.worldschema import OrderEntry, WorldDocument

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
class WorldFile:
    """Ids are names: "Ann", "Ann/Hal", and "Ann/1" for her first order."""

    source: str
    document: WorldDocument
    world: World
    stakes: Stakes
    learned: Sequence[Learned]
    filed: Sequence[Filed]
    pinned: Mapping[str, Sequence[int]]

    @property
    def orders(self) -> list[Order]:
        """Those that are submitted."""
        people = self.document.characters
        return [each.ruled for each in self.filed if people[each.order.owner].submitted]

    @property
    def logins(self) -> list[str]:
        people = self.document.characters.items()
        return [name for name, each in people if not each.npc and each.status != "retired"]

    @property
    def rules_text(self) -> str:
        """Its house rules, as a file of their own."""
        return yaml.safe_dump(self.document.rules or {}, sort_keys=False)

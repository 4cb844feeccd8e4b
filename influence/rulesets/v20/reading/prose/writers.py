"""Whose action is being read, and what each known name is to them."""

from dataclasses import dataclass

from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Asset, Target, World
from influence.text import names


def as_typed(name: str) -> Target:
    return Target("unplaced", names.fold(name), name)


@dataclass(frozen=True)
class Writer:
    """Whose action it is, and the names that they know."""

    world: World
    directory: Directory
    asset: Asset

    def mask(self, target: Target) -> str:
        owner = self.asset.owner
        if target.kind == "place":
            place = self.world.places.get(target.id)
            return "HOME" if place and owner in place.owners else "PLACE"
        if target.kind == "asset":
            own = self.world.person_behind(target) == owner
            return "AGENT" if target.id == self.asset.id else "MYASSET" if own else "THEIRASSET"
        if target.kind == "organisation":
            return "ORG"
        return "ME" if target.id == owner else "PERSON"

"""A ledger ruleset as one game plays it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from influence.cycles.seam import Ruleset


@dataclass(frozen=True)
class Chosen:
    """A ruleset with this game's numbers."""

    ruleset: Ruleset[Any]
    numbers: Any

    @property
    def key(self) -> str:
        return self.ruleset.key

    @cached_property
    def traits(self) -> tuple[str, ...]:
        return self.ruleset.traits(self.numbers)

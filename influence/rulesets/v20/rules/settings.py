"""The V20 house rules."""

from dataclasses import field
from functools import cache, cached_property
from typing import Annotated, Literal

from influence.core.houserules import Days, GameRules, Rulesets
from influence.rulesets.v20.rules.tables import Difficulty, Numbers, Tables, shipped
from influence.text.documents import Before, check_document, overridden
from influence.text.names import did_you_mean, fold, quoted


@cache
def _shipped_tables() -> Tables:
    return check_document(shipped(), Tables, "tables.yaml")


class Rules(GameRules):
    rulesets: Rulesets = field(default_factory=lambda: {"v20": None})
    ones_cancel: bool = True
    several_spies: Literal["best", "sum"] = "best"
    attack_difficulty: Difficulty = 7
    naming_reveals_owner: bool = False
    scene_dice: Literal["cycle", "scene"] = "cycle"
    month_days: Days = 30
    extra_expertise: dict[str, tuple[str, ...]] = field(default_factory=dict)
    tables: Annotated[Tables, Before(lambda changes: overridden(shipped(), changes))] = field(
        default_factory=_shipped_tables
    )

    def __post_init__(self) -> None:
        for area in self.extra_expertise:
            if fold(area) not in map(fold, self.tables.areas):
                advice = did_you_mean(area, self.tables.areas) or " Add it under tables/areas."
                raise ValueError(f"extra_expertise: there is no area {quoted(area)}.{advice}")

    @property
    def numbers(self) -> Numbers:
        return self.tables.numbers

    @cached_property
    def areas(self) -> dict[str, tuple[str, ...]]:
        """Each area's expertise, with the game's additions."""
        extras = {fold(area): added for area, added in self.extra_expertise.items()}
        return {
            area: (*expertise, *extras.get(fold(area), ()))
            for area, expertise in self.tables.areas.items()
        }

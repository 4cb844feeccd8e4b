"""The V20 house rules."""

from functools import cached_property
from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from influence.houserules import GameRules
from influence.rulesets.v20.rules.tables import Difficulty, Numbers, Tables, overridden, shipped
from influence.text.names import did_you_mean, fold, quoted

# Validation context for rules that were stored whole, and so must not pick up newer defaults.
STORED = {"stored": True}


class Rules(GameRules):
    ones_cancel: bool = True
    several_spies: Literal["best", "sum"] = "best"
    attack_difficulty: Difficulty = 7
    naming_reveals_owner: bool = False
    scene_dice: Literal["cycle", "scene"] = "cycle"
    month_days: int = Field(30, ge=1, le=366)
    extra_expertise: dict[str, tuple[str, ...]] = {}
    tables: Tables = Field(default_factory=lambda: Tables.model_validate(shipped()))

    @field_validator("several_spies", "scene_dice", mode="before")
    @classmethod
    def _any_case(cls, word: Any) -> Any:
        return fold(word) if isinstance(word, str) else word

    @field_validator("tables", mode="before")
    @classmethod
    def _over_the_shipped_tables(cls, changes: Any, info: ValidationInfo) -> Any:
        return changes if info.context == STORED else overridden(shipped(), changes)

    @model_validator(mode="after")
    def _extras_name_real_areas(self) -> Self:
        for area in self.extra_expertise:
            if fold(area) not in map(fold, self.tables.areas):
                advice = did_you_mean(area, self.tables.areas) or " Add it under tables/areas."
                raise ValueError(f"extra_expertise: there is no area {quoted(area)}.{advice}")
        return self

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

"""The rulesets that the house rules choose."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any

from influence.cycles.seam import Ruleset
from influence.errors import Refusal
from influence.houserules import GameRules
from influence.text.names import did_you_mean, fold, quoted
from influence.text.words import listed

WINDOWED = "v20"
SHIPPED = ("backing", "periphery", "tokens", "groups")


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


def is_windowed(rules: GameRules) -> bool:
    return WINDOWED in map(fold, rules.rulesets)


def chosen(rules: GameRules, source: str = "The house rules") -> tuple[Chosen, ...]:
    """All but the windowed one. Raises Refusal for a wrong name or number."""
    found: dict[str, Chosen] = {}
    for name, changes in rules.rulesets.items():
        if fold(name) == WINDOWED and changes:
            raise Refusal(f"{source}: rulesets/v20 takes no keys. Put its settings at the top.")
        if fold(name) != WINDOWED:
            ruleset = _load(name, source)
            if ruleset.key in (*found, WINDOWED):
                raise Refusal(f"{source}: two rulesets are called {ruleset.key}. Keep one.")
            found[ruleset.key] = Chosen(ruleset, ruleset.numbers(changes, source))
    return tuple(found.values())


def _load(name: str, source: str) -> Ruleset[Any]:
    if fold(name) in SHIPPED:
        name = f"influence.rulesets.{fold(name)}.rules.RULESET"
    module, _, attribute = name.rpartition(".")
    if not module:
        known = (WINDOWED, *SHIPPED)
        advice = did_you_mean(name, known) or f" Choose {listed(known, 'or')}, or an import path."
        raise Refusal(f"{source}: rulesets: there is no ruleset {quoted(name)}.{advice}")
    try:
        ruleset = getattr(import_module(module), attribute)
    except (ImportError, AttributeError) as error:
        raise Refusal(
            f"{source}: rulesets: cannot import {name} ({error}). Check the path."
        ) from None
    if not isinstance(ruleset, Ruleset):
        raise Refusal(f"{source}: rulesets: {name} is not an influence.cycles.seam.Ruleset.")
    return ruleset

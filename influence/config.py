"""The house rules in force, from the file that INFLUENCE_RULES_FILE names."""

from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils.module_loading import import_string

from influence.cycles.ledger import rulesets
from influence.errors import Refusal
from influence.houserules import GameRules
from influence.text.documents import read_document

_SCHEMA = "influence.rulesets.v20.rules.settings.Rules"
_PAUSED = "Nothing is rolled or closed until staff mend the house rules and reload."


def house_rules() -> GameRules:
    """Read once; a reload picks up changes. Raises Refusal for a faulty file."""
    return _read(getattr(settings, "INFLUENCE_RULES_FILE", None))[0]


def ledger_rulesets() -> tuple[rulesets.Chosen, ...]:
    """The chosen rulesets that need no window."""
    return _read(getattr(settings, "INFLUENCE_RULES_FILE", None))[1]


def has_windows() -> bool:
    return rulesets.is_windowed(house_rules())


def zone() -> ZoneInfo:
    return house_rules().zone


@cache
def _read(path: str | Path | None) -> tuple[GameRules, tuple[rulesets.Chosen, ...]]:
    schema: type[GameRules] = import_string(_SCHEMA)
    try:
        rules = read_document(Path(path), schema) if path else schema()
        return rules, rulesets.chosen(rules, str(path))
    except Refusal as refusal:  # which players will read too
        message = refusal.message.replace(str(path), Path(str(path)).name)
        raise Refusal(message, refusal.faults, refusal.hint or _PAUSED) from None

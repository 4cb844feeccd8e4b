"""The house rules in force, from the file that INFLUENCE_RULES_FILE names."""

from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils.module_loading import import_string

from influence.houserules import GameRules
from influence.text.documents import read_document

_SCHEMA = "influence.rulesets.v20.rules.settings.Rules"


def house_rules() -> GameRules:
    """Read once; a reload picks up changes. Raises Refusal for a faulty file."""
    return _read(getattr(settings, "INFLUENCE_RULES_FILE", None))


def zone() -> ZoneInfo:
    return house_rules().zone


@cache
def _read(path: str | Path | None) -> GameRules:
    schema: type[GameRules] = import_string(_SCHEMA)
    return read_document(Path(path), schema) if path else schema()

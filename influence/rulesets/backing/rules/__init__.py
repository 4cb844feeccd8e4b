"""The Backing rules. Pure. Importing each module adds its verbs and handlers to RULESET."""

from influence.rulesets.backing.rules import faults, loans, requisitions, sheet, staff  # noqa: F401
from influence.rulesets.backing.rules.state import RULESET

__all__ = ["RULESET"]

"""The Backing rules. Pure. Importing each module adds its verbs and handlers to RULESET."""

from influence.rulesets.backing.rules import (  # noqa: F401
    arguments,
    faults,
    loans,
    requisitions,
    scenes,
    sheet,
    staff,
    staff_catalogue,
    topics,
)
from influence.rulesets.backing.rules.state import RULESET

__all__ = ["RULESET"]

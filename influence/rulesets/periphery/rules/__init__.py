"""The Base and Periphery rules. Pure. Importing each module adds its verbs to RULESET."""

from influence.rulesets.periphery.rules import (  # noqa: F401
    arguments,
    faults,
    managing,
    orders,
    scenes,
    sheet,
    staff,
    staff_events,
    topics,
    week,
)
from influence.rulesets.periphery.rules.state import RULESET

__all__ = ["RULESET"]

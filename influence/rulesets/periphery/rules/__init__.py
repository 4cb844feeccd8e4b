"""The Base and Periphery rules. Pure. Importing each module adds its verbs to RULESET."""

from influence.rulesets.periphery.rules import (  # noqa: F401
    faults,
    managing,
    orders,
    sheet,
    staff,
    staff_events,
    week,
)
from influence.rulesets.periphery.rules.state import RULESET

__all__ = ["RULESET"]

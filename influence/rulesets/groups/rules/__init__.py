"""The group rules. Pure. Importing each module adds its verbs and handlers to RULESET."""

from influence.rulesets.groups.rules import (  # noqa: F401
    advancement,
    benefits,
    clocks,
    disbanding,
    faults,
    founding,
    members,
    planning,
    sheet,
    staff_groups,
    staff_members,
    staff_play,
    war,
)
from influence.rulesets.groups.rules.state import RULESET

__all__ = ["RULESET"]

"""The group rules. Pure. Importing each module adds its verbs and handlers to RULESET."""

from influence.rulesets.groups.rules import (  # noqa: F401
    advancement,
    arguments,
    benefits,
    clocks,
    disbanding,
    faults,
    founding,
    members,
    planning,
    scenes,
    sheet,
    staff_groups,
    staff_members,
    staff_play,
    topics,
    war,
)
from influence.rulesets.groups.rules.state import RULESET

__all__ = ["RULESET"]

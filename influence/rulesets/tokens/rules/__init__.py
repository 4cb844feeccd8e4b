"""The token rules. Pure. Importing each module adds its verbs and handlers to RULESET."""

from influence.rulesets.tokens.rules import (  # noqa: F401
    arguments,
    effects,
    faults,
    grants,
    recovery,
    scenes,
    sheet,
    staff,
    support,
    topics,
    tracing,
    using,
    wars,
)
from influence.rulesets.tokens.rules.state import RULESET

__all__ = ["RULESET"]

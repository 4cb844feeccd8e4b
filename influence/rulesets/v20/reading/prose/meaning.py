"""What the prose reader is given, and what it answers."""

from dataclasses import dataclass
from typing import NamedTuple

from influence.rulesets.v20.rules.actions import Action
from influence.rulesets.v20.rules.world import Choice

__all__ = ["CHAT", "UNREAD", "Choice", "Labels", "Meaning"]

UNREAD = "unclear"  # the Action Type that a printed form gives an order that no one has read
CHAT = "chat"  # what the model calls words that give no order


class Labels(NamedTuple):
    """The form's optional fields, as typed. None means that the form has no such line."""

    action: str | None = None
    target: str | None = None
    place: str | None = None
    options: str | None = None


@dataclass(frozen=True, slots=True)
class Meaning:
    """Up to three readings, best first. Unless it is `sure`, the player must be asked."""

    choices: tuple[Choice, ...] = ()
    sure: bool = False
    named: bool = False  # the player named the action, outright or by label
    beyond: Action | None = None  # what the words ask for, if this asset cannot do it

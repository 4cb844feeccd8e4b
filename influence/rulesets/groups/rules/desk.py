"""How a storyteller names a group, standing aside for their own."""

from collections.abc import Callable
from functools import wraps

from influence.core.actor import Role
from influence.rulesets.groups.rules import groups
from influence.rulesets.groups.rules.groups import Order
from influence.rulesets.groups.rules.state import RULESET, Group, Groups
from influence.text import names
from influence.text.arguments import required, split_optional
from influence.text.marks import mention


def verb(*spellings: str, reads_only: bool = False) -> Callable[[Order], Order]:
    """A storyteller's verb whose words are `<group>[/<the rest>]`."""

    def add(handler: Order) -> Order:
        @wraps(handler)
        def for_named_group(turn: Groups, typed: str) -> None:
            name, rest = split_optional(typed, "/")
            handler(turn, group_named(turn, name), rest)

        RULESET.verb(*spellings, role=Role.STORYTELLER, reads_only=reads_only)(for_named_group)
        return handler

    return add


def group_named(turn: Groups, typed: str) -> Group:
    # A founded group wins its name from a proposed one.
    by_name = {each.name: each for each in sorted(turn.all(Group), key=lambda g: not g.proposed)}
    fix = f"Put a slash after its name. {mention('+influence/staff roster')} lists them."
    group = names.pick(required(typed, "Name a group."), by_name, "There is no group", fix)
    turn.concerns(*groups.touched(turn, group))
    return group

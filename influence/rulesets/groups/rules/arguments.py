"""The kinds of the verbs' arguments, and what each may be chosen from."""

from influence.cycles.seam.arguments import Choice, Number, Several, Tick, Words
from influence.rulesets.groups.rules import (
    actions,
    conditions,
    groups,
    members,
    sheet,
    staff_groups,
)
from influence.rulesets.groups.rules.state import (
    ATTRIBUTES,
    DETAILS,
    DOCTRINES,
    MOST_DOTS,
    RULESET,
    VENUE_OF,
    Action,
    Group,
    Groups,
    Part,
)

_TERMS = "[after <earlier task>] [days <days>] [parallel] [scene] [<circumstances>]"


def _actions(turn: Groups) -> dict[str, str]:
    group = groups.of(turn, turn.actor)
    held = [*turn.all(Action, group.id), *turn.all(Part, group.id)] if group else []
    return {
        str(each.number): f"{each.number}. {': '.join(sheet.summary(turn, each))}"
        for each in held
        if isinstance(each, Action | Part) and actions.is_open_to_reader(turn, each)
    }


def _others(turn: Groups) -> list[str]:
    return sorted(groups.known(turn, groups.of(turn, turn.actor)))


def _own(turn: Groups) -> list[str]:
    return [group.name] if (group := groups.of(turn, turn.actor)) else []


def _every_group(turn: Groups) -> list[str]:
    return sorted(e.name for e in turn.all(Group) if turn.may_see(*groups.touched(turn, e)))


def _doctrines(turn: Groups) -> dict[str, str]:
    details = group.details if (group := groups.of(turn, turn.actor)) else {}
    return {str(n): f"{n}. {details.get(each, '')}" for n, each in enumerate(DOCTRINES, 1)}


RULESET.arguments(
    {
        "type": Choice(lambda turn: list(VENUE_OF)),
        "attribute": Choice(lambda turn: ATTRIBUTES),
        "field": Choice(lambda turn: DETAILS),
        "dots": Number(0, MOST_DOTS),
        "1-3": Choice(_doctrines, "Doctrine"),
        "group": Choice(_others),
        "action: group": Choice(_others, "Together with", "No one"),
        "join: group": Choice(lambda turn: (e.name for e in members.invitations(turn, turn.actor))),
        "leave: group": Choice(_own, "To be sure, your group"),
        "action": Choice(_actions),
        "submit: action": Choice(_actions, blank="The proposal for the group"),
        "task": Number(1, label="The task's number"),
        "task: task": Number(1, label="Replace the task with this number"),
        "terms": f"[lead] [own <own pool>] {_TERMS}",
        "earlier task": Number(1, label="After the task with this number"),
        "own pool": Number(1, label="Roll your own pool of this many dice"),
        "days": Words("Days that it takes"),
        "circumstances": Several(lambda turn: list(turn.rules.modifiers)),
        "lead": Tick("You lead it"),
        "parallel": Tick("It runs beside the task before"),
        "scene": Tick("It is played as a scene"),
        "secret": Tick("The group is secret"),
        "forever": Tick("This cannot be undone"),
        "members": Words("Other members who did so", "with commas between"),
        "yes|no": Choice(label="Keep experience for replacing lent dots"),
        "staff: group": Choice(_every_group),
        "NPC group": Choice(_every_group),
        "to which group": Choice(_every_group),
        "staff: action": Number(1, label="The action's number"),
        "staff: terms": f"[power|finesse|resistance] [opposed <n>] [bonus <n>] {_TERMS}",
        "staff: field": Choice(lambda turn: staff_groups.FIELDS),
        "staff freeze: days": Number(1, label="Days that it lasts"),
        "staff: n": Number(1, label="Points"),
        "rank": Number(0),
        "successes": Number(1),
        "people": Number(0, label="People whom it reaches"),
        "Condition": Words(among=lambda turn: list(conditions.EFFECTS)),
        "order": Words("Order", "such as: submit 1"),
        "no": Tick("End the bond"),
    }
)

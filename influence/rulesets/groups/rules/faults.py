"""Whether a world file's records and events all refer to things that exist."""

from collections.abc import Iterator

from influence.errors import Refusal
from influence.rulesets.groups.rules import actions, groups
from influence.rulesets.groups.rules.events import Event, Naming, Plan, TaskDue
from influence.rulesets.groups.rules.state import (
    RULESET,
    Action,
    Group,
    Groups,
    Invitation,
    Member,
    Part,
)
from influence.text.names import did_you_mean, quoted


@RULESET.check
def faults(turn: Groups) -> Iterator[str]:
    """The later checks look groups up, so they wait until every id is right."""
    ids = {group.id for group in turn.all(Group)}
    if strays := [(where, named) for where, named in _ids_named(turn) if named not in ids]:
        for where, named in strays:
            fix = did_you_mean(named, ids) or " Add that group, or correct the id."
            yield f"{where} names {quoted(named)}, which is no group's id.{fix}"
        return
    for check in (_memberships, _bonds, _actions, _parts, _events):
        yield from check(turn)


def _ids_named(turn: Groups) -> Iterator[tuple[str, str]]:
    for group in turn.all(Group):
        yield from ((f"the bonds list of {group.id}", each) for each in group.bonds)
        yield from ((f"the knows list of {group.id}", each) for each in group.knows)
    for member in turn.all(Member):
        yield f"the member {turn.name(member.character)}", member.group
    for invitation in turn.all(Invitation):
        yield f"the invitation to {turn.name(invitation.character)}", invitation.group
    for action in turn.all(Action):
        yield f"action {action.number}", action.group
        for role, named in (("ally", action.ally), ("enemy", action.enemy)):
            if named:
                yield f"the {role} in {_label(action)}", named
    for part in turn.all(Part):
        yield f"part {part.number}", part.group
        yield f"the owner of {_label(part)}", part.owner
    for kind in groups.EVENT_KINDS:
        yield from ((f"a waiting {kind.kind()}", event.group) for event, _ in turn.waiting(kind))


def _memberships(turn: Groups) -> Iterator[str]:
    listed = {(who, group.id) for group in turn.all(Group) for who in group.members}
    enrolled = {(member.character, member.group) for member in turn.all(Member)}
    for who, group in sorted(listed - enrolled):
        yield (
            f"{group} lists {turn.name(who)}, who has no member record for it. "
            "Add one, or take them off the list."
        )
    for who, group in sorted(enrolled - listed):
        yield f"the member {turn.name(who)} is not among the members of {group}. List them there."


def _bonds(turn: Groups) -> Iterator[str]:
    for group in turn.all(Group):
        for other in group.bonds:
            if other == group.id:
                yield f"{group.id} is bonded to itself. Name another group."
            elif group.id not in groups.by_id(turn, other).bonds:
                yield f"{group.id} is bonded to {other}, but not {other} to it. List it in both."


def _actions(turn: Groups) -> Iterator[str]:
    for action in turn.all(Action):
        # A war's target first hears of it when it begins, and an ally when it is offered.
        announced = action.state == "running" if action.enemy else action.state != "draft"
        if (action.ally and action.enemy) or action.other == action.group:
            yield f"{_label(action)} can have one other group, as ally or as enemy. Name one."
        elif action.other and announced and not groups.part_in(turn, action):
            yield f"{_label(action)} is {action.state}, but {action.other} has no part. Add one."
        if action.enemy and not action.tasks:
            yield f"{_label(action)} is a war with no tasks. Give it its first blow."
        try:
            actions.check_order(action)
        except Refusal as refusal:
            yield f"{_label(action)} has its tasks out of order. {refusal.message}"
        yield from _numbering(turn, action)


def _parts(turn: Groups) -> Iterator[str]:
    for part in turn.all(Part):
        action = turn.get(Action, part.owner, part.action)
        if not action or action.other != part.group:
            yield (
                f"{_label(part)} is in action {part.action} of {part.owner}, which has no such "
                f"action with {part.group} as its ally or enemy. Add that, or remove the part."
            )
        yield from _numbering(turn, part)


def _numbering(turn: Groups, held: Action | Part) -> Iterator[str]:
    """Otherwise the group's next draft would take this one's place."""
    if held.number > groups.by_id(turn, held.group).last_action:
        yield f"{_label(held)} is past its group's last_action. Raise that to {held.number}."


def _events(turn: Groups) -> Iterator[str]:
    for plan, _ in turn.waiting(Plan):
        if not turn.get(Action, plan.group, plan.number):
            yield _waits_in_vain(plan, f"action {plan.number}")
    for due, _ in turn.waiting(TaskDue):
        action = turn.get(Action, due.group, due.action)
        if not action or not 1 <= due.task <= len(action.tasks):
            yield _waits_in_vain(due, f"task {due.action}.{due.task}")
    for naming, _ in turn.waiting(Naming):
        if naming.condition not in groups.by_id(turn, naming.group).conditions:
            yield _waits_in_vain(naming, naming.condition)


def _waits_in_vain(event: Event, what: str) -> str:
    return f"a waiting {event.kind()} is for {what}, which {event.group} lacks. Remove the event."


def _label(held: Action | Part) -> str:
    return f"{held.kind()} {held.number} of {held.group}"

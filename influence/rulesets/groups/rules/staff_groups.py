"""A storyteller's verbs for groups and their sheets."""

from collections.abc import Callable
from typing import Any

from influence.core.actor import Role
from influence.errors import Refusal
from influence.rulesets.groups.rules import (
    actions,
    advancement,
    disbanding,
    founding,
    groups,
    harm,
    sheet,
)
from influence.rulesets.groups.rules.merits import listed_in, with_dots
from influence.rulesets.groups.rules.state import (
    ATTRIBUTES,
    DETAILS,
    RULESET,
    Action,
    Group,
    Groups,
    Type,
)
from influence.rulesets.groups.rules.track import Track
from influence.text.arguments import number_between, yes_or_no
from influence.text.screens import Table

_COUNTS = {"experience": "experience", "totem points": "totem_points", "begun": "begun"}
FIELDS = (*ATTRIBUTES, "esotery", *_COUNTS, "merits", "rites", "name", "secret", *DETAILS)
MOST_RATING = 10


@RULESET.verb("roster", role=Role.STORYTELLER, reads_only=True)
def roster(turn: Groups) -> None:
    """+influence/staff roster

    Lists every group.

    Example: +influence/staff roster
    """
    rows = sorted(
        (
            each.name,
            f"{each.sort} (NPCs)" if each.npc else each.sort,
            str(each.esotery),
            f"{each.track.filled} of {each.boxes}",
            ", ".join(["Schism"] * bool(each.schism_since) + list(each.conditions)),
        )
        for each in turn.all(Group)
        if turn.may_see(*groups.touched(turn, each))
    )
    headers = ("Group", "Type", "Esotery", "Damage", "Conditions")
    turn.say(Table(headers, rows) if rows else "There are no groups to show you.")


@RULESET.verb("inspect", role=Role.STORYTELLER, reads_only=True)
def inspect(turn: Groups, *, group: Group) -> None:
    """+influence/staff inspect <group>

    Shows a group's sheet and plans.

    Example: +influence/staff inspect Tollmen
    """
    turn.say(*sheet.whole(turn, group))
    for action in turn.all(Action, group.id):
        if actions.is_open_to_reader(turn, action):
            turn.say(*sheet.steps(turn, action, with_pools=True))


@RULESET.verb("npc", role=Role.STORYTELLER)
def npc(turn: Groups, *, name: str, sort: Type, **more: Any) -> None:
    """+influence/staff npc <name> <type> [power <n>] [finesse <n>] [resistance <n>] [esotery <n>]
    [secret]

    Adds a group of NPCs, which storytellers run with the verb as.

    Example: +influence/staff npc Grey Ferry krewe power 2 finesse 3 resistance 4 esotery 3 secret
    """
    groups.require_free_name(turn, name := groups.checked_name(name))
    fields: dict[str, Any] = {**dict.fromkeys(ATTRIBUTES, 1), **more}
    group = turn.put(Group(id=groups.new_id(turn), name=name, type=sort, npc=True, **fields))
    turn.say(f"Added {founding.outline(group)}.")


@RULESET.verb("as", role=Role.STORYTELLER)
def as_npcs(turn: Groups, *, group: Group, order: Callable[[], None]) -> None:
    """+influence/staff as <NPC group>/<order>[: <text>]

    Gives an NPC group's order: action, task, submit, assist, war, strike, contest, withdraw,
    schism, adopt or colony.

    Example: +influence/staff as Tollmen/action Shakedown complexity 2: Tax the bridge.
    """
    if not group.npc:
        raise Refusal(f"{group.name} is the players' own. Only its members give its orders.")
    before = turn.all(Action, group.id)
    order()
    after = turn.all(Action, group.id)
    for action in (*before, *after):
        if action.other and (action not in before or action not in after):
            turn.concerns(*groups.by_id(turn, action.other).members)
    turn.say(f"Done, for {group.name}.")


@RULESET.verb("set", role=Role.STORYTELLER)
def set_field(turn: Groups, *, group: Group, field: str) -> None:
    """+influence/staff set <group>/<field>: <value>

    Changes a group's sheet, at no cost. The fields are the attributes, esotery, experience, totem
    points, begun, merits, rites, name, secret, and those of the verb detail.

    Example: +influence/staff set Ash Choir/experience: 6
    """
    value = turn.text
    if field in ATTRIBUTES:
        dots = number_between(value, field, 1, MOST_RATING)
        others = tuple(loss for loss in group.losses if loss.attribute != field)
        if others != group.losses:
            turn.say(f"That also gives back the {field.title()} that a schism had suspended.")
        changed = groups.change(turn, group, track=Track(), losses=others, **{field: dots})
        harm.settle(turn, groups.change(turn, group, track=group.track.fitted(changed.boxes)))
    elif field == "esotery":
        most = min(len(turn.rules.esotery), MOST_RATING)
        advancement.set_esotery(turn, group, number_between(value, field, 1, most))
    elif field in _COUNTS:
        groups.change(turn, group, **{_COUNTS[field]: number_between(value, field, 0, 1000)})
    elif field in ("merits", "rites"):
        groups.change(turn, group, **{field: with_dots(getattr(group, field), listed_in(value))})
    elif field == "name":
        groups.require_free_name(turn, name := groups.checked_name(value), group.id)
        groups.change(turn, group, name=name)
    elif field == "secret":
        groups.change(turn, group, secret=yes_or_no(value, field))
    else:
        groups.change(
            turn, group, details=group.details | {field: founding.checked_detail(turn, field)}
        )
    groups.tell(turn, group, f"A storyteller has set the {field} of {group.name}", prose=value)
    turn.say(f"Set the {field} of {group.name}.")


@RULESET.verb("bond", role=Role.STORYTELLER)
def bond(turn: Groups, *, group: Group, group_2: Group, yes: bool = True) -> None:
    """+influence/staff bond <group>/<group>[: yes|no]

    Records the rite that bonds two groups, or with no its end.

    Example: +influence/staff bond Ash Choir/Slag Dogs
    """
    other, bonded = _another(group, group_2), yes
    for one, two in ((group, other), (other, group)):
        kept = tuple(each for each in one.bonds if each != two.id)
        if bonded != (two.id in one.bonds):
            groups.change(turn, one, bonds=kept + (two.id,) * bonded)
            groups.introduce(turn, one, two)
            groups.tell(
                turn, one, f"{one.name} is {'now' if bonded else 'not'} bonded to {two.name}"
            )
    turn.say(f"{group.name} and {other.name} are {'bonded' if bonded else 'not bonded'}.")


@RULESET.verb("reveal", role=Role.STORYTELLER)
def reveal(turn: Groups, *, group: Group, learner: Group) -> None:
    """+influence/staff reveal <group>/<to which group>[: <how they learn>]

    Lets one group learn of a secret one, so that it can name it in orders.

    Example: +influence/staff reveal Tollmen/Ash Choir
    """
    _another(group, learner)
    groups.introduce(turn, learner, group)
    groups.tell(turn, learner, f"{learner.name} learns of {group.name}", prose=turn.text)
    turn.say(f"{learner.name} knows of {group.name}.")


@RULESET.verb("dissolve", role=Role.STORYTELLER)
def dissolve(turn: Groups, *, group: Group, forever: bool) -> None:
    """+influence/staff dissolve <group>/forever

    Disbands a group, and deletes its sheet.

    Example: +influence/staff dissolve Tollmen/forever
    """
    disbanding.dissolve(turn, group)


def _another(group: Group, other: Group) -> Group:
    if other.id == group.id or group.proposed or other.proposed:
        raise Refusal("That takes two groups that have been founded. Name another.")
    return other

"""A storyteller's verbs for groups' sheets and members."""

from dataclasses import replace

from influence.actor import Role
from influence.cycles.seam import Row
from influence.errors import Refusal
from influence.rulesets.groups.rules import (
    actions,
    advancement,
    conditions,
    desk,
    disbanding,
    founding,
    groups,
    harm,
    members,
    sheet,
)
from influence.rulesets.groups.rules.state import (
    ATTRIBUTES,
    DETAILS,
    RULESET,
    SHAKEN_FAITH,
    VENUE_OF,
    Action,
    Group,
    Groups,
    Nature,
)
from influence.rulesets.groups.rules.track import Track
from influence.text import names
from influence.text.arguments import UsageError, number_between, required, split, yes_or_no
from influence.text.screens import Table

_COUNTS = {"experience": "experience", "totem points": "totem_points", "begun": "begun"}
_FIELDS = (*ATTRIBUTES, "esotery", *_COUNTS, "merits", "rites", "name", "secret", *DETAILS)
_MOST_RATING = 10


@RULESET.verb("roster", role=Role.STORYTELLER, reads_only=True)
def roster(turn: Groups, typed: str) -> None:
    """+influence/staff roster

    Lists every group.

    Example: +influence/staff roster
    """
    rows = sorted(
        (
            each.name,
            f"{'proposed ' * each.proposed}{'secret ' * each.secret}{'NPC ' * each.npc}{each.type}",
            str(each.esotery),
            f"{each.track.filled} of {each.boxes}",
            ", ".join(["Schism"] * bool(each.schism_since) + list(each.conditions)),
        )
        for each in turn.all(Group)
        if turn.may_see(*groups.touched(turn, each))
    )
    headers = ("Group", "Type", "Esotery", "Damage", "Conditions")
    turn.say(Table(headers, rows) if rows else "There are no groups to show you.")


@desk.verb("inspect", reads_only=True)
def inspect(turn: Groups, group: Group, typed: str) -> None:
    """+influence/staff inspect <group>

    Shows a group's sheet and plans.

    Example: +influence/staff inspect Tollmen
    """
    turn.say(*sheet.whole(turn, group))
    for action in turn.all(Action, group.id):
        if actions.is_open_to_reader(turn, action):
            turn.say(*sheet.steps(turn, action, with_pools=True))


@RULESET.verb("npc", role=Role.STORYTELLER)
def npc(turn: Groups, typed: str) -> None:
    """+influence/staff npc <name> <type> power <n> finesse <n> resistance <n> esotery <n> [secret]

    Adds a group of NPCs, which storytellers run with the verb as.

    Example: +influence/staff npc Grey Ferry krewe power 2 finesse 3 resistance 4 esotery 3 secret
    """
    fields = founding.read(typed, (*ATTRIBUTES, "esotery"), _MOST_RATING)
    groups.require_free_name(turn, fields["name"])
    group = turn.put(Group(id=groups.new_id(turn), npc=True, **fields))
    turn.say(f"Added {founding.outline(group)}.")


@desk.verb("as")
def as_npcs(turn: Groups, group: Group, typed: str) -> None:
    """+influence/staff as <NPC group>/<order>

    Gives an NPC group's order: action, task, submit, assist, war, strike, contest, withdraw,
    schism, adopt or colony.

    Example: +influence/staff as Tollmen/action Shakedown complexity 2: Tax the bridge.
    """
    if not group.npc:
        raise Refusal(f"{group.name} is the players' own. Only its members give its orders.")
    word, _, rest = required(typed, "After a slash, give the order.").partition(" ")
    before = turn.all(Action, group.id)
    names.pick(word, groups.NPC_ORDERS, "An NPC group has no order")(turn, group, rest)
    after = turn.all(Action, group.id)
    for action in (*before, *after):
        if action.other and (action not in before or action not in after):
            turn.concerns(*groups.by_id(turn, action.other).members)
    turn.say(f"Done, for {group.name}.")


@desk.verb("set")
def set_field(turn: Groups, group: Group, typed: str) -> None:
    """+influence/staff set <group>/<field>: <value>

    Changes a group's sheet, at no cost. The fields are the attributes, esotery, experience, totem
    points, begun, merits, rites, name, secret, and those of the verb detail.

    Example: +influence/staff set Ash Choir/experience: 6
    """
    field, value = names.pick_name(typed, _FIELDS, "The sheet has no field"), turn.text
    required(value, "After a colon, give the value.")
    if field in ATTRIBUTES:
        dots = number_between(value, field, 1, _MOST_RATING)
        changed = groups.change(turn, group, track=Track(), **{field: dots})
        harm.settle(turn, groups.change(turn, group, track=group.track.fitted(changed.boxes)))
    elif field == "esotery":
        most = min(len(turn.rules.esotery), _MOST_RATING)
        advancement.set_esotery(turn, group, number_between(value, field, 1, most))
    elif field in _COUNTS:
        groups.change(turn, group, **{_COUNTS[field]: number_between(value, field, 0, 1000)})
    elif field in ("merits", "rites"):
        groups.change(turn, group, **{field: founding.with_dots(getattr(group, field), value)})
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


@RULESET.verb("venue", role=Role.STORYTELLER)
def venue(turn: Groups, typed: str) -> None:
    """+influence/staff venue <character>/mortal|vampire|werewolf|sin-eater

    Says which groups someone can join. A ghoul counts as vampire, one of wolf blood as werewolf,
    and a ghost as sin-eater. Everyone starts as mortal.

    Example: +influence/staff venue Marek/vampire
    """
    name, word = split(typed, "/", "Give a character, a slash, and a venue.")
    turn.concerns(who := turn.find(name))
    chosen = names.pick(word, {each: each for each in VENUE_OF.values()}, "There is no venue")
    turn.put(Nature(character=who, venue=chosen))
    turn.say(f"{turn.name(who)} is of the {chosen} venue.")
    group = groups.of(turn, who)
    if group and turn.may_see(*group.members) and chosen not in ("mortal", VENUE_OF[group.type]):
        turn.say(f"They no longer fit {group.name}. A rank of 0 would remove them.")


@desk.verb("rank")
def rank(turn: Groups, group: Group, typed: str) -> None:
    """+influence/staff rank <group>/<character> <rank>

    Sets someone's Initiation or Totem dots, up to the group's Esotery. It enrols one who is not a
    member, and 0 removes one.

    Example: +influence/staff rank Ash Choir/Marek 2
    """
    name, _, value = typed.rpartition(" ")
    dots = number_between(value, "the rank", 0, group.esotery)
    enrolled = {turn.name(who): who for who in group.members}
    exact = (who for each, who in enrolled.items() if names.fold(each) == names.fold(name))
    turn.concerns(who := next(exact, None) or turn.find(required(name, "Name a character.")))
    if dots:
        if who not in group.members:
            members.admit(turn, group, who)
        turn.put(replace(groups.member(turn, group, who), rank=dots))
        turn.tell(who, f"Your rank in {group.name} is now {dots}")
    elif who in group.members:
        members.release(turn, group, who)
    turn.say(f"{turn.name(who)} has {f'rank {dots}' if dots else 'no place'} in {group.name}.")


@desk.verb("breach")
def breach(turn: Groups, group: Group, typed: str) -> None:
    """+influence/staff breach <group>/<member> open|secret|revealed[: <what they did>]

    Records a breach of Doctrine. A leader's open or revealed one shakes the group's faith, and a
    secret one gives them Obsession. Anyone else pays 1 Willpower.

    Example: +influence/staff breach Ash Choir/Ines secret: She hunted alone.
    """
    name, _, word = typed.rpartition(" ")
    if not name:
        raise UsageError("Name a member, and say whether it was open, secret or revealed.")
    enrolled = {turn.name(who): who for who in group.members}
    member = groups.member(turn, group, names.pick(name, enrolled, "It has no member"))
    how = names.pick_name(word, ("open", "secret", "revealed"), "A breach cannot be")
    who, heading = member.character, "You break a Doctrine"
    if how == "revealed" and not member.obsessed:
        raise Refusal(f"{turn.name(who)} has no secret breach on record. Use open.")
    if how != "revealed" and member.rank < group.esotery:
        turn.tell(who, heading, Row("Willpower", "Spend 1.", "warn"), prose=turn.text)
        turn.say(f"{turn.name(who)} pays 1 Willpower.")
    elif how == "secret":
        turn.put(replace(member, obsessed=True))
        turn.tell(who, heading, Row("Condition", "Obsession, with hiding it."), prose=turn.text)
        turn.say(f"{turn.name(who)} gains Obsession. No one else is told.")
    else:
        turn.put(replace(member, obsessed=member.obsessed and how == "open"))
        groups.tell(turn, group, f"{turn.name(who)} has broken a Doctrine", prose=turn.text)
        conditions.inflict(turn, group, SHAKEN_FAITH)
        turn.say(f"The faith of {group.name} is shaken.")


@desk.verb("bond")
def bond(turn: Groups, group: Group, typed: str) -> None:
    """+influence/staff bond <group>/<group>[: no]

    Records the rite that bonds two groups, or with no its end.

    Example: +influence/staff bond Ash Choir/Slag Dogs
    """
    other, bonded = _another(turn, group, typed), yes_or_no(turn.text or "yes", "the bond")
    for one, two in ((group, other), (other, group)):
        kept = tuple(each for each in one.bonds if each != two.id)
        if bonded != (two.id in one.bonds):
            groups.change(turn, one, bonds=kept + (two.id,) * bonded)
            groups.introduce(turn, one, two)
            groups.tell(
                turn, one, f"{one.name} is {'now' if bonded else 'not'} bonded to {two.name}"
            )
    turn.say(f"{group.name} and {other.name} are {'bonded' if bonded else 'not bonded'}.")


@desk.verb("reveal")
def reveal(turn: Groups, group: Group, typed: str) -> None:
    """+influence/staff reveal <group>/<to which group>

    Lets one group learn of a secret one, so that it can name it in orders.

    Example: +influence/staff reveal Tollmen/Ash Choir
    """
    learner = _another(turn, group, typed)
    groups.introduce(turn, learner, group)
    groups.tell(turn, learner, f"{learner.name} learns of {group.name}", prose=turn.text)
    turn.say(f"{learner.name} knows of {group.name}.")


@desk.verb("dissolve")
def dissolve(turn: Groups, group: Group, typed: str) -> None:
    """+influence/staff dissolve <group>/forever

    Disbands a group, and deletes its sheet.

    Example: +influence/staff dissolve Tollmen/forever
    """
    if names.fold(typed) != "forever":
        raise UsageError(f"This deletes {group.name}. To be sure, add /forever.")
    disbanding.dissolve(turn, group)


def _another(turn: Groups, group: Group, typed: str) -> Group:
    other = desk.group_named(turn, typed)
    if other.id == group.id or group.proposed or other.proposed:
        raise Refusal("That takes two groups that have been founded. Name another.")
    return other

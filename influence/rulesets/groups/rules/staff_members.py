"""A storyteller's verbs for a group's members."""

from dataclasses import replace

from influence.core.actor import Role
from influence.cycles.seam import Person, Row
from influence.errors import Refusal
from influence.rulesets.groups.rules import (
    conditions,
    groups,
    members,
)
from influence.rulesets.groups.rules.state import (
    RULESET,
    SHAKEN_FAITH,
    VENUE_OF,
    Group,
    Groups,
    Nature,
    Venue,
)
from influence.text import names
from influence.text.arguments import number_between


@RULESET.verb("venue", role=Role.STORYTELLER)
def set_venue(turn: Groups, *, character: Person, venue: Venue) -> None:
    """+influence/staff venue <character>/mortal|vampire|werewolf|sin-eater

    Says which groups someone can join. A ghoul counts as vampire, one of wolf blood as werewolf,
    and a ghost as sin-eater. Everyone starts as mortal.

    Example: +influence/staff venue Marek/vampire
    """
    who, chosen = character, venue
    turn.put(Nature(character=who, venue=chosen))
    turn.say(f"{turn.name(who)} is of the {chosen} venue.")
    group = groups.of(turn, who)
    if group and turn.may_see(*group.members) and chosen not in ("mortal", VENUE_OF[group.type]):
        turn.say(f"They no longer fit {group.name}. A rank of 0 would remove them.")


@RULESET.verb("rank", role=Role.STORYTELLER)
def set_rank(turn: Groups, *, group: Group, name: str, rank: int) -> None:
    """+influence/staff rank <group>/<character> <rank>

    Sets someone's Initiation or Totem dots, up to the group's Esotery. It enrols one who is not a
    member, and 0 removes one.

    Example: +influence/staff rank Ash Choir/Marek 2
    """
    dots = number_between(str(rank), "the rank", 0, group.esotery)
    enrolled = {turn.name(who): who for who in group.members}
    exact = (who for each, who in enrolled.items() if names.fold(each) == names.fold(name))
    turn.concerns(who := next(exact, None) or turn.find(name))
    if dots:
        if who not in group.members:
            members.admit(turn, group, who)
        turn.put(replace(groups.member(turn, group, who), rank=dots))
        turn.tell(who, f"Your rank in {group.name} is now {dots}")
    elif who in group.members:
        members.release(turn, group, who)
    turn.say(f"{turn.name(who)} has {f'rank {dots}' if dots else 'no place'} in {group.name}.")


@RULESET.verb("breach", role=Role.STORYTELLER)
def breach(turn: Groups, *, group: Group, name: str, how: str) -> None:
    """+influence/staff breach <group>/<member> open|secret|revealed[: <what they did>]

    Records a breach of Doctrine. A leader's open or revealed one shakes the group's faith, and a
    secret one gives them Obsession. Anyone else pays 1 Willpower.

    Example: +influence/staff breach Ash Choir/Ines secret: She hunted alone.
    """
    enrolled = {turn.name(who): who for who in group.members}
    member = groups.member(turn, group, names.pick(name, enrolled, "It has no member"))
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

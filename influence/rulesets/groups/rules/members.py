"""Joining and leaving."""

from influence.cycles.seam import Person, Row
from influence.errors import Refusal
from influence.rulesets.groups.rules import groups
from influence.rulesets.groups.rules.events import Charter
from influence.rulesets.groups.rules.state import (
    RULESET,
    VENUE_OF,
    Group,
    Groups,
    Invitation,
    Member,
    Nature,
)
from influence.text import names
from influence.text.arguments import UsageError, required
from influence.text.words import article


@groups.order("invite", leaders=True, proposed=True)
def invite(turn: Groups, group: Group, *, character: list[Person]) -> None:
    """+influence/add invite <character>[, <character> ...]

    Asks someone to join. They learn the group's name and type, and who asked.

    Example: +influence/add invite Marek
    """
    # Their venue and any other group are their secrets, so those are checked when they join.
    for guest in character:
        _invite(turn, group, guest)


def _invite(turn: Groups, group: Group, guest: Person) -> None:
    if guest in group.members:
        raise Refusal(f"{turn.name(guest)} is a member already.")
    if not turn.get(Invitation, guest, group.id):
        turn.put(Invitation(character=guest, group=group.id))
        heading = f"{turn.name(turn.actor)} invites you to {group.name}, {article(group.type)}"
        turn.tell(guest, heading, Row("Answer", "Your sheet shows how to join."))
    turn.say(f"{turn.name(guest)} is invited to {group.name}.")


@groups.order("uninvite", leaders=True, proposed=True)
def uninvite(turn: Groups, group: Group, *, character: Person) -> None:
    """+influence/add uninvite <character>

    Takes back an invitation.

    Example: +influence/add uninvite Marek
    """
    turn.drop(Invitation(character=character, group=group.id))
    turn.say(f"{turn.name(character)} now has no invitation to {group.name}.")


@RULESET.verb("join", able=lambda turn: not groups.of(turn, turn.actor))
def join(turn: Groups, *, group: Group) -> None:
    """+influence/add join [<group>]

    Accepts an invitation. You start at rank 1.

    Example: +influence/add join Ash Choir
    """
    admit(turn, group, turn.actor)


@groups.order("leave", proposed=True)
def leave(turn: Groups, group: Group, *, name: str) -> None:
    """+influence/add leave <group>

    Leaves your group. You lose your rank, and it loses the dots that you lent.

    Example: +influence/add leave Ash Choir
    """
    if not names.matches(name, [group.name]):
        raise UsageError(f"To be sure, give your group's name: {group.name}.")
    release(turn, group, turn.actor)


@groups.order("colony", leaders=True, able=lambda turn, group: group.type == "coterie")
def colony(turn: Groups, group: Group, *, forever: bool) -> None:
    """+influence/add colony forever

    Makes a coterie a colony, which cannot be undone.

    Example: +influence/add colony forever
    """
    if group.type != "coterie":
        raise Refusal(f"Only a coterie can become a colony, and yours is {article(group.type)}.")
    groups.change(turn, group, type="colony")
    groups.tell(turn, group, f"{group.name} is now a colony")


def invitations(turn: Groups, person: Person) -> list[Group]:
    return [groups.by_id(turn, each.group) for each in turn.all(Invitation, person)]


def inviting(turn: Groups, typed: str) -> Group:
    """Finds a group that has invited the actor. If there is only one, it need not be named."""
    offers = {each.name: each for each in invitations(turn, turn.actor)}
    if not offers:
        raise Refusal("No group has invited you. Ask one of its leaders to.")
    typed = required(typed or (next(iter(offers)) if len(offers) == 1 else ""), "Say which group.")
    return names.pick(typed, offers, "You have no invitation from")


def admit(turn: Groups, group: Group, person: Person) -> None:
    if current := groups.of(turn, person):
        raise Refusal(f"{turn.name(person)} can be in only one group. Leave {current.name} first.")
    require_venue(turn, group, person)
    turn.drop(Invitation(character=person, group=group.id))
    turn.put(Member(character=person, group=group.id))
    group = groups.change(turn, group, members=(*group.members, person))
    groups.tell(turn, group, f"{turn.name(person)} joins {group.name}")
    reopen(turn, group)


def release(turn: Groups, group: Group, person: Person) -> None:
    groups.tell(turn, group, f"{turn.name(person)} leaves {group.name}")
    reopen(turn, group)
    turn.drop(groups.member(turn, group, person))
    group = groups.change(turn, group, members=tuple(who for who in group.members if who != person))
    if not group.proposed:
        warn_if_thin(turn, group)
    elif not group.members:
        groups.forget(turn, group)
    elif not groups.has_top_rank(turn, group):
        turn.put(Member(character=group.members[0], group=group.id, rank=group.esotery))


def reopen(turn: Groups, group: Group) -> None:
    """A storyteller must approve the sheet as it is, so any change takes it off the desk."""
    if turn.waiting(Charter, group.id):
        turn.cancel(Charter(group=group.id))
        groups.tell(turn, group, f"{group.name} has changed, so it must be submitted again")


def venue(turn: Groups, person: Person) -> str:
    return (turn.get(Nature, person) or Nature(character=person)).venue


def require_venue(turn: Groups, group: Group, person: Person) -> None:
    if (theirs := venue(turn, person)) not in ("mortal", VENUE_OF[group.type]):
        raise Refusal(
            f"{turn.name(person)} is of the {theirs} venue, which {article(group.type)} cannot "
            "take. If that is wrong, a storyteller can change it."
        )


def players(turn: Groups, group: Group) -> list[Person]:
    return [who for who in groups.present(turn, group) if not turn.is_npc(who)]


def warn_if_thin(turn: Groups, group: Group) -> None:
    if group.npc:
        return
    if len(players(turn, group)) < (least := turn.rules.founding.players):
        turn.tell_staff(f"{group.name} has fewer than {least} player characters.", *group.members)
    elif not groups.has_top_rank(turn, group):
        turn.tell_staff(f"No one in {group.name} has rank {group.esotery}.", *group.members)

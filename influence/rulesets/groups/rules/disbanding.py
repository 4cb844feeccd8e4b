"""The end of a group, which only a storyteller can confirm."""

from influence.rulesets.groups.rules import groups, war
from influence.rulesets.groups.rules.events import Ending
from influence.rulesets.groups.rules.state import Action, Group, Groups


@groups.order("disband", leaders=True)
def disband(turn: Groups, group: Group) -> None:
    """+influence/add disband[: <why>]

    Asks the storytellers to end the group for good.

    Example: +influence/add disband: We have nothing left to sing.
    """
    question = f"{turn.name(turn.actor)} asks to disband it. Does it end?\n{turn.text}"
    groups.ask(turn, Ending(group=group.id), question.strip(), ("disband", "spare"))
    heading = f"{turn.name(turn.actor)} asks the storytellers to disband {group.name}"
    groups.tell(turn, group, heading, prose=turn.text)


@groups.on(Ending)
def decided(turn: Groups, group: Group, event: Ending) -> None:
    if turn.text == "disband":
        dissolve(turn, group)
    else:
        groups.tell(turn, group, f"{group.name} is not disbanded")


def dissolve(turn: Groups, group: Group) -> None:
    for action in turn.all(Action):
        if group.id in (action.group, action.other):
            war.end(turn, action)
    for other in turn.all(Group):
        if group.id in (*other.bonds, *other.knows):
            bonds = tuple(each for each in other.bonds if each != group.id)
            knows = tuple(each for each in other.knows if each != group.id)
            groups.change(turn, other, bonds=bonds, knows=knows)
    groups.tell(turn, group, f"{group.name} has disbanded")
    for person in group.members:
        member = groups.member(turn, group, person)
        if member.obsessed:
            turn.tell(person, f"Your Obsession ends with {group.name}")
        turn.drop(member)
    groups.forget(turn, group)
    turn.say(f"{group.name} has disbanded.")
    if not group.secret and not group.proposed:
        turn.news(f"{group.name} is no more")

"""The price of an action, which storytellers choose."""

from datetime import timedelta

from influence.rulesets.groups.rules import conditions, groups, harm
from influence.rulesets.groups.rules.events import Complication, NewCondition, Split, Telling, Wound
from influence.rulesets.groups.rules.state import CASUALTIES, SHAKEN_FAITH, Group, Groups
from influence.rulesets.groups.rules.track import KINDS, LETHAL
from influence.text.names import fold
from influence.text.words import counted

_CONDITIONS = {"casualties": CASUALTIES, "shaken faith": SHAKEN_FAITH, "debt": "Indebted"}
_STORIES = {
    "enemy": "makes an enemy",
    "notice": "is noticed from above",
    "problem": "finds a deeper problem",
}
MENU = (*_CONDITIONS, "strain", *_STORIES, "damage", "side effect", "none")
_STRAIN = 2
_WOUNDS = tuple(f"{points} {kind}" for kind in KINDS for points in (1, 2, 3))
_TIME_TO_SPLIT = timedelta(days=3)


def owe(turn: Groups, group: Group, count: int, cause: str, *also: str) -> None:
    for nth in range(1, count + 1):
        event = Complication(group=group.id, number=groups.next_question(turn, group))
        question = f"choose complication {nth} of {count} for {cause}. Strain is {_STRAIN} lethal."
        groups.ask(turn, event, question, MENU, *also)


def offer_for_coup(turn: Groups, group: Group) -> None:
    event = Complication.of_coup(group.id)
    groups.ask(turn, event, "does the coup bring a complication this chapter?", MENU)


def divide(turn: Groups, group: Group, ally: Group, total: int, cause: str) -> None:
    number = groups.next_question(turn, group)
    event = Split(group=group.id, number=number, ally=ally.id, total=total, cause=cause)
    question = (
        f"{cause} cost {counted(total, 'complication')}. "
        f"How many does {group.name} take, leaving the rest to {ally.name}?"
    )
    options = [str(share) for share in range(total + 1)]
    if chooser := groups.speaker(turn, group):
        turn.ask(chooser, event, question, options, default=(_TIME_TO_SPLIT, str(-(-total // 2))))
    else:
        groups.ask(turn, event, question, options, ally.id)


def ask_for_condition(turn: Groups, group: Group, why: str, *also: str) -> None:
    event = NewCondition(group=group.id, number=groups.next_question(turn, group))
    groups.ask(turn, event, f"{why} Name the Condition that it gains, or say none.", (), *also)


def ask_for_words(turn: Groups, group: Group, heading: str, brief: str, ally: str = "") -> None:
    number = groups.next_question(turn, group)
    event = Telling(group=group.id, number=number, heading=heading, ally=ally)
    groups.ask(turn, event, brief, (), ally)


@groups.on(Complication)
def chosen(turn: Groups, group: Group, event: Complication) -> None:
    choice = turn.text
    if choice in _CONDITIONS:
        conditions.inflict(turn, group, _CONDITIONS[choice])
    elif choice in _STORIES:
        what = _STORIES[choice]
        ask_for_words(turn, group, f"{group.name} {what}", f"it {what}. What do its members learn?")
    elif choice == "strain":
        harm.hurt(turn, group, LETHAL, _STRAIN, "A complication.")
    elif choice == "damage":
        wound = Wound(group=group.id, number=groups.next_question(turn, group))
        groups.ask(turn, wound, "how much damage does the complication deal?", _WOUNDS)
    elif choice == "side effect":
        ask_for_condition(turn, group, "the action had a side effect.")


@groups.on(Split)
def divided(turn: Groups, group: Group, event: Split) -> None:
    ally = turn.get(Group, event.ally)
    kept = int(turn.text) if ally else event.total
    for each, share in ((group, kept), (ally, event.total - kept)):
        if each:
            heading = f"{each.name} takes {counted(share, 'complication')} for {event.cause}"
            groups.tell(turn, each, heading)
            owe(turn, each, share, event.cause)


@groups.on(Wound)
def wounded(turn: Groups, group: Group, event: Wound) -> None:
    points, kind = turn.text.split()
    harm.hurt(turn, group, kind, int(points), "A complication.")


@groups.on(NewCondition)
def condition_named(turn: Groups, group: Group, event: NewCondition) -> None:
    name, _, note = turn.text.partition(":")
    if fold(name).rstrip(".") != "none":
        conditions.inflict(turn, group, conditions.named(name), note.strip())


@groups.on(Telling)
def told(turn: Groups, group: Group, event: Telling) -> None:
    for each in (group, turn.get(Group, event.ally)):
        if each:
            groups.tell(turn, each, event.heading, prose=turn.text)

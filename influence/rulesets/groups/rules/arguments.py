"""The kinds of the verbs' arguments, and what each may be chosen from."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from influence.cycles.seam.arguments import (
    Character,
    Choice,
    Number,
    Options,
    Order,
    Several,
    Tick,
    Words,
    as_typed,
)
from influence.dice.again import Result
from influence.rulesets.groups.rules import (
    actions,
    benefits,
    conditions,
    groups,
    members,
    planning,
    sheet,
    staff_groups,
    tasks,
    war,
)
from influence.rulesets.groups.rules.state import (
    ATTRIBUTES,
    DETAILS,
    DOCTRINES,
    MOST_COMPLEXITY,
    MOST_DOTS,
    RULESET,
    VENUE_OF,
    Action,
    Group,
    Groups,
    Invitation,
    Part,
)
from influence.text import names
from influence.text.arguments import number_between, yes_or_no

_TERMS = (
    "[lead] [own <own pool>] [after <earlier tasks>] [days <days>] [parallel] [scene] "
    "[<circumstances>]"
)
_MOST_POINTS = 30
_NPC_ORDERS = (
    *("action", "task", "submit", "assist", "war", "strike", "contest", "withdraw"),
    *("schism", "adopt", "colony"),
)


Offered = Callable[[Groups, Group, Action | Part], bool]


def _held(offered: Offered, turn: Groups) -> dict[str, str]:
    if (group := groups.acting(turn)) is None:
        return {}
    return {
        str(each.number): f"{each.number}. {': '.join(sheet.summary(turn, each))}"
        for each in actions.known(turn, group)
        if offered(turn, group, each)
    }


def _numbers_and_titles(turn: Groups) -> list[str]:
    held = actions.known(turn, group) if (group := groups.acting(turn)) else []
    return [name for each in held for name in (str(each.number), actions.title(turn, each))]


def _action(
    offered: Offered, find: Callable[[Groups, Group, str], Action | Part] = actions.find
) -> Choice:
    return Choice(
        partial(_held, offered),
        also=_numbers_and_titles,
        read=lambda turn, typed: find(turn, groups.own(turn), typed),
    )


def _to_submit(turn: Groups) -> Options:
    if (group := groups.acting(turn)) and group.proposed:
        return {"proposal": "The proposal for the group"}
    return _held(planning.is_ready, turn)


def _others(turn: Groups) -> list[str]:
    known = groups.known(turn, groups.acting(turn))
    # A storyteller who gives an NPC group's order stands aside from their own group.
    return sorted(n for n, e in known.items() if not turn.acting_for or turn.may_see(*e.members))


def _fellows(turn: Groups) -> list[str]:
    group = groups.acting(turn)
    return (
        [turn.name(who) for who in groups.present(turn, group) if who != turn.actor]
        if group
        else []
    )


def _invited(turn: Groups) -> list[str]:
    group = groups.acting(turn)
    return [turn.name(e.character) for e in turn.all(Invitation) if group and e.group == group.id]


def _any_group(offered: Callable[[Group], object] = bool, label: str = "") -> Choice:
    def seen(turn: Groups) -> list[Group]:
        return [each for each in turn.all(Group) if turn.may_see(*groups.touched(turn, each))]

    return Choice(
        lambda turn: sorted(each.name for each in seen(turn) if offered(each)),
        label,
        also=lambda turn: [each.name for each in seen(turn)],
        read=groups.judged,
    )


def _doctrines(turn: Groups) -> dict[str, str]:
    details = group.details if (group := groups.acting(turn)) else {}
    return {str(n): f"{n}. {details.get(each, '')}" for n, each in enumerate(DOCTRINES, 1)}


def _doctrine(turn: Groups, typed: str) -> str:
    return DOCTRINES[number_between(typed, "the Doctrine", 1, len(DOCTRINES)) - 1]


def _field(fields: tuple[str, ...]) -> Choice:
    def read(turn: Groups, typed: str) -> str:
        spaced = re.sub(r"(?<=[a-z])(?=[0-9])", " ", typed)
        return names.pick_name(spaced, fields, "The sheet has no field")

    return Choice(lambda turn: fields, read=read)


def _verdict(turn: Groups, typed: str) -> Result:
    return names.pick(typed, {each.value: each for each in Result}, "No verdict is")


_OTHER = Choice(_others, read=lambda turn, typed: groups.other(turn, groups.own(turn), typed))
_FOUNDED = _any_group(lambda group: not group.proposed)
_YES_OR_NO = Choice(read=lambda turn, typed: yes_or_no(typed, "your choice"), key="yes")

RULESET.arguments(
    {
        "type": Choice(lambda turn: list(VENUE_OF), key="sort"),
        **{rating: Number(1, staff_groups.MOST_RATING) for rating in (*ATTRIBUTES, "esotery")},
        "attribute": Choice(lambda turn: ATTRIBUTES),
        "field": _field(DETAILS),
        "dots": Number(0, MOST_DOTS),
        "1-3": Choice(_doctrines, "Doctrine", key="doctrine", read=_doctrine),
        "group": _OTHER,
        "action: group": replace(_OTHER, label="Together with", blank="No one", key="ally"),
        "war: group": replace(_OTHER, key="enemy"),
        "join: group": Choice(
            lambda turn: (e.name for e in members.invitations(turn, turn.actor)),
            read=members.inviting,
        ),
        "leave: group": Words("To be sure, your group's name", key="name"),
        "uninvite: character": Choice(_invited, read=lambda turn, typed: turn.find(typed)),
        "complexity": Number(1, MOST_COMPLEXITY),
        "action": _action(lambda turn, group, held: True),
        "task: action": _action(planning.takes_tasks, actions.own),
        "submit: action": Choice(
            _to_submit, "What to send", also=_numbers_and_titles, read=as_typed
        ),
        "assist: action": _action(planning.is_an_offer),
        "strike: action": _action(war.awaits_a_blow, actions.own),
        "contest: action": _action(war.is_unresisted),
        "withdraw: action": _action(war.can_withdraw),
        "task": Number(1, label="The task's number"),
        "task: task": Number(1, label="Replace the task with this number"),
        "terms": _TERMS,
        "earlier tasks": Words(
            "After the tasks with these numbers",
            shape="[0-9]+(?:(?:[ ,#]|and)+[0-9]+)*",
            key="after",
            read=tasks.earlier,
        ),
        "own pool": Number(1, tasks.MOST_DICE, "Roll your own pool of this many dice", key="own"),
        "days": Words("Days that it takes", shape=r"[0-9]+(?:\.[0-9]+)?", read=tasks.days),
        "circumstances": Several(tasks.circumstances, also=tasks.spellings, read=tasks.modifier),
        "lead": Tick("You lead it", also=("lead bonus",)),
        "parallel": Tick("It runs beside the task before"),
        "scene": Tick("It is played as a scene"),
        "secret": Tick("The group is secret"),
        "override": Tick(key="approve"),
        "return": Tick(key="returned"),
        "forever": Tick("This cannot be undone"),
        "virtue|creed|aspiration|heresy": Choice(
            benefits.claims, "What you lived up to", key="what", read=benefits.claim_named
        ),
        "members": Several(_fellows, "Who else did so", leads=("",), read=benefits.fellow),
        "purge|resolve|splinter": Choice(label="How it ends", key="way"),
        "yes|no": replace(_YES_OR_NO, label="Keep experience for replacing lent dots"),
        "staff: group": _any_group(),
        **{f"staff {verb}: group": _FOUNDED for verb in ("bond", "reveal", "damage", "heal")},
        "staff thaw: group": _any_group(lambda group: group.held),
        "staff clear: group": _any_group(lambda group: group.conditions),
        "staff breach: group": _any_group(lambda group: group.members),
        "NPC group": replace(_any_group(lambda group: group.npc), key="group"),
        "to which group": replace(_FOUNDED, key="learner"),
        "staff: action": Number(1, label="The action's number"),
        "staff: terms": (
            f"[power|finesse|resistance] [opposed <n>] [bonus <n>] {_TERMS} [no <terms to remove>]"
        ),
        "staff: lead": Tick("Its leader rolls the group's pool", also=("lead bonus",)),
        "staff: own pool": Number(1, tasks.MOST_DICE, "Its leader's own pool", key="own"),
        "power|finesse|resistance": Choice(label="Attribute", blank="As it is", key="attribute"),
        "opposed": Number(1, tasks.MOST_DICE, "Dice that oppose it"),
        "bonus": Number(-tasks.MOST_DICE, tasks.MOST_DICE, "Bonus dice"),
        "terms to remove": Several(tasks.removable, key="without"),
        "staff: field": _field(staff_groups.FIELDS),
        "staff freeze: days": Number(1, 1000, "Days that it lasts"),
        "staff: n": Number(1, _MOST_POINTS, "Points", key="points"),
        "staff rank: character": Character(key="name", read=as_typed),
        "member": Character(key="name", read=as_typed),
        "rank": Number(0),
        "successes": Number(1, _MOST_POINTS),
        "people": Number(0, label="People whom it reaches"),
        "Condition": Words(among=lambda turn: list(conditions.EFFECTS), key="name"),
        "order": Order(_NPC_ORDERS),
        "mortal|vampire|werewolf|sin-eater": Choice(label="Venue", key="venue"),
        "open|secret|revealed": Choice(label="The breach is", key="how"),
        "bashing|lethal|aggravated": Choice(label="Kind", key="kind"),
        "success|failure|exceptional|dramatic": Choice(
            label="Verdict",
            also=lambda turn: [e.value for e in Result],
            key="result",
            read=_verdict,
        ),
        "staff bond: yes|no": replace(_YES_OR_NO, label="Are they bonded?", blank="Yes"),
    }
)

"""Gaining and resolving Conditions. Five have rules, and any other is a label."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from influence.core import limits
from influence.cycles.seam import Row
from influence.dice import again
from influence.errors import Refusal
from influence.rulesets.groups.rules import groups
from influence.rulesets.groups.rules.events import Complication, Conversion, Crisis, Naming
from influence.rulesets.groups.rules.state import (
    CASUALTIES,
    COUP,
    DIMINISHED,
    DOCTRINES,
    HERESY,
    SHAKEN_FAITH,
    Condition,
    Group,
    Groups,
)
from influence.text.marks import mention
from influence.text.names import fold
from influence.text.words import listed

EFFECTS = {
    CASUALTIES: "Power is 2 lower, until a whole chapter of rest or an agreed death.",
    DIMINISHED: "A member pays 1 Willpower to begin each action.",
    SHAKEN_FAITH: "The Virtue restores only 1 Willpower, and doubt grows each chapter.",
    COUP: "Every task is a chance die, until a purge or a common threat.",
    HERESY: "The heretics contest every task, and may replace a Doctrine.",
}
_TO_NAME = {
    CASUALTIES: "which Retainer or other NPC is among the injured?",
    HERESY: "what is the heretical Doctrine?",
}
_FAITH_DICE = 10


def named(typed: str) -> str:
    name = limits.one_line(typed, limits.NAME_LENGTH, "The Condition's name")
    spellings = {"coup": COUP, "shaken": SHAKEN_FAITH} | {fold(each): each for each in EFFECTS}
    return spellings.get(fold(name), name.title() if name.islower() else name)


def inflict(turn: Groups, group: Group, name: str, note: str = "") -> None:
    group = groups.by_id(turn, group.id)
    if name in group.conditions:
        if name == SHAKEN_FAITH:
            _ask_what_follows(turn, group)
        amend(turn, group, name, new=True, note=note or group.conditions[name].note)
        return
    groups.change(turn, group, conditions=group.conditions | {name: Condition(note=note, new=True)})
    rows = [Row("Effect", EFFECTS[name], "warn")] if name in EFFECTS else []
    groups.tell(turn, group, f"{group.name} gains the Condition {name}", *rows, prose=note)
    if name in _TO_NAME and not note:
        groups.ask(turn, Naming(group=group.id, condition=name), _TO_NAME[name])


def amend(turn: Groups, group: Group, name: str, **fields: Any) -> Condition:
    held = groups.by_id(turn, group.id).conditions
    condition = replace(held[name], **fields)
    groups.change(turn, group, conditions=held | {name: condition})
    return condition


def resolve(turn: Groups, group: Group, name: str, why: str) -> None:
    """Ends a Condition and pays its Willpower. It does nothing if the group lacks the Condition."""
    held = groups.by_id(turn, group.id).conditions
    if name not in held:
        return
    groups.change(turn, group, conditions={key: held[key] for key in held if key != name})
    turn.cancel(Naming(group=group.id, condition=name))
    if name == SHAKEN_FAITH:
        turn.cancel(Crisis(group=group.id, cause=name))
    if name == COUP:
        turn.cancel(Complication.of_coup(group.id))
    if name == HERESY:
        turn.cancel(Conversion(group=group.id))
    rows = Row("Why", why), Row("Willpower", "Each member regains 1.", "good")
    groups.tell(turn, group, f"{group.name} is free of {name}", *rows)


def end_chapter(turn: Groups, group: Group) -> None:
    if SHAKEN_FAITH in group.conditions:
        _doubt(turn, group)
    if CASUALTIES in group.conditions:
        if group.conditions[CASUALTIES].new:
            amend(turn, group, CASUALTIES, new=False)
        elif not group.acted:
            resolve(turn, group, CASUALTIES, "It rested for a whole chapter.")


def _has(name: str) -> Callable[[Groups, Group], object]:
    return lambda turn, group: name in group.conditions and group.conditions[name].note


@groups.order("mourn", able=_has(CASUALTIES))
def mourn(turn: Groups, group: Group) -> None:
    """+influence/add mourn

    Agrees that the injured NPC has died. Casualties ends once every member in play agrees.

    Example: +influence/add mourn
    """
    casualties = _held(group, CASUALTIES)
    agreed = tuple(dict.fromkeys((*casualties.agreed, turn.actor)))
    amend(turn, group, CASUALTIES, agreed=agreed)
    if left := [turn.name(who) for who in groups.present(turn, group) if who not in agreed]:
        turn.say(f"You agree to the death. It also takes the word of {listed(left)}.")
    else:
        resolve(turn, group, CASUALTIES, f"All agreed to the death of {casualties.note}")


@groups.order("adopt", leaders=True, able=_has(HERESY))
def adopt(turn: Groups, group: Group, *, doctrine: str) -> None:
    """+influence/add adopt <1-3>

    Ends a Heresy by taking it up, in place of that Doctrine.

    Example: +influence/add adopt 3
    """
    _convert(turn, group, doctrine)


@groups.on(Conversion)
def heresy_prevails(turn: Groups, group: Group, event: Conversion) -> None:
    if turn.text in DOCTRINES:
        _convert(turn, group, turn.text)


@groups.on(Naming)
def name_given(turn: Groups, group: Group, event: Naming) -> None:
    amend(turn, group, event.condition, note=turn.text)
    groups.tell(turn, group, f"{event.condition} in {group.name}", prose=turn.text)


@groups.on(Crisis)
def crisis_chosen(turn: Groups, group: Group, event: Crisis) -> None:
    if event.cause == SHAKEN_FAITH:
        resolve(turn, group, SHAKEN_FAITH, "It has become something worse.")
    if turn.text != "neither":
        inflict(turn, group, named(turn.text))


def _held(group: Group, name: str) -> Condition:
    """Refuses unless the group has the Condition, and a storyteller has given its particulars."""
    if name not in group.conditions:
        raise Refusal(
            f"{group.name} does not have {name}. {mention('+influence')} shows its Conditions."
        )
    if not group.conditions[name].note:
        raise Refusal(f"A storyteller has yet to answer this: {_TO_NAME[name]} Try after that.")
    return group.conditions[name]


def _convert(turn: Groups, group: Group, doctrine: str) -> None:
    heresy = _held(group, HERESY).note
    groups.change(turn, group, details=group.details | {doctrine: heresy})
    resolve(turn, group, HERESY, f"It is now {doctrine.title()}: {heresy}")


def _doubt(turn: Groups, group: Group) -> None:
    tally, breaking = group.conditions[SHAKEN_FAITH].tally, turn.rules.faith_breaks_at
    if tally < breaking:
        dice = turn.dice(groups.speaker(turn, group), f"{group.name}: {SHAKEN_FAITH}")
        roll = again.throw(_FAITH_DICE - group.dots("resistance"), dice)
        tally = amend(turn, group, SHAKEN_FAITH, tally=tally + roll.successes).tally
        rows = Row("Roll", str(roll)), Row("Tally", f"{tally} of {breaking}", "warn")
        groups.tell(turn, group, f"Doubt spreads in {group.name}", *rows)
    if tally >= breaking:
        _ask_what_follows(turn, group)


def _ask_what_follows(turn: Groups, group: Group) -> None:
    event = Crisis(group=group.id, cause=SHAKEN_FAITH)
    groups.ask(turn, event, "its Shaken Faith has broken. What replaces it?", ("coup", "heresy"))

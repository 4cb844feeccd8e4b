"""A storyteller's verbs for actions, damage and Conditions."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from influence.core.actor import Role
from influence.dice.again import Result
from influence.errors import Refusal
from influence.rulesets.groups.rules import (
    actions,
    complications,
    conditions,
    groups,
    harm,
    planning,
    rolling,
    tasks,
)
from influence.rulesets.groups.rules.events import Thaw
from influence.rulesets.groups.rules.state import RULESET, Action, Group, Groups
from influence.text import names
from influence.text.arguments import number_between
from influence.text.marks import mention
from influence.text.screens import hint
from influence.text.words import counted


@RULESET.verb("adjust", role=Role.STORYTELLER)
def adjust(
    turn: Groups, *, group: Group, action: int, task: int = 0, complexity: int = 0, **terms: Any
) -> None:
    """+influence/staff adjust <group>/<action>.<task> <terms>[: <the step>]
    +influence/staff adjust <group>/<action> complexity <n>

    Sets a task's terms, or an action's Complexity. Besides a player's terms there are opposed
    <dice>, which players never see, and bonus <dice>. Put no before a term to remove it.

    Example: +influence/staff adjust Ash Choir/1.1 watched days 3 opposed 4
    """
    plan = _action(turn, group, action)
    if task:
        plan = _with_terms(turn, group, plan, _task_number(plan, task), terms)
    elif not plan.enemy:
        plan = replace(plan, complexity=complexity)
        groups.tell(turn, group, f"{plan.title} is now Complexity {plan.complexity}")
        turn.say(f"{plan.title} is now Complexity {plan.complexity}.")
    else:
        raise Refusal("A war has no Complexity. Adjust one of its tasks.")
    turn.put(plan)
    if plan.state == "submitted":
        planning.refer(turn, plan)
        turn.say(
            hint(
                f"Its question is asked afresh, under a new tag. {mention('+cycle/queue')} lists "
                "it."
            )
        )


@RULESET.verb("verdict", role=Role.STORYTELLER)
def verdict(turn: Groups, *, group: Group, action: int, task: int, result: Result) -> None:
    """+influence/staff verdict <group>/<action>.<task> success|failure|exceptional|dramatic

    Settles a task that is under way, by a scene in place of its roll.

    Example: +influence/staff verdict Ash Choir/3.1 success
    """
    plan = _action(turn, group, action)
    number = _task_number(plan, task)
    if plan.tasks[number - 1].state != "running":
        raise Refusal(
            f"Task {number} is not under way. {mention('+influence/staff inspect')} shows which is."
        )
    rolling.judge(turn, plan, number, result)
    turn.say(f"Task {number} of {plan.title}: {result.value}.")


@RULESET.verb("damage", role=Role.STORYTELLER)
def damage(turn: Groups, *, group: Group, points: int, kind: str) -> None:
    """+influence/staff damage <group>/<n> bashing|lethal|aggravated[: <why>]

    Deals damage to a group's Congregation.

    Example: +influence/staff damage Ash Choir/2 lethal: The chapel burns.
    """
    harm.hurt(turn, _founded(group), kind, points, turn.text or "A storyteller's ruling.")
    _show_track(turn, group)


@RULESET.verb("heal", role=Role.STORYTELLER)
def heal(turn: Groups, *, group: Group, points: int, kind: str) -> None:
    """+influence/staff heal <group>/<n> bashing|lethal|aggravated

    Removes damage that is not frozen.

    Example: +influence/staff heal Ash Choir/1 lethal
    """
    harm.heal(turn, _founded(group), kind, points)
    _show_track(turn, group)


@RULESET.verb("freeze", role=Role.STORYTELLER)
def freeze(turn: Groups, *, group: Group, successes: int, people: int, days: int = 0) -> None:
    """+influence/staff freeze <group>/<successes> reach <people> [days <n>]

    Freezes a lethal box for each success of a power that compels loyalty. With no days, it lasts
    until you use thaw.

    Example: +influence/staff freeze Ash Choir/2 reach 30 days 7
    """
    needed = turn.rules.freeze_reach * group.dots("resistance")
    if people < needed:
        raise Refusal(f"It takes a power that reaches {needed} people to hold {group.name}.")
    track = group.track.freeze(successes)
    if track == group.track:
        raise Refusal(f"{group.name} has no lethal damage left to freeze.")
    group = groups.change(turn, group, track=track, held=True)
    turn.cancel(end := Thaw(group=group.id))
    if days:
        turn.after(timedelta(days=days), end)
    groups.tell(turn, group, f"A power holds {group.name} together", harm.congregation(group))
    harm.settle(turn, group)
    _show_track(turn, group)


@RULESET.verb("thaw", role=Role.STORYTELLER)
def thaw(turn: Groups, *, group: Group) -> None:
    """+influence/staff thaw <group>

    Ends the power that holds a group. It is Diminished, and if still split it bleeds for every
    day that it was spared.

    Example: +influence/staff thaw Slag Dogs
    """
    if not group.held:
        raise Refusal(f"No power holds {group.name}. Use freeze to record one.")
    turn.cancel(end := Thaw(group=group.id))
    harm.thaw(turn, group, end)
    _show_track(turn, group)


@RULESET.verb("condition", role=Role.STORYTELLER)
def condition(turn: Groups, *, group: Group, name: str) -> None:
    """+influence/staff condition <group>/<Condition>[: <particulars>]

    Gives a group a Condition. The particulars of Casualties are who is hurt, and those of Heresy
    are its Doctrine.

    Example: +influence/staff condition Ash Choir/Connected: The night court.
    """
    conditions.inflict(turn, group, name := conditions.named(name), turn.text)
    turn.say(f"{group.name} has {name}.")


@RULESET.verb("clear", role=Role.STORYTELLER)
def clear(turn: Groups, *, group: Group, name: str) -> None:
    """+influence/staff clear <group>/<Condition>[: <why>]

    Resolves a Condition, which gives each member 1 Willpower.

    Example: +influence/staff clear Slag Dogs/Heresy: The heretics are driven out.
    """
    name = names.pick_name(name, group.conditions, f"{group.name} has no Condition")
    conditions.resolve(turn, group, name, turn.text or "A storyteller's ruling.")
    turn.say(f"{group.name} is free of {name}.")


@RULESET.verb("complication", role=Role.STORYTELLER)
def complication(turn: Groups, *, group: Group) -> None:
    """+influence/staff complication <group>[: <what for>]

    Puts one more complication for a group on the desk.

    Example: +influence/staff complication Ash Choir: the riot
    """
    complications.owe(turn, group, 1, turn.text or "a storyteller's ruling")
    turn.say(f"It is on the desk. {mention('+cycle/queue')} lists it.")


@RULESET.verb("tell", role=Role.STORYTELLER)
def tell(turn: Groups, *, group: Group) -> None:
    """+influence/staff tell <group>: <text>

    Writes to every member, such as to say why a plan was returned.

    Example: +influence/staff tell Ash Choir: The lease needs a step about the money.
    """
    groups.tell(turn, group, f"A storyteller writes to {group.name}", prose=turn.text)
    turn.say(f"Told {counted(len(groups.present(turn, group)), 'member')} of {group.name}.")


def _action(turn: Groups, group: Group, number: int) -> Action:
    plan = actions.own(turn, group, str(number))
    if plan.other:
        turn.concerns(*groups.by_id(turn, plan.other).members)
    return plan


def _task_number(plan: Action, number: int) -> int:
    if not plan.tasks:
        raise Refusal(f"{plan.title} has no tasks yet. Its members add them.")
    return number_between(str(number), "the task", 1, len(plan.tasks))


def _with_terms(
    turn: Groups, group: Group, plan: Action, number: int, terms: dict[str, Any]
) -> Action:
    old = plan.tasks[number - 1]
    # A war's first task sets the terms of every later one.
    if old.state in ("done", "failed") and not (plan.enemy and number == 1):
        raise Refusal(f"Task {number} has been rolled. Adjust one that has not.")
    new = tasks.adjusted(turn, old, **terms)
    retimed = (tasks.length(new), new.scene, new.after) != (tasks.length(old), old.scene, old.after)
    if old.state == "running" and retimed:
        raise Refusal(f"Task {number} is under way, so its time is fixed. A verdict ends it early.")
    plan = replace(plan, tasks=(*plan.tasks[: number - 1], new, *plan.tasks[number:]))
    actions.check_order(plan)
    if replace(new, opposed=old.opposed) != old:
        groups.tell(turn, group, f"A storyteller has adjusted task {number} of {plan.title}")
    turn.say(f"Task {number} of {plan.title}: {tasks.for_desk(turn, group, plan, new)}.")
    return plan


def _founded(group: Group) -> Group:
    if group.proposed:
        raise Refusal(f"{group.name} is not founded yet. Approve it first.")
    return group


def _show_track(turn: Groups, group: Group) -> None:
    group = groups.by_id(turn, group.id)
    split = " It is in schism." if harm.is_split(group) else ""
    turn.say(f"{group.name}: {group.track.drawn(group.boxes)}.{split}")

"""A task's terms, and its pool and time."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from influence.dice import again
from influence.errors import Refusal
from influence.rulesets.groups.rules import groups
from influence.rulesets.groups.rules.state import (
    CASUALTIES,
    COUP,
    Action,
    Group,
    Groups,
    Task,
)
from influence.text import names, words
from influence.text.arguments import UsageError, number_between

_CIRCUMSTANCE = re.compile(r"(.*?)[\s:]*[+-]?([0-9]*)")
_LEADER, _CASUALTIES, _FAILED_PREREQUISITE = 2, -2, -2
MOST_DICE, _MOST_DAYS = 20, 90
# What a task has in place of each term that is removed.
_BLANKS: dict[str, dict[str, Any]] = {
    "after": {"after": ()},
    "lead": {"leader": None, "own_pool": 0},
    "own": {"own_pool": 0},
    "opposed": {"opposed": 0},
    "parallel": {"parallel": False},
    "scene": {"scene": False},
}


def drafted(turn: Groups, **terms: Any) -> Task:
    task = Task(text=turn.text, attribute="power", days=turn.rules.task_days)
    return _with_terms(turn, task, **terms)


def adjusted(turn: Groups, task: Task, without: Sequence[str] = (), **terms: Any) -> Task:
    if terms.keys() & {"lead", "own"} and not task.leader:
        raise Refusal("No member has offered to lead that task. They must add lead themselves.")
    task = _with_terms(turn, replace(task, text=turn.text or task.text), **terms)
    for word in without:
        kept = {name: dice for name, dice in task.modifiers.items() if name != word}
        task = replace(task, **_BLANKS.get(word, {"modifiers": kept}))
    return task


def length(task: Task) -> timedelta:
    return timedelta(days=task.days * (2 if "planned" in task.modifiers else 1))


def base_pool(group: Group, attribute: str) -> list[tuple[int, str]]:
    parts = [(group.dots(attribute), attribute.title()), (group.esotery, "Esotery")]
    if attribute == "power" and CASUALTIES in group.conditions:
        parts.append((_CASUALTIES, CASUALTIES))
    return parts


def pool(
    turn: Groups, group: Group, action: Action, task: Task, helped: int = 0
) -> tuple[int, str]:
    """The dice, and how they are made up. A leader who has gone adds nothing."""
    parts = base_pool(group, task.attribute)
    if task.leader and task.leader in groups.present(turn, group):
        leader = turn.name(task.leader)
        own = [(task.own_pool, f"{leader}'s own")]
        parts = own if task.own_pool else [*parts, (_LEADER, f"led by {leader}")]
    parts += [(dice, word) for word, dice in task.modifiers.items()]
    if any(action.tasks[number - 1].state == "failed" for number in task.after):
        parts.append((_FAILED_PREREQUISITE, "failed prerequisite"))
    if helped:
        parts.append((helped, "teamwork"))
    return totalled(group, parts)


def totalled(group: Group, parts: list[tuple[int, str]]) -> tuple[int, str]:
    if COUP in group.conditions:
        return 0, f"a chance die ({COUP})"
    dice = sum(number for number, _ in parts)
    return dice, f"{words.dice(dice) if dice > 0 else 'a chance die'} ({words.added_up(parts)})"


def described(turn: Groups, group: Group, action: Action, task: Task) -> str:
    days = length(task) / timedelta(days=1)
    terms = [pool(turn, group, action, task)[1], "1 day" if days == 1 else f"{days:g} days"]
    if task.after:
        terms.append(f"after {words.listed(map(str, task.after))}")
    if task.parallel:
        terms.append("in parallel")
    if task.scene:
        terms.append("as a scene")
    return ", ".join(terms)


def for_desk(turn: Groups, group: Group, action: Action, task: Task) -> str:
    """With its opposition, which players never see."""
    terms = described(turn, group, action, task)
    return f"{terms}, opposed by {task.opposed}" if task.opposed else terms


def show_odds(turn: Groups, group: Group, action: Action, task: Task) -> None:
    """Of the group's own roll, before any help or opposition."""
    dice, makeup = pool(turn, group, action, task)
    chances = again.result_chances(dice).items()
    turn.odds(makeup, [(result.name.title(), chance) for result, chance in chances])


def removable(turn: Groups) -> list[str]:
    return [*_BLANKS, "bonus", *turn.rules.modifiers]


def circumstances(turn: Groups) -> dict[str, str]:
    """Each one at each of its strengths."""
    return {
        f"{word} {abs(dice)}" if allowed[1:] else word: f"{word} ({dice:+})"
        for word, allowed in turn.rules.modifiers.items()
        for dice in allowed
    }


def spellings(turn: Groups) -> list[str]:
    return [f"{word} {abs(allowed[0])}" for word, allowed in turn.rules.modifiers.items()]


def modifier(turn: Groups, typed: str) -> tuple[str, int]:
    """Reads a circumstance, as in "breaking 2". With no number it has its first strength."""
    parts = _CIRCUMSTANCE.fullmatch(typed)
    name, strength = (parts[1], parts[2]) if parts and parts[1] else (typed, "")
    known = ("after", "days", "lead", "own", "parallel", "scene", *turn.rules.modifiers)
    fix = f"The terms are {words.listed(known)}."
    word = names.pick_name(name, turn.rules.modifiers, "A task has no term", fix)
    for dice in turn.rules.modifiers[word]:
        if strength in ("", str(abs(dice))):
            return word, dice
    choices = words.listed((f"{dice:+}" for dice in turn.rules.modifiers[word]), "or")
    raise Refusal(f"{word.title()} can be {choices}, not {strength}.")


def earlier(turn: Groups, typed: str) -> tuple[int, ...]:
    each = re.sub(r"[,#]|\band\b", " ", typed).split() or [""]
    return tuple(sorted({number_between(number, "the earlier task", 1, 99) for number in each}))


def days(turn: Groups, typed: str) -> float:
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,3})?", typed) or not 0 < float(typed) <= _MOST_DAYS:
        raise UsageError(f"Give the days as a number above 0, and up to {_MOST_DAYS}.")
    return float(typed)


def _with_terms(
    turn: Groups,
    task: Task,
    *,
    lead: bool = False,
    own: int = 0,
    bonus: int | None = None,
    circumstances: Sequence[tuple[str, int]] = (),
    **fields: Any,
) -> Task:
    """The other terms are the task's own fields."""
    if lead or own:
        fields |= {"leader": task.leader or turn.actor, "own_pool": own}
    added = dict(circumstances) | ({} if bonus is None else {"bonus": bonus})
    return replace(task, modifiers=task.modifiers | added, **fields)

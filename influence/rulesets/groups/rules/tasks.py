"""Reading a task's terms, and working out its pool and time."""

import re
from dataclasses import replace
from datetime import timedelta
from typing import Any

from influence.dice import again
from influence.errors import Refusal
from influence.rulesets.groups.rules import groups
from influence.rulesets.groups.rules.state import (
    ATTRIBUTES,
    CASUALTIES,
    COUP,
    Action,
    Group,
    Groups,
    Task,
)
from influence.text import names, words
from influence.text.arguments import UsageError, number_between

_TERM = re.compile(r"\s*(no\s+)?([a-z]+)((?:\s*[+-]?[0-9]{1,4}(?:\.[0-9]{1,3})?)*)")
_TERMS = ("after", "days", "lead", "own", "parallel", "scene")
_STAFF_TERMS = ("opposed", "bonus")
_LEADER, _CASUALTIES, _FAILED_PREREQUISITE = 2, -2, -2
_MOST_DICE, _MOST_DAYS = 20, 90


def drafted(turn: Groups, typed: str) -> Task:
    if not turn.text:
        raise UsageError("After a colon, say what the group does.")
    terms = _terms(turn, typed, ())
    if not any(word in ATTRIBUTES for word, _, _ in terms):
        raise UsageError("Say whether it uses power, finesse or resistance.")
    task = Task(text=turn.text, attribute="power", days=turn.rules.task_days)
    return _with_terms(turn, task, terms)


def adjusted(turn: Groups, task: Task, typed: str) -> Task:
    terms = _terms(turn, typed, _STAFF_TERMS)
    if any(word in ("lead", "own") and not off for word, _, off in terms) and not task.leader:
        raise Refusal("No member has offered to lead that task. They must add lead themselves.")
    return _with_terms(turn, replace(task, text=turn.text or task.text), terms)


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


def _terms(turn: Groups, typed: str, more: tuple[str, ...]) -> list[tuple[str, list[str], bool]]:
    """Each word, the numbers after it, and whether "no" came before it."""
    plain = re.sub(r"[:,#]|\band\b", " ", names.plain_punctuation(typed).lower())
    plain = re.sub(r"\blead\s+bonus\b", "lead", plain)
    if stray := _TERM.sub("", plain).strip():
        raise UsageError(f"{names.quoted(stray)} needs a word before it, as in days 2.")
    known = (*ATTRIBUTES, *_TERMS, *more, *turn.rules.modifiers)
    fix = f"The terms are {words.listed(known)}."
    terms = [
        (names.pick_name(word, known, "A task has no term", fix), numbers.split(), bool(off))
        for off, word, numbers in _TERM.findall(plain)
    ]
    for word, numbers, _ in terms:
        if numbers and word in (*ATTRIBUTES, "lead", "parallel", "scene"):
            raise UsageError(f"{word.title()} takes no number. Put a number after its word.")
    return terms


def _with_terms(turn: Groups, task: Task, terms: list[tuple[str, list[str], bool]]) -> Task:
    for word, numbers, off in terms:
        task = replace(task, **(_without(task, word) if off else _with(turn, task, word, numbers)))
    return task


def _with(turn: Groups, task: Task, word: str, numbers: list[str]) -> dict[str, Any]:
    value = " ".join(numbers)
    match word:
        case "power" | "finesse" | "resistance":
            return {"attribute": word}
        case "parallel" | "scene":
            return {word: True}
        case "after":
            earlier = {number_between(each, "the earlier task", 1, 99) for each in numbers or [""]}
            return {"after": tuple(sorted(earlier))}
        case "days":
            if len(numbers) != 1 or not 0 < float(value) <= _MOST_DAYS:
                raise UsageError(f"Give the days as a number above 0, and up to {_MOST_DAYS}.")
            return {"days": float(value)}
        case "lead":
            return {"leader": task.leader or turn.actor, "own_pool": 0}
        case "own":
            dice = number_between(value, "the leader's own pool", 1, _MOST_DICE)
            return {"leader": task.leader or turn.actor, "own_pool": dice}
        case "opposed":
            return {"opposed": number_between(value, "the opposing pool", 1, _MOST_DICE)}
        case "bonus":
            dice = number_between(value, "the bonus", -_MOST_DICE, _MOST_DICE)
            return {"modifiers": task.modifiers | {word: dice}}
    return {"modifiers": task.modifiers | {word: _modifier(turn, word, value)}}


def _without(task: Task, word: str) -> dict[str, Any]:
    if word in (*ATTRIBUTES, "days"):
        raise UsageError(f"A task cannot go without that. Give another value in place of {word}.")
    blanks: dict[str, dict[str, Any]] = {
        "after": {"after": ()},
        "lead": {"leader": None, "own_pool": 0},
        "own": {"own_pool": 0},
        "opposed": {"opposed": 0},
        "parallel": {"parallel": False},
        "scene": {"scene": False},
    }
    kept = {name: dice for name, dice in task.modifiers.items() if name != word}
    return blanks.get(word, {"modifiers": kept})


def _modifier(turn: Groups, word: str, value: str) -> int:
    allowed = turn.rules.modifiers[word]
    for dice in allowed:
        if value.lstrip("+-") in ("", str(abs(dice))):
            return dice
    choices = words.listed((f"{dice:+}" for dice in allowed), "or")
    raise Refusal(f"{word.title()} can be {choices}, not {value}.")

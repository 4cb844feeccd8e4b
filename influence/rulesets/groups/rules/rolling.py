"""A task falls due: teamwork, the roll, opposition, and the Effort that it makes."""

from dataclasses import dataclass, field, replace
from datetime import timedelta

from influence.cycles.seam import Row
from influence.dice import again
from influence.dice.again import Result, Roll
from influence.rulesets.groups.rules import actions, complications, conditions, groups, harm, tasks
from influence.rulesets.groups.rules.events import TaskDue
from influence.rulesets.groups.rules.state import COUP, HERESY, Action, Group, Groups, Task
from influence.rulesets.groups.rules.track import LETHAL
from influence.text.words import sentence

_EFFORT = {Result.EXCEPTIONAL: 2, Result.SUCCESS: 1, Result.FAILURE: 0, Result.DRAMATIC: 0}
_BUNGLED_HELP = -4


@dataclass
class Outcome:
    result: Result
    effort: int
    rows: list[Row] = field(default_factory=list)
    heresy_effort: int = 0
    enemy_effort: int = 0
    enemy_rows: list[Row] = field(default_factory=list)


@groups.on(TaskDue)
def falls_due(turn: Groups, group: Group, event: TaskDue) -> None:
    action = turn.get(Action, group.id, event.action)
    assert action is not None
    if turn.text in ("success", "failure"):
        judge(turn, action, event.task, Result(turn.text))
    elif any(harm.is_barred(turn, each) for each in actions.team(turn, action)):
        due = turn.after(timedelta(days=1), event)
        turn.put(actions.with_task(action, event.task, due=due))
    else:
        _finish(turn, action, event.task, _rolled(turn, group, action, event.task))


def judge(turn: Groups, action: Action, number: int, result: Result) -> None:
    turn.cancel(TaskDue(group=action.group, action=action.number, task=number))
    rows = [Row("Roll", "None: a storyteller gave the verdict.")]
    _finish(turn, action, number, Outcome(result, _EFFORT[result], rows))


def contests(turn: Groups, group: Group, action: Action) -> bool:
    """Whether a war's target rolls back."""
    enemy, part = groups.by_id(turn, action.enemy), groups.part_in(turn, action)
    paid = part is not None and part.committed and not harm.is_barred(turn, enemy)
    return paid or enemy.esotery >= group.esotery


def _rolled(turn: Groups, group: Group, action: Action, number: int) -> Outcome:
    task, label = action.tasks[number - 1], f"{action.title}, task {number}"
    helped, rows = _teamwork(turn, action, task, label) if action.ally else (0, [])
    dice, makeup = tasks.pool(turn, group, action, task, helped)
    roll = again.throw(dice, turn.dice(groups.speaker(turn, group, action.sponsor), label))
    rows += [Row("Pool", makeup), Row("Roll", str(roll))]
    outcome = Outcome(roll.result, _EFFORT[roll.result], rows)
    if action.enemy and contests(turn, group, action):
        _defend(turn, group, action, roll, outcome)
    if task.opposed:
        against = again.throw(task.opposed, turn.dice(None, label))
        if 0 < roll.successes <= against.successes:
            outcome.result, outcome.effort = Result.FAILURE, 0
            rows.append(Row("Opposed", "Someone worked against it, and was not beaten.", "bad"))
    if (heresy := group.conditions.get(HERESY)) and heresy.tally:
        against = again.throw(heresy.tally, turn.dice(None, label))
        won = against.successes > roll.successes
        rows.append(Row("Heresy", f"{against}, and it takes the Effort" if won else str(against)))
        if won:
            outcome.effort, outcome.heresy_effort = 0, _EFFORT[against.result]
    return outcome


def _teamwork(turn: Groups, action: Action, task: Task, label: str) -> tuple[int, list[Row]]:
    ally = groups.by_id(turn, action.ally)
    dice, _ = tasks.totalled(ally, tasks.base_pool(ally, task.attribute))
    roll = again.throw(dice, turn.dice(groups.speaker(turn, ally), f"Helping with {label}"))
    helped = _BUNGLED_HELP if roll.result is Result.DRAMATIC else roll.successes
    return helped, [Row("Help", f"{ally.name} rolls {roll}")]


def _defend(turn: Groups, group: Group, action: Action, attack: Roll, outcome: Outcome) -> None:
    """Each side sees its own dice, and who won."""
    enemy = groups.by_id(turn, action.enemy)
    dice, makeup = tasks.totalled(enemy, tasks.base_pool(enemy, "resistance"))
    roll = again.throw(dice, turn.dice(groups.speaker(turn, enemy), f"Resisting {group.name}"))
    if roll.successes >= attack.successes:
        outcome.effort = 0
    if roll.successes > attack.successes:
        outcome.enemy_effort = _EFFORT[roll.result]
    winner = group if outcome.effort else enemy if outcome.enemy_effort else None
    contest = Row("Contest", f"{winner.name} wins." if winner else "A tie.")
    outcome.rows.append(contest)
    outcome.enemy_rows += [Row("Pool", makeup), Row("Roll", str(roll)), contest]


def _finish(turn: Groups, action: Action, number: int, outcome: Outcome) -> None:
    result = outcome.result
    depended_on = any(number in task.after for task in action.tasks)
    setback = result is Result.DRAMATIC and depended_on
    action = turn.put(
        replace(
            actions.with_task(
                action, number, state="failed" if result.failed else "done", due=None
            ),
            effort=action.effort + outcome.effort,
            heresy_effort=action.heresy_effort + outcome.heresy_effort,
            failures=action.failures + result.failed,
            task_limit=action.task_limit - setback,
        )
    )
    rows = [*outcome.rows, _result_row(outcome, action)]
    if setback:
        rows.append(Row("Task Limit", f"Falls to {action.task_limit}.", "bad"))
    group, *_ = everyone = actions.team(turn, action)
    for each in everyone:
        groups.change(turn, each, acted=True)
        heading = f"{action.title}, task {number}"
        groups.tell(turn, each, heading, *rows, prose=action.tasks[number - 1].text)
    if result is Result.DRAMATIC or (result is Result.EXCEPTIONAL and outcome.effort):
        sort = "bad" if result.failed else "helpful"
        why = f"task {number} of {action.title} earns a {sort} Condition, by its {result.value}."
        complications.ask_for_condition(turn, group, why, action.other)
    if action.enemy:
        action = _strike(turn, group, action, outcome)
    actions.advance(turn, action)


def _result_row(outcome: Outcome, action: Action) -> Row:
    made = f"{outcome.effort or 'no'} Effort ({action.effort} so far)"
    outdone = not outcome.effort and not outcome.result.failed
    text = made if outdone else f"{outcome.result.value}: {made}"
    return Row("Result", sentence(text), "good" if outcome.effort else "bad")


def _strike(turn: Groups, group: Group, action: Action, outcome: Outcome) -> Action:
    enemy = groups.by_id(turn, action.enemy)
    result = Row("Result", "The blow does no harm.", "good")
    if outcome.effort:
        result = Row("Result", "The blow lands.", "bad")
    groups.tell(turn, enemy, f"{group.name} strikes at {enemy.name}", *outcome.enemy_rows, result)
    if outcome.effort:
        harm.hurt(turn, enemy, LETHAL, outcome.effort, f"The war with {group.name}.")
    if outcome.enemy_effort:
        harm.hurt(turn, group, LETHAL, outcome.enemy_effort, f"The war with {enemy.name}.")
    if action.effort >= enemy.boxes and outcome.effort and not action.toppled:
        action = replace(action, toppled=True)
        conditions.inflict(turn, enemy, COUP)
        groups.tell(turn, group, f"The war has brought a coup to {enemy.name}")
    if outcome.result.failed:
        complications.owe(turn, group, 1, f"a failure in its war on {enemy.name}", enemy.id)
    if group.npc or enemy.npc:
        news = f"{group.name} struck at {enemy.name}: {outcome.effort} lethal dealt"
        turn.tell_staff(f"{news}, {outcome.enemy_effort} taken.", *group.members, *enemy.members)
    return action

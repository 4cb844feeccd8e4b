"""An action's course: its slots, the order of its tasks, and its end."""

from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from influence.cycles.seam import Row
from influence.errors import Refusal
from influence.rulesets.groups.rules import complications, conditions, groups, harm, tasks
from influence.rulesets.groups.rules.events import Conversion, Plan, TaskDue
from influence.rulesets.groups.rules.state import (
    DIMINISHED,
    DOCTRINES,
    HERESY,
    Action,
    Group,
    Groups,
    Part,
)
from influence.text import arguments, names
from influence.text.names import fold
from influence.text.words import counted, listed

_TIME_SAVER = "good time management"


def find(turn: Groups, group: Group, typed: str) -> Action | Part:
    """By its number or its title."""
    if typed and arguments.as_number(typed) is None:
        return _titled(turn, group, typed)
    number = arguments.number(typed, "the action")
    found = turn.get(Action, group.id, number) or turn.get(Part, group.id, number)
    if found and is_open_to_reader(turn, found):
        return found
    raise Refusal(f"{group.name} has no action {number}. Its sheet lists those that it has.")


def _titled(turn: Groups, group: Group, typed: str) -> Action | Part:
    every = known(turn, group)
    titles = {title(turn, each): fold(title(turn, each)) for each in every}
    meant = names.pick(typed, titles, f"{group.name} has no action")
    found = [each for each in every if titles[title(turn, each)] == meant]
    if found[1:]:
        numbers = listed((str(each.number) for each in found), "or")
        raise Refusal(f"Several actions have that title. Give its number: {numbers}.")
    return found[0]


def known(turn: Groups, group: Group) -> list[Action | Part]:
    every: list[Action | Part] = [*turn.all(Action, group.id), *turn.all(Part, group.id)]
    return [each for each in every if is_open_to_reader(turn, each)]


def title(turn: Groups, held: Action | Part) -> str:
    """What its holder calls it. A war's target is not told the attacker's title."""
    if isinstance(held, Action):
        return held.title
    action, owner = whole(turn, held), groups.by_id(turn, held.owner)
    return f"War by {owner.name}" if action.enemy else f"{action.title} ({owner.name})"


def is_open_to_reader(turn: Groups, held: Action | Part) -> bool:
    """A storyteller is not shown plans against their own character's group."""
    if isinstance(held, Part) or not held.other:
        return True
    is_member = turn.actor in groups.by_id(turn, held.group).members
    return is_member or turn.may_see(*groups.by_id(turn, held.other).members)


def own(turn: Groups, group: Group, typed: str) -> Action:
    drafts = [] if typed else [a for a in turn.all(Action, group.id) if a.state == "draft"]
    found = find(turn, group, str(drafts[0].number) if len(drafts) == 1 else typed)
    if isinstance(found, Part):
        raise Refusal(f"Action {found.number} is another group's. Name one of your own.")
    return found


def whole(turn: Groups, part: Part) -> Action:
    action = turn.get(Action, part.owner, part.action)
    assert action is not None
    return action


def next_number(turn: Groups, group: Group) -> int:
    last = groups.by_id(turn, group.id).last_action
    return groups.change(turn, group, last_action=last + 1).last_action


def involve(turn: Groups, group: Group, action: Action) -> Part:
    """Makes the action, and whose it is, known to its ally or its target."""
    other = groups.by_id(turn, action.other)
    groups.introduce(turn, other, group)
    number = next_number(turn, other)
    return turn.put(Part(group=other.id, number=number, owner=group.id, action=action.number))


def team(turn: Groups, action: Action) -> list[Group]:
    return [groups.by_id(turn, each) for each in (action.group, action.ally) if each]


def with_task(action: Action, number: int, **fields: Any) -> Action:
    changed = replace(action.tasks[number - 1], **fields)
    return replace(action, tasks=(*action.tasks[: number - 1], changed, *action.tasks[number:]))


def check_order(action: Action) -> None:
    needs = {number: task.after for number, task in enumerate(action.tasks, 1)}
    if missing := {earlier for after in needs.values() for earlier in after} - needs.keys():
        raise Refusal(f"There is no task {min(missing)} to come after. Add that one first.")
    try:
        TopologicalSorter(needs).prepare()
    except CycleError:
        raise Refusal("A task would have to wait for itself. Change what it is after.") from None


def slots_used(turn: Groups, group: Group) -> int:
    under_way = (each for each in turn.all(Action, group.id) if each.state == "running")
    parts = sum(part.committed for part in turn.all(Part, group.id))
    return parts + sum(max(1, action.running) for action in under_way)


def has_room(turn: Groups, group: Group) -> bool:
    most = turn.rules.level(group.esotery).actions
    return not harm.is_barred(turn, group) and max(slots_used(turn, group), group.begun) < most


def require_room(turn: Groups, group: Group) -> None:
    most = turn.rules.level(group.esotery).actions
    harm.require_able(turn, group)
    if slots_used(turn, group) >= most:
        raise Refusal(f"{group.name} can run {counted(most, 'action')} at once. End one first.")
    if group.begun >= most:
        raise Refusal(
            f"{group.name} has begun its {counted(most, 'action')} for this story. "
            f"Wait for the new {turn.rules.story}."
        )


def spend(turn: Groups, group: Group) -> list[Row]:
    """Uses one of the story's actions, and says what else that costs."""
    require_room(turn, group)
    groups.change(turn, group, begun=group.begun + 1, acted=True)
    price = Row("Willpower", f"A member must spend 1, since {group.name} is Diminished.", "warn")
    return [price] if DIMINISHED in group.conditions else []


def task_limit(turn: Groups, action: Action) -> int:
    group, *allies = everyone = team(turn, action)
    ratings = [each.esotery for each in everyone]
    bonded = allies and action.ally in group.bonds
    return turn.rules.level(max(ratings) + 1 if bonded else min(ratings)).task_limit


def effort_needed(turn: Groups, group: Group, action: Action) -> int:
    lent = (name for who in group.members for name in groups.member(turn, group, who).lent)
    saves_time = _TIME_SAVER in map(fold, (*group.merits, *lent))
    return max(1, action.complexity - saves_time)


def advance(turn: Groups, action: Action) -> Action:
    """Starts every task that can start. A project with none left is concluded."""
    turn.put(action)
    while number := _next_task(turn, action):
        action = _start(turn, action, number)
    if not action.running and not action.enemy:
        conclude(turn, action)
    return action


def conclude(turn: Groups, action: Action, *, abandoned: bool = False) -> None:
    """Giving up escapes the shortfall, but not the failures."""
    group, *allies = everyone = team(turn, action)
    needed = effort_needed(turn, group, action)
    shortfall = 0 if abandoned else max(0, needed - action.effort)
    owed = action.failures + shortfall
    remove(turn, action)
    working = f"{owed} ({counted(action.failures, 'failure')} + {shortfall} Effort short)"
    rows = [Row("Effort", f"{action.effort} of {needed}")]
    if left := sum(task.state in ("waiting", "running") for task in action.tasks):
        rows.append(Row("Skipped", counted(left, "task")))
    rows.append(Row("Complications", working, "warn") if owed else Row("Complications", "None."))
    for each in everyone:
        groups.tell(turn, each, f"{action.title} is {'given up' if abandoned else 'done'}", *rows)
    if not abandoned:
        brief = f"{action.title} is done, at {counted(owed, 'complication')}. What comes of it?"
        heading = f"What came of {action.title}"
        complications.ask_for_words(turn, group, heading, f"{brief}\n{action.goal}", action.ally)
    if owed and action.ally in group.bonds:
        complications.divide(turn, group, allies[0], owed, action.title)
    else:
        for each in everyone:
            complications.owe(turn, each, owed, action.title)
            if not owed and not abandoned:
                conditions.resolve(turn, each, DIMINISHED, "An action ended with no complications.")
    weigh_heresy(turn, group, action)


def weigh_heresy(turn: Groups, group: Group, action: Action) -> None:
    if HERESY in group.conditions and action.heresy_effort > action.effort:
        held = "".join(f"\n{name}: {group.details.get(name, '')}" for name in DOCTRINES)
        question = f"its Heresy prevailed in {action.title}. Which Doctrine does it replace?{held}"
        groups.ask(turn, Conversion(group=group.id), question, (*DOCTRINES, "none"))


def recall(turn: Groups, action: Action) -> None:
    """Takes back its question and its offer, so that no one agrees to a plan since changed."""
    turn.cancel(Plan(group=action.group, number=action.number))
    if part := groups.part_in(turn, action):
        turn.drop(part)
        if action.state != "running":
            ally = groups.by_id(turn, part.group)
            groups.tell(turn, ally, f"The offer of {action.title} no longer stands")


def remove(turn: Groups, action: Action) -> None:
    recall(turn, action)
    for event, _ in turn.waiting(TaskDue, action.group, action.number):
        turn.cancel(event)
    turn.drop(action)


def _next_task(turn: Groups, action: Action) -> int | None:
    group = groups.by_id(turn, action.group)
    started = sum(task.state != "waiting" for task in action.tasks)
    if not action.enemy and started >= action.task_limit:
        return None
    has_a_slot = slots_used(turn, group) < turn.rules.level(group.esotery).actions
    for number, task in enumerate(action.tasks, 1):
        ready = all(action.tasks[each - 1].state in ("done", "failed") for each in task.after)
        may_start = not action.running or (task.parallel and has_a_slot)
        if task.state == "waiting" and ready and may_start:
            return number
    return None


def _start(turn: Groups, action: Action, number: int) -> Action:
    task, due = action.tasks[number - 1], None
    event = TaskDue(group=action.group, action=action.number, task=number)
    if task.scene:
        question = f"how did the scene for task {number} of {action.title} go?\n{task.text}"
        groups.ask(turn, event, question, ("success", "failure", "roll"), action.other)
    else:
        due = turn.after(tasks.length(task), event)
    everyone = [groups.change(turn, each, acted=True) for each in team(turn, action)]
    if task.leader and task.own_pool and task.leader in groups.present(turn, everyone[0]):
        cost = Row("Cost", "One of your own weekly actions.")
        turn.tell(task.leader, f"You lead task {number} of {action.title}", cost)
    return turn.put(with_task(action, number, state="running", due=due))

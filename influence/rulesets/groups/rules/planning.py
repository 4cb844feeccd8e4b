"""Drafting an action, and having it agreed."""

from dataclasses import replace
from typing import Any

from influence.core import limits
from influence.cycles.seam import Row
from influence.errors import Refusal
from influence.rulesets.groups.rules import actions, founding, groups, rolling, tasks
from influence.rulesets.groups.rules.events import Charter, Plan
from influence.rulesets.groups.rules.state import Action, Group, Groups, Part
from influence.text.arguments import number_between
from influence.text.marks import mention
from influence.text.screens import hint

_MOST_PLANS = 10
_MOST_TASKS = 15


@groups.order("action")
def draft_action(
    turn: Groups, group: Group, *, title: str, complexity: int, ally: Group | None = None
) -> None:
    """+influence/add action <title> complexity <1-10> [with <group>]: <goal>

    Drafts a group action. Add a task for each point of Complexity, and then a leader submits it.
    It normally reaches its goal, and the dice decide the price.

    Example: +influence/add action The Lease complexity 2: Own the chapel outright.
    """
    title = limits.one_line(title, limits.NAME_LENGTH, "The title")
    number = new_number(turn, group)
    draft = Action(group=group.id, number=number, title=title, goal=turn.text)
    turn.put(replace(draft, complexity=complexity, ally=ally.id if ally else ""))
    together = f", with {ally.name}" if ally else ""
    turn.say(f"Drafted action {number}: {title}, Complexity {complexity}{together}.")
    # A bonded pair's limit is higher, by as much as would give away the ally's Esotery.
    bonded = ally and ally.id in group.bonds
    if not bonded and complexity > (limit := turn.rules.level(group.esotery).task_limit):
        turn.say(f"That is past your Task Limit of {limit}, so a storyteller may turn it down.")
    turn.say(
        hint(f"Add each step: {groups.order_line(turn, f'task {number} <attribute>: <the step>')}")
    )


@groups.order("task", "step")
def add_task(turn: Groups, group: Group, *, action: Action, task: int = 0, **terms: Any) -> None:
    """+influence/add task <action>[.<task>] <attribute> [<terms>]: <the step>

    Adds a step to a draft, or rewrites one. A storyteller has the last word on its terms.

    The terms are after <tasks>, days <n>, parallel, scene, lead (+2 dice), own <dice> (you lead
    with your own pool, for a weekly action), planned (+1, at twice the time), touchstone, watched,
    rushed, violation, breaking <1-4>, and unskilled, equipment or abroad <1-3>.

    Example: +influence/add task 1 finesse after 1 lead: Charm the diocese's lawyer.
    """
    plan = action
    if plan.state == "running" or plan.enemy:
        fix = "Use strike." if plan.enemy else "Draft another action for more."
        raise Refusal(f"{plan.title} takes no more tasks. {fix}")
    if plan.state != "draft":
        groups.require_leader(turn, group)
        actions.recall(turn, plan)
        turn.say(f"{plan.title} is a draft again, and must be submitted afresh.")
    most = min(len(plan.tasks) + 1, _MOST_TASKS)
    number = number_between(str(task or len(plan.tasks) + 1), "the task", 1, most)
    step = tasks.drafted(turn, **terms)
    steps = (*plan.tasks[: number - 1], step, *plan.tasks[number:])
    actions.check_order(plan := turn.put(replace(plan, tasks=steps, state="draft")))
    turn.say(f"Task {number} of {plan.title}: {tasks.described(turn, group, plan, step)}.")
    tasks.show_odds(turn, group, plan, step)


def takes_tasks(turn: Groups, group: Group, held: Action | Part) -> bool:
    if isinstance(held, Part) or held.state == "running" or held.enemy:
        return False
    return held.state == "draft" or groups.leads(turn, group)


def is_ready(turn: Groups, group: Group, held: Action | Part) -> bool:
    return isinstance(held, Action) and held.state == "draft" and bool(held.tasks)


def is_an_offer(turn: Groups, group: Group, held: Action | Part) -> bool:
    return isinstance(held, Part) and actions.whole(turn, held).state == "offered"


def _can_submit(turn: Groups, group: Group) -> bool:
    if group.proposed:
        return not any(founding.lacking(turn, group)) and not turn.waiting(Charter, group.id)
    drafts = (each for each in turn.all(Action, group.id) if actions.is_open_to_reader(turn, each))
    return actions.has_room(turn, group) and any(is_ready(turn, group, each) for each in drafts)


@groups.order("submit", leaders=True, proposed=True, able=_can_submit)
def submit(turn: Groups, group: Group, *, action: str = "") -> None:
    """+influence/add submit [<action>]

    Sends a drafted action, or a proposed group, to the storytellers. A joint action goes to the
    other group first. With +influence/odds it shows each task's chances.

    Example: +influence/add submit 1
    """
    if group.proposed:
        founding.submit(turn, group)
        return
    plan = actions.own(turn, group, action)
    if plan.state != "draft":
        raise Refusal(f"{plan.title} has been submitted already. See {mention('+influence')}.")
    if not plan.tasks:
        raise Refusal(
            f"{plan.title} has no tasks. Add one with "
            f"{groups.order_line(turn, f'task {plan.number}')}."
        )
    actions.require_room(turn, group)
    for step in plan.tasks:
        tasks.show_odds(turn, group, plan, step)
    plan = replace(plan, sponsor=turn.actor)
    if plan.ally:
        _offer(turn, group, turn.put(replace(plan, state="offered")))
    else:
        refer(turn, plan)
        groups.tell(turn, group, f"{plan.title} has gone to the storytellers")


@groups.order("assist", leaders=True, able=actions.has_room)
def assist(turn: Groups, group: Group, *, action: Action | Part) -> None:
    """+influence/add assist <action>

    Agrees to another group's joint action. It counts as one of your own, you share its
    complications, and each group sees the other's rolls.

    Example: +influence/add assist 4
    """
    part = action
    if not isinstance(part, Part) or (plan := actions.whole(turn, part)).state != "offered":
        raise Refusal(
            f"Action {part.number} is not an open offer. {mention('+influence')} lists any."
        )
    actions.require_room(turn, group)
    refer(turn, plan)
    for each in actions.team(turn, plan):
        groups.tell(turn, each, f"{group.name} joins {plan.title}, which goes to the storytellers")


def new_number(turn: Groups, group: Group) -> int:
    if sum(each.state != "running" for each in turn.all(Action, group.id)) >= _MOST_PLANS:
        raise Refusal(f"{group.name} has {_MOST_PLANS} plans already. Withdraw one first.")
    return actions.next_number(turn, group)


def refer(turn: Groups, plan: Action) -> None:
    turn.put(replace(plan, state="submitted"))
    group, limit = groups.by_id(turn, plan.group), actions.task_limit(turn, plan)
    lines = [f"may action {plan.number}, {plan.title}, begin?"]
    if plan.enemy:
        if not (group.npc or groups.by_id(turn, plan.enemy).npc):
            lines.append("Both are players' groups: consider mediating first.")
    else:
        together = f", with {groups.by_id(turn, plan.ally).name}" if plan.ally else ""
        lines += [f"Complexity {plan.complexity}, Task Limit {limit}{together}. {plan.goal}"]
    for number, step in enumerate(plan.tasks, 1):
        lines += [f"{number}. {step.text}", f"   {tasks.for_desk(turn, group, plan, step)}"]
    lines.append(
        "To change it first: "
        f"{mention(f'+influence/staff adjust {group.name}/{plan.number}.<task>')}"
    )
    options = (_consent(turn, plan), "return")
    event = Plan(group=group.id, number=plan.number)
    groups.ask(turn, event, "\n".join(lines), options, plan.other)


def _consent(turn: Groups, plan: Action) -> str:
    return "override" if plan.complexity > actions.task_limit(turn, plan) else "approve"


def _answers(turn: Groups, event: Plan) -> list[str]:
    plan = turn.get(Action, event.group, event.number)
    return [_consent(turn, plan) if plan else "approve", "return[: <what to change>]"]


@groups.on(Plan, _answers)
def reviewed(
    turn: Groups, group: Group, event: Plan, *, approve: bool = False, returned: bool = False
) -> None:
    plan = turn.get(Action, group.id, event.number)
    assert plan is not None
    if returned:
        actions.recall(turn, plan)
        turn.put(replace(plan, state="draft"))
        groups.tell(
            turn, group, f"A storyteller has returned {plan.title} as a draft", prose=turn.text
        )
        return
    limit = max(actions.task_limit(turn, plan), plan.complexity)
    costs = [(each, actions.spend(turn, each)) for each in actions.team(turn, plan)]
    if part := groups.part_in(turn, plan):
        turn.put(replace(part, committed=True))
    plan = actions.advance(turn, replace(plan, state="running", task_limit=limit))
    due = [turn.moment(step.due) for step in plan.tasks if step.due]
    first = Row("First roll", f"At {due[0]}" if due else "A scene, to arrange with a storyteller")
    for each, rows in costs:
        groups.tell(turn, each, f"{plan.title} has begun", first, *rows)
    if plan.enemy:
        _declare(turn, group, plan)
    turn.say(f"{plan.title} has begun.")


def _offer(turn: Groups, group: Group, plan: Action) -> None:
    part, ally = actions.involve(turn, group, plan), groups.by_id(turn, plan.ally)
    answer = Row("Answer", f"A leader can assist {part.number}, or withdraw {part.number}.")
    groups.tell(
        turn, ally, f"{group.name} asks for help with {plan.title}", answer, prose=plan.goal
    )
    groups.tell(turn, group, f"{plan.title} waits for {ally.name} to agree")
    if ally.npc:
        agree = mention(f"+influence/staff as {ally.name}/assist {part.number}")
        turn.tell_staff(
            f"{group.name} asks {ally.name} for help. To agree: {agree}", *group.members
        )


def _declare(turn: Groups, group: Group, war: Action) -> None:
    part, enemy = actions.involve(turn, group, war), groups.by_id(turn, war.enemy)
    defence = (
        "You resist each blow, at no cost."
        if rolling.contests(turn, group, war)
        else f"They are larger. To resist, a leader must spend an action: contest {part.number}."
    )
    groups.tell(turn, enemy, f"{group.name} makes war on {enemy.name}", Row("Defence", defence))

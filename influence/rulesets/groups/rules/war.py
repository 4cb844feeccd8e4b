"""Making war, resisting it, and withdrawing from any action."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from influence.cycles.seam import Conflict
from influence.errors import Refusal
from influence.rulesets.groups.rules import actions, groups, harm, planning, rolling, tasks
from influence.rulesets.groups.rules.state import RULESET, Action, Attribute, Group, Groups, Part
from influence.text.marks import mention


@groups.order("war", leaders=True, able=actions.has_room)
def war(turn: Groups, group: Group, *, enemy: Group, **terms: Any) -> None:
    """+influence/add war <group> <attribute> [<terms>]: <the first blow>

    Asks the storytellers for a war. Each Effort is 1 lethal to the other side, and Effort equal to
    their Congregation brings a coup. They learn who you are.

    Example: +influence/add war Tollmen power: Burn their ledgers.
    """
    blow = tasks.drafted(turn, **terms)
    for each in turn.all(Action, group.id):
        if each.enemy == enemy.id:
            raise Refusal(f"That war is action {each.number} already. Strike, or withdraw it.")
    actions.require_room(turn, group)
    plan = Action(
        group=group.id,
        number=planning.new_number(turn, group),
        title=f"War on {enemy.name}",
        enemy=enemy.id,
        sponsor=turn.actor,
        tasks=(blow,),
    )
    actions.check_order(plan)
    tasks.show_odds(turn, group, plan, blow)
    planning.refer(turn, plan)
    groups.tell(turn, group, f"Action {plan.number}, {plan.title}, has gone to the storytellers")


@groups.order("strike", leaders=True)
def strike(turn: Groups, group: Group, *, action: Action, attribute: Attribute) -> None:
    """+influence/add strike <action> <attribute>: <the blow>

    Begins a war's next task, on the terms that the storytellers set for its first.

    Example: +influence/add strike 3 finesse: Turn their drivers against them.
    """
    plan = action
    if not plan.enemy or plan.state != "running":
        raise Refusal(f"{plan.title} is not a war under way. See {mention('+influence')}.")
    if plan.running:
        raise Refusal("The last blow has yet to land. Strike again when it has.")
    harm.require_able(turn, group)
    blow = replace(plan.tasks[0], text=turn.text, attribute=attribute, state="waiting", scene=False)
    if blow.leader != turn.actor:  # no one spends another's weekly action
        blow = replace(blow, leader=None, own_pool=0)
    plan = actions.advance(turn, replace(plan, tasks=(*plan.tasks, blow)))
    turn.say(f"Task {len(plan.tasks)} of {plan.title}: {tasks.described(turn, group, plan, blow)}.")
    tasks.show_odds(turn, group, plan, blow)


@groups.order("contest", "resist", leaders=True, able=actions.has_room)
def contest(turn: Groups, group: Group, *, action: Action | Part) -> None:
    """+influence/add contest <action>

    Spends an action to roll against a larger group's war. Against any other it is free.

    Example: +influence/add contest 2
    """
    part = action
    if not isinstance(part, Part) or not (plan := actions.whole(turn, part)).enemy:
        raise Refusal(
            f"Action {part.number} is not a war on {group.name}. See {mention('+influence')}."
        )
    attacker = groups.by_id(turn, plan.group)
    if rolling.contests(turn, attacker, plan):
        raise Refusal(f"{group.name} already resists each blow. There is nothing to spend.")
    costs = actions.spend(turn, group)
    turn.put(replace(part, committed=True))
    groups.tell(turn, group, f"{group.name} spends an action to resist {attacker.name}", *costs)


@groups.order("withdraw", "abandon")
def withdraw(turn: Groups, group: Group, *, action: Action | Part) -> None:
    """+influence/add withdraw <action>

    Drops a plan, ends a war, declines an offer, or stops resisting. An action that has begun
    still pays for its failures. Anything but a draft takes a leader.

    Example: +influence/add withdraw 1
    """
    found = action
    if isinstance(found, Part) or found.state != "draft":
        groups.require_leader(turn, group)
    if isinstance(found, Part):
        _stand_down(turn, group, found)
    else:
        end(turn, found)


def awaits_a_blow(turn: Groups, group: Group, held: Action | Part) -> bool:
    if isinstance(held, Part) or harm.is_barred(turn, group):
        return False
    return bool(held.enemy) and held.state == "running" and not held.running


def is_unresisted(turn: Groups, group: Group, held: Action | Part) -> bool:
    if isinstance(held, Action) or not (plan := actions.whole(turn, held)).enemy:
        return False
    return not rolling.contests(turn, groups.by_id(turn, plan.group), plan)


def can_withdraw(turn: Groups, group: Group, held: Action | Part) -> bool:
    if isinstance(held, Action):
        return held.state == "draft" or groups.leads(turn, group)
    plan = actions.whole(turn, held)
    is_resisting = bool(plan.enemy) and held.committed
    return groups.leads(turn, group) and (is_resisting or plan.state != "running")


@RULESET.conflicts
def _wars(turn: Groups) -> Iterator[Conflict]:
    for plan in turn.all(Action):
        if plan.enemy:
            group, enemy = groups.by_id(turn, plan.group), groups.by_id(turn, plan.enemy)
            how = f"war, Effort {plan.effort}" if plan.state == "running" else "asks for a war"
            people = [*groups.touched(turn, group), *groups.touched(turn, enemy)]
            yield Conflict(group.name, enemy.name, how, people)


def end(turn: Groups, plan: Action) -> None:
    group = groups.by_id(turn, plan.group)
    if plan.state == "running" and not plan.enemy:
        actions.conclude(turn, plan, abandoned=True)
        return
    actions.remove(turn, plan)
    groups.tell(turn, group, f"{plan.title} is withdrawn")
    if plan.state == "running":
        groups.tell(turn, groups.by_id(turn, plan.enemy), f"{group.name} has ended its war")
        actions.weigh_heresy(turn, group, plan)


def _stand_down(turn: Groups, group: Group, part: Part) -> None:
    plan = actions.whole(turn, part)
    owner = groups.by_id(turn, plan.group)
    if plan.enemy and part.committed:
        turn.put(replace(part, committed=False))
        groups.tell(turn, group, f"{group.name} stops resisting {owner.name}")
    elif plan.state == "running":
        raise Refusal(f"Only {owner.name} can end that now. Take it up with them.")
    else:
        actions.recall(turn, plan)
        turn.put(replace(plan, state="draft"))
        groups.tell(turn, owner, f"{group.name} declines {plan.title}")

"""A group, as its members see it."""

from collections.abc import Iterator

from influence.cycles.results import as_fields
from influence.cycles.seam import Person, Row
from influence.rulesets.groups.rules import (
    actions,
    conditions,
    founding,
    groups,
    harm,
    members,
    rolling,
    tasks,
)
from influence.rulesets.groups.rules.events import Charter
from influence.rulesets.groups.rules.merits import rated
from influence.rulesets.groups.rules.state import (
    ATTRIBUTES,
    DETAILS,
    HERESY,
    RULESET,
    SHAKEN_FAITH,
    Action,
    DoctrineUse,
    Group,
    Groups,
    Part,
)
from influence.text.marks import mention
from influence.text.names import quoted
from influence.text.screens import GAP, Block, Heading, Quote, Table, Text, bullet, hint
from influence.text.words import article

_STATES = {
    "draft": "a draft",
    "offered": "waits for the other group",
    "submitted": "waits for a storyteller",
    "running": "under way",
}


@RULESET.sheet
def sheet(turn: Groups, person: Person) -> Iterator[Block]:
    if group := groups.of(turn, person):
        yield from whole(turn, group)
        if groups.member(turn, group, person).obsessed:
            yield bullet("You have Obsession: no one may learn that you broke a Doctrine.", "warn")
        if turn.get(DoctrineUse, person):
            yield bullet("You have used this chapter's Doctrine bonus.")
    elif person != turn.actor:
        yield Text(f"{turn.name(person)} is in no group.")
    else:
        yield Text("You are in no group.")
        yield hint(f"{mention('+influence/verbs found')} explains how to start one.")
    for each in members.invitations(turn, person):
        yield bullet(
            f"You are invited to {quoted(each.name)}: {mention('+influence/add join <group>')}"
        )


@RULESET.verb("groups", reads_only=True)
def known(turn: Groups) -> None:
    """+influence/add groups

    Lists the other groups that you have heard of.

    Example: +influence/add groups
    """
    heard = groups.known(turn, groups.of(turn, turn.actor))
    rows = sorted((name, each.type) for name, each in heard.items())
    turn.say(Table(("Group", "Type"), rows) if rows else "You know of no other group.")


@groups.order("plan", "show", reads_only=True)
def plan(turn: Groups, group: Group, *, action: Action | Part) -> None:
    """+influence/add plan <action>

    Shows an action's tasks, and how far it has come.

    Example: +influence/add plan 1
    """
    whole = actions.whole(turn, action) if isinstance(action, Part) else action
    if whole.enemy == group.id:
        turn.say(": ".join(summary(turn, action)) + ".")
    else:
        turn.say(*steps(turn, whole, with_pools=whole.group == group.id))


def steps(turn: Groups, action: Action, *, with_pools: bool) -> Iterator[Block]:
    group = groups.by_id(turn, action.group)
    yield Heading(action.title)
    if action.goal:
        yield Quote(action.goal)
    for number, task in enumerate(action.tasks, 1):
        state = f"Rolls at {turn.moment(task.due)}" if task.due else task.state.title()
        unrolled = with_pools and task.state in ("waiting", "running")
        terms = f": {tasks.described(turn, group, action, task)}" if unrolled else ""
        yield Text(f"{state}{terms}.", label=f"{number}.")
        yield Quote(task.text, indent=3)


def whole(turn: Groups, group: Group) -> Iterator[Block]:
    yield as_fields([*_ratings(turn, group), *_holdings(turn, group)])
    if group.proposed:
        yield from _to_do(turn, group)
        return
    if trouble := list(_conditions(turn, group)):
        yield from (Heading("Conditions"), as_fields(trouble))
    if group.schism_since and harm.is_split(group):
        deadline = turn.moment(harm.grace_ends(turn, group.schism_since))
        yield Text(f"In schism: from {deadline} it cannot act, and bleeds daily.", "bad")
        yield hint(harm.HOW_TO_END)
    level = turn.rules.level(group.esotery)
    yield Heading("Actions")
    yield Text(
        f"{actions.slots_used(turn, group)} of {level.actions} running; {group.begun} of "
        f"{level.actions} begun this story; Task Limit {level.task_limit}."
    )
    held: list[Action | Part] = [*turn.all(Action, group.id), *turn.all(Part, group.id)]
    shown = sorted(
        (each for each in held if actions.is_open_to_reader(turn, each)), key=lambda e: e.number
    )
    if shown:
        yield Table(("#", "Action", "State"), [(str(e.number), *summary(turn, e)) for e in shown])


def _ratings(turn: Groups, group: Group) -> Iterator[Row]:
    yield Row("Group", f"{group.name}, {article(group.sort)}", "title")
    ratings = [f"{each.title()} {group.dots(each)}" for each in ATTRIBUTES]
    yield Row("Ratings", f"{', '.join(ratings)}, Esotery {group.esotery}")
    yield harm.congregation(group)
    for loss in group.losses:
        yield Row("Suspended", f"1 {loss.attribute.title()}, until {turn.moment(loss.until)}")
    ranks = (
        f"{turn.name(who)} (rank {groups.member(turn, group, who).rank}"
        f"{', away' * (not turn.in_play(who))})"
        for who in group.members
    )
    yield Row("Members", ", ".join(ranks) or "NPCs")
    yield from (Row(each.title(), group.details[each]) for each in DETAILS if each in group.details)


def _holdings(turn: Groups, group: Group) -> Iterator[Row]:
    if group.merits:
        yield Row("Merits", rated(group.merits))
    loans = ((who, groups.member(turn, group, who).lent) for who in group.members)
    if lent := [f"{rated(merits)} ({turn.name(who)})" for who, merits in loans if merits]:
        yield Row("Lent", "; ".join(lent))
    if group.rites:
        yield Row("Rites", rated(group.rites))
    if group.totem_points:
        benefits = min(group.totem_points, 2 * group.esotery)
        yield Row("Totem points", f"{group.totem_points}, giving {benefits} experience of benefits")
    if group.type == "krewe":
        yield Row("Regalia held", f"Up to {turn.rules.level(group.esotery).regalia}")
    if group.bonds:
        yield Row("Bonded to", ", ".join(groups.by_id(turn, each).name for each in group.bonds))
    if not group.proposed:
        kept = ", kept for replacing lent dots" if group.dedicated else ""
        free = f", and {group.free_dots} free merit dots" if group.free_dots else ""
        yield Row("Experience", f"{group.experience}{kept}{free}")


def _conditions(turn: Groups, group: Group) -> Iterator[Row]:
    for name, held in group.conditions.items():
        tallies = {
            SHAKEN_FAITH: f"Tally {held.tally} of {turn.rules.faith_breaks_at}.",
            HERESY: f"Strength {held.tally}.",
        }
        said = (conditions.EFFECTS.get(name), tallies.get(name), held.note)
        yield Row(name, " ".join(filter(None, said)) or "A storyteller applies it in play.")


def _to_do(turn: Groups, group: Group) -> Iterator[Block]:
    yield GAP
    if turn.waiting(Charter, group.id):
        yield Text("It waits for a storyteller.")
    elif faults := list(founding.lacking(turn, group)):
        yield Text("Before it can be submitted:")
        yield from map(bullet, faults)
    else:
        yield hint(f"It is ready: {mention('+influence/add submit')}")


def summary(turn: Groups, held: Action | Part) -> tuple[str, str]:
    action = actions.whole(turn, held) if isinstance(held, Part) else held
    owner, state = groups.by_id(turn, action.group), _STATES[action.state]
    if isinstance(held, Part) and action.enemy:
        resisted = rolling.contests(turn, owner, action)
        return actions.title(turn, held), "resisted" if resisted else "not resisted: contest it"
    if isinstance(held, Part) and action.state == "offered":
        state = "an offer: assist or withdraw"
    if action.state == "running":
        needed = "" if action.enemy else f" of {actions.effort_needed(turn, owner, action)}"
        due = min((task.due for task in action.tasks if task.due), default=None)
        idle = "waits for a scene" if action.running else "ready to strike"
        state = f"Effort {action.effort}{needed}; {f'rolls at {turn.moment(due)}' if due else idle}"
    return actions.title(turn, held), state

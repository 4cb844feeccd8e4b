"""Days, chapters, stories and months."""

from functools import partial

from influence.rulesets.groups.rules import (
    actions,
    advancement,
    complications,
    conditions,
    groups,
    harm,
    members,
)
from influence.rulesets.groups.rules.numbers import Clock
from influence.rulesets.groups.rules.state import (
    COUP,
    RULESET,
    Action,
    DoctrineUse,
    Group,
    Groups,
    Part,
)


def _tick(clock: Clock, turn: Groups) -> None:
    steps = [
        (_day, "day"),
        (_chapter, turn.rules.chapter),
        (_story, turn.rules.story),
        (_month, "month"),
    ]
    for step in (step for step, when in steps if when == clock):
        for group in turn.all(Group):
            if not group.proposed:
                step(turn, group)
    if clock == turn.rules.chapter:
        for use in turn.all(DoctrineUse):
            turn.drop(use)


def _day(turn: Groups, group: Group) -> None:
    for loss in group.losses:
        if loss.until <= turn.now:
            groups.change(turn, group, losses=tuple(x for x in group.losses if x.until > turn.now))
            groups.tell(turn, group, f"{group.name} regains a dot of {loss.attribute.title()}")
    harm.settle(turn, group)
    advancement.lapse_loans(turn, group)


def _chapter(turn: Groups, group: Group) -> None:
    conditions.end_chapter(turn, group)
    if COUP in group.conditions:
        complications.offer_for_coup(turn, group)
    shared = (actions.whole(turn, part) for part in turn.all(Part, group.id) if part.committed)
    still_at_work = any(each.running for each in (*turn.all(Action, group.id), *shared))
    groups.change(turn, group, acted=still_at_work)


def _story(turn: Groups, group: Group) -> None:
    groups.change(turn, group, begun=0)


def _month(turn: Groups, group: Group) -> None:
    groups.change(turn, group, experience=group.experience + turn.rules.experience.monthly)
    members.warn_if_thin(turn, group)


RULESET.every("day")(partial(_tick, "day"))
RULESET.every("week")(partial(_tick, "week"))
RULESET.every("month")(partial(_tick, "month"))

"""Drawing on the game's bank of rumours."""

from collections import defaultdict
from collections.abc import Iterable

from influence.dice.streams import Dice
from influence.rulesets.v20.rules.outcomes import Outcome
from influence.rulesets.v20.rules.world import Order, Rumour, World

_SHUFFLING_DICE = 8


def organisation_topic(organisation: str) -> str:
    return f"organisation:{organisation}"


def drawn(world: World, outcomes: Iterable[Outcome], dice: Dice) -> dict[str, tuple[Rumour, ...]]:
    """By order: one rumour a point of grade, the hardest to hear first, and none heard before."""
    by_topic = defaultdict(list)
    for rumour in world.rumours:
        by_topic[rumour.topic].append(rumour)
    heard = {reader: set(ids) for reader, ids in world.heard.items()}
    found = {}
    for outcome in outcomes:
        order, grade = outcome.order, outcome.grade
        if order.spec.finds != "rumors" or not grade:
            continue
        old = heard.setdefault(order.owner, set())
        ranked = sorted(
            (-each.grade, dice.roll(order.receipt, "rumour", each.text, _SHUFFLING_DICE), n, each)
            for n, each in enumerate(r for topic in _topics(world, order) for r in by_topic[topic])
            if each.grade <= grade and each.id not in old
        )
        if picked := tuple(each for *_, each in ranked[:grade]):
            old.update(rumour.id for rumour in picked)
            found[order.id] = picked
    return found


def _topics(world: World, order: Order) -> tuple[str, ...]:
    """Rumours about a person or a place are a storyteller's to write."""
    if order.target and order.target.kind == "organisation":
        return (organisation_topic(order.target.id),)
    if order.at or (order.target and order.target.kind != "area"):
        return ()
    return (order.target.id,) if order.target else world.areas_heard_by(order)

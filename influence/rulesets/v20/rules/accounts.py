"""A resolution, told to storytellers: every die, margin and consequence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from influence.cycles.results import Draft, OrderResult, Row
from influence.dice.wording import told
from influence.rulesets.v20.rules import pools, reports
from influence.rulesets.v20.rules.contests import Alert, Blow, Contest, harm_from
from influence.rulesets.v20.rules.outcomes import Outcome
from influence.rulesets.v20.rules.resolver import Resolution
from influence.rulesets.v20.rules.wording import phrased
from influence.rulesets.v20.rules.world import Order, World
from influence.text.words import counted, listed

_STOPS = {
    "screen": "stopped by counterintel",
    "watch": "stopped by the watch",
    "bodyguard": "stopped by a bodyguard",
    "gone": "its target is gone",
}


def draft(
    world: World, orders: Sequence[Order], resolution: Resolution, deadline: datetime | None
) -> Draft:
    by_owner = defaultdict(list)
    for order in orders:
        if order.action:
            by_owner[order.owner].append(order)
    results = {}
    for order in (order for own in by_owner.values() for order in own):
        if outcome := resolution.outcomes.get(order.id):
            target = order.target
            theirs = by_owner.get(target.id, []) if target and target.kind == "character" else []
            results[order.id] = _result(world, outcome, resolution, theirs)
        else:
            account = [Row("Pool", str(pools.order_hand(world, order)))]
            results[order.id] = OrderResult("on guard", account, False, concerned(world, order))
    return Draft(
        results,
        {
            reader: reports.report(f, deadline, world.rules)
            for reader, f in resolution.facts.items()
        },
        list(effects(world, resolution)),
    )


def concerned(world: World, order: Order) -> frozenset[str]:
    """The characters whom an order touches, as far as is known before the roll."""
    place, target = world.place_of(order), order.target
    organisation = target and target.kind == "organisation" and world.organisations.get(target.id)
    people = (
        order.owner,
        world.person_behind(target),
        *(place.owners if place else ()),
        *(organisation.members if organisation else ()),
    )
    return frozenset(filter(None, people))


def effects(world: World, resolution: Resolution) -> Iterator[Row]:
    harmed = {world.full_name(world.assets[id_]): harm for id_, harm in resolution.harm.items()}
    for name, harm in sorted(harmed.items()):
        yield Row(harm.title(), name, "bad")
    for victim, wounded in resolution.wounds.items():
        yield Row("Wounds", f"{world.characters[victim].name}: {reports.wounds(wounded)}", "bad")
    for victim, dots in resolution.resources_lost.items():
        if dots:
            lost = f"{world.characters[victim].name} loses {counted(dots, 'dot')}"
            yield Row("Resources", lost, "bad")


def contest_rows(contests: Iterable[Contest]) -> Iterator[Row]:
    for contest in contests:
        hand = f", {contest.actor.hand}" if contest.layer == "fight" else ""
        yield Row(contest.layer.title(), f"{contest.actor.name}{hand}: {told(contest.roll)}")
        for defence in contest.defences:
            margin = defence.margin
            ending = f"{'loses' if margin > 0 else 'wins'} by {abs(margin)}" if margin else "a tie"
            side = defence.side
            yield Row("  against", f"{side.name}, {side.hand}: {told(defence.roll)}; {ending}")


def consequence_rows(world: World, blows: Iterable[Blow], alerts: Sequence[Alert]) -> Iterator[Row]:
    for blow in blows:
        yield Row("Harm", _blow(world, blow), "bad")
    for label, readers in (
        ("Noticed by", {alert.reader for alert in alerts}),
        ("Named to", {alert.reader for alert in alerts if alert.named}),
    ):
        if readers:
            yield Row(label, listed(sorted(world.characters[r].name for r in readers)), "warn")


def _result(
    world: World, outcome: Outcome, resolution: Resolution, theirs: Sequence[Order]
) -> OrderResult:
    order, verdict = outcome.order, _verdict(outcome)
    found = resolution.found.get(order.id)
    account = [
        Row("Pool", str(outcome.hand)),
        *contest_rows(outcome.contests),
        Row("Result", verdict, "good" if outcome.success else "bad"),
        *consequence_rows(world, outcome.blows, outcome.alerts),
        *(Row("Uncovers", f"{clue.label}, {clue.detail}") for clue in found or ()),
    ]
    involved = concerned(world, order) | {
        defence.side.employer for contest in outcome.contests for defence in contest.defences
    }
    if order.action == "gather" and outcome.grade and order.target:
        for other in sorted(theirs, key=lambda other: other.receipt)[: outcome.grade]:
            account.append(Row("May tell", phrased(other, world.assets[other.asset].name, world)))
            involved |= concerned(world, other)
    return OrderResult(verdict, account, bool(outcome.grade) and found is None, involved)


def _verdict(outcome: Outcome) -> str:
    if outcome.success:
        return f"success, grade {outcome.grade}" if outcome.grade else "success"
    return f"failure, {_STOPS[outcome.stopped_at]}" if outcome.stopped_at else "failure"


def _blow(world: World, blow: Blow) -> str:
    if blow.victim.asset:
        return f"{blow.victim.name} is {harm_from(blow.margin, world)}"
    if blow.layer == "cripple":
        return f"{blow.victim.name} loses a dot of Resources"
    return f"{blow.victim.name} takes {counted(blow.margin, 'wound')}"

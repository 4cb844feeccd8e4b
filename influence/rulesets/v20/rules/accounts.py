"""A resolution, told to storytellers: every die, margin and consequence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from influence.cycles.results import Draft, OrderResult, Row
from influence.dice.wording import told
from influence.rulesets.v20.rules import aiming, pools, reports
from influence.rulesets.v20.rules.actions import STRIKES
from influence.rulesets.v20.rules.contests import Alert, Blow, Contest, harm_from
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.outcomes import Outcome
from influence.rulesets.v20.rules.resolver import Resolution
from influence.rulesets.v20.rules.world import Order, World
from influence.text.screens import Tone
from influence.text.words import counted, listed

_STOPS = {
    "screen": "stopped by counterintel",
    "watch": "stopped by the watch",
    "bodyguard": "stopped by a bodyguard",
    "gone": "its target is gone",
}


def draft(
    world: World,
    orders: Sequence[Order],
    resolution: Resolution,
    deadline: datetime | None,
    directory: Directory | None = None,
) -> Draft:
    """A caller that drafts one world many times can keep its `directory` of everything."""
    directory = directory or Directory.of_everything(world)
    by_owner = defaultdict(list)
    for order in sorted(orders, key=lambda order: order.receipt):
        if order.action:
            by_owner[order.owner].append(order)
    results = {}
    for order in (order for own in by_owner.values() for order in own):
        warnings = list(flags(world, order, directory))
        if outcome := resolution.outcomes.get(order.id):
            spied_on = (
                order.action == "gather" and order.target and order.target.kind == "character"
            )
            theirs = by_owner.get(order.target.id, []) if spied_on and order.target else []
            result = _result(world, outcome, resolution, theirs, warnings)
            if result.effects and any(_aim_flags(world, order, directory)):
                result = replace(result, doubtful=True)
            results[order.id] = result
        else:
            account = [Row("Pool", str(pools.order_hand(world, order)))]
            results[order.id] = OrderResult("on guard", account, flags=warnings)
    told_to = resolution.facts.items()
    return Draft(results, {who: reports.report(f, deadline, world.rules) for who, f in told_to})


def flags(world: World, order: Order, directory: Directory) -> Iterator[str]:
    """Where an order may be slipping past guards, or resting on a call that no one has made."""
    yield from _aim_flags(world, order, directory)
    if order.action in (*STRIKES, "uncover") and order.expertise:
        yield f"It claims {order.expertise}, which stands unless you rule otherwise."
    struck = order.action in STRIKES and order.target and order.target.kind == "asset"
    victim = world.assets.get(order.target.id) if struck and order.target else None
    if victim and victim.expertise and not order.target_expertise:
        yield f"{victim.name} has {listed(victim.expertise)}, which counts only if you rule so."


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
        hand = f", on {contest.actor.hand}" if contest.layer == "fight" else ""
        yield Row(contest.layer.title(), told(contest.roll) + hand)
        for defence in contest.defences:
            margin, side = defence.margin, defence.side
            ending = f"{'loses' if margin > 0 else 'wins'} by {abs(margin)}" if margin else "ties"
            tone: Tone = "plain" if margin > 0 else "warn"
            yield Row("  against", f"{side.name}, who {ending}, on {side.hand}", tone)
            yield Row("", told(defence.roll))


def alert_rows(world: World, alerts: Sequence[Alert]) -> Iterator[Row]:
    for label, readers in (
        ("Noticed by", {alert.reader for alert in alerts}),
        ("Named to", {alert.reader for alert in alerts if alert.named}),
    ):
        if readers:
            yield Row(label, listed(sorted(world.characters[r].name for r in readers)), "warn")


def _aim_flags(world: World, order: Order, directory: Directory) -> Iterator[str]:
    unplaced = [aim.label for aim in (order.target, order.at) if aim and aim.kind == "unplaced"]
    for label in unplaced:
        yield f'"{label}" is no known name. If it is someone or somewhere, rule so.'
    if not order.is_guard and (stray := aiming.unaimed_mentions(world, order, directory)):
        yield f"The text names {listed(each.label for each in stray)}, but is not aimed there."


def _result(
    world: World,
    outcome: Outcome,
    resolution: Resolution,
    theirs: Sequence[Order],
    warnings: Sequence[str],
) -> OrderResult:
    order, verdict = outcome.order, _verdict(outcome)
    found, heard = resolution.found.get(order.id), resolution.heard.get(order.id, ())
    harm = [_blow(world, blow) for blow in outcome.blows]
    account = [
        Row("Pool", str(outcome.hand)),
        *contest_rows(outcome.contests),
        Row("Result", verdict, "good" if outcome.success else "bad"),
        *(Row("Harm", text, "bad") for text in harm),
        *alert_rows(world, outcome.alerts),
        *(Row("Uncovers", f"{clue.label}, {clue.detail}") for clue in found or ()),
        *(Row("Hears", rumour.text) for rumour in heard),
    ]
    return OrderResult(
        verdict=verdict,
        account=account,
        success=outcome.success,
        needs_answer=bool(outcome.grade) and found is None and not heard,
        effects=harm,
        reveals=[other.id for other in theirs[: outcome.grade or 0]],
        shown_faces=outcome.shown.faces,
        flags=warnings,
    )


def _verdict(outcome: Outcome) -> str:
    if outcome.success:
        return f"success, grade {outcome.grade}" if outcome.grade else "success"
    return f"failure, {_STOPS[outcome.stopped_at]}" if outcome.stopped_at else "failure"


def _blow(world: World, blow: Blow) -> str:
    if blow.victim.asset:
        return f"{blow.victim.name} is {harm_from(blow.margin, world)}"
    if blow.layer == "cripple":
        return f"{blow.victim.name}'s Resources are hit"
    wounds = min(blow.margin, world.rules.numbers.most_wounds)
    return f"{blow.victim.name} takes {counted(wounds, 'wound')}"

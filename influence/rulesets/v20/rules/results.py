"""A resolution as the codes and facts that a cycle stores. accounts.py puts them into words."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from influence.cycles.results import SCENE, Draft, Finding, OrderResult
from influence.rulesets.v20.rules import aiming, facts, pools
from influence.rulesets.v20.rules.accounts import Account, alerted
from influence.rulesets.v20.rules.contests import Blow, Contest, Side, harm_from
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.outcomes import Outcome
from influence.rulesets.v20.rules.resolver import Resolution
from influence.rulesets.v20.rules.wording import true_name
from influence.rulesets.v20.rules.world import Order, World
from influence.text.documents import STORAGE


def draft(
    world: World,
    orders: Sequence[Order],
    resolution: Resolution,
    deadline: datetime | None,
    directory: Directory | None = None,
    only: Container[str] | None = None,
) -> Draft:
    """Drafts everyone's results and reports, or `only` these characters'.

    A caller that drafts one world many times can keep its `directory` of everything.
    """
    directory = directory or Directory.of_everything(world)
    by_owner = defaultdict(list)
    for order in sorted(orders, key=lambda order: order.receipt):
        if order.action:
            by_owner[order.owner].append(order)
    results = {}
    for order in (order for own in by_owner.values() for order in own):
        if only is not None and order.owner not in only:
            continue
        warnings = list(flags(world, order, directory))
        if outcome := resolution.outcomes.get(order.id):
            spied_on = (
                order.spec.finds == "orders" and order.target and order.target.kind == "character"
            )
            theirs = by_owner.get(order.target.id, []) if spied_on and order.target else []
            result = _result(world, outcome, resolution, theirs, warnings)
            if result.effects and not order.word and any(_aim_flags(world, order, directory)):
                result = replace(result, doubtful=True)
            if order.lent_to and not order.allowed:
                result = replace(result, success=False, doubtful=True)
            results[order.id] = result
        else:
            account = STORAGE.unstructure(Account(pools.order_hand(world, order)))
            results[order.id] = OrderResult(("guard",), account, flags=warnings)
    reports = {
        reader: [facts.stored(facts.dated(fact, deadline, world.rules)) for fact in learned]
        for reader, learned in resolution.facts.items()
        if only is None or reader in only
    }
    return Draft(results, reports)


def flags(world: World, order: Order, directory: Directory) -> Iterator[Finding]:
    """Where an order may be slipping past guards, or resting on a call that no one has made."""
    if order.lent_to:  # it is aimed at no one, whatever its text says
        yield from [("leave", true_name(order.lent_to, world))] * (not order.allowed)
        return
    yield from _aim_flags(world, order, directory)
    if (order.spec.is_strike or order.spec.finds == "clues") and order.expertise:
        yield ("claims", order.expertise)
    struck = order.spec.is_strike and order.target and order.target.kind == "asset"
    victim = world.assets.get(order.target.id) if struck and order.target else None
    if victim and victim.expertise and not order.target_expertise:
        yield ("expert", victim.name, *victim.expertise)


def _aim_flags(world: World, order: Order, directory: Directory) -> Iterator[Finding]:
    unplaced = [aim.label for aim in (order.target, order.at) if aim and aim.kind == "unplaced"]
    for label in unplaced:
        yield ("unplaced", label)
    if not order.is_guard and (stray := aiming.unaimed_mentions(world, order, directory)):
        yield ("stray", *(each.label for each in stray))


def _result(
    world: World,
    outcome: Outcome,
    resolution: Resolution,
    theirs: Sequence[Order],
    warnings: Sequence[Finding],
) -> OrderResult:
    order, verdict = outcome.order, _verdict(outcome)
    found, heard = resolution.found.get(order.id), resolution.heard.get(order.id, ())
    harm = tuple(_blow(world, blow) for blow in outcome.blows)
    account = Account(
        outcome.hand,
        tuple(map(_bare, outcome.contests)),
        verdict,
        harm,
        *alerted(world, outcome.alerts),
        found or (),
        tuple(rumour.text for rumour in heard),
        outcome.lent,
        _progress(world, outcome),
    )
    # Work on a project repeats, and with no text there is nothing to reply to.
    is_routine = order.lent_to or (order.effort and not order.text and not order.target)
    return OrderResult(
        verdict=verdict,
        facts=STORAGE.unstructure(account),
        success=outcome.success,
        needs_answer=bool(outcome.grade) and found is None and not heard and not is_routine,
        effects=harm,
        met=[
            ("met", defence.side.name, defence.margin)
            for contest in outcome.contests
            for defence in contest.defences
        ],
        reveals=[other.id for other in theirs[: outcome.grade or 0]],
        shown_faces=() if order.word else outcome.shown.faces,
        flags=warnings,
        decided=bool(order.word),
        cast=_cast(world, order) if order.word == "scene" else (),
    )


def _progress(world: World, outcome: Outcome) -> Finding | None:
    effort, name = outcome.order.effort, world.characters[outcome.order.owner].name
    if not (effort and outcome.successes):
        return None
    return ("progress", name, effort.name, outcome.successes * (-1 if effort.against else 1))


def _cast(world: World, order: Order) -> list[str]:
    """Only a strike calls its victim, who would otherwise learn that they were being watched."""
    victim = world.person_behind(order.target) if order.spec.is_strike else None
    players = (each for each in (order.owner, victim) if each and not world.characters[each].npc)
    return list(players) or [order.owner]


def _bare(contest: Contest) -> Contest:
    """Keeps only the name and dice of each side, since the snapshot has the rest."""

    def bare(side: Side) -> Side:
        return Side(side.name, side.employer, side.hand)

    defences = tuple(replace(each, side=bare(each.side)) for each in contest.defences)
    return replace(contest, actor=bare(contest.actor), defences=defences)


def _verdict(outcome: Outcome) -> Finding:
    if outcome.order.word == "scene":
        return SCENE
    if outcome.order.lent_to:
        return ("lends", outcome.successes) if outcome.order.allowed else ("no-leave",)
    decided = ("decided",) if outcome.order.word else ()
    if outcome.success:
        return ("success", outcome.grade or 0, *decided)
    if outcome.stopped_at == "gone":
        return ("gone",)
    return ("stopped", outcome.stopped_at) if outcome.stopped_at else ("failure", *decided)


def _blow(world: World, blow: Blow) -> Finding:
    if blow.victim.asset:
        return (harm_from(blow.margin, world), blow.victim.name)
    if blow.layer == "cripple":
        return ("impoverished", blow.victim.name)
    return ("wounded", blow.victim.name, min(blow.margin, world.rules.numbers.most_wounds))

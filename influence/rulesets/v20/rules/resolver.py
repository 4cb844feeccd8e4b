"""A whole cycle: every order against one frozen world, then all effects together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from influence.dice.streams import Dice
from influence.rulesets.v20.rules import clues, facts, pools, rumours
from influence.rulesets.v20.rules.contests import harm_from, worst_harm
from influence.rulesets.v20.rules.defences import Guards
from influence.rulesets.v20.rules.facts import Fact, Fight, Wounded
from influence.rulesets.v20.rules.outcomes import Outcome, resolve_order
from influence.rulesets.v20.rules.world import Clue, Harm, Order, Rumour, World


@dataclass(frozen=True, slots=True)
class Resolution:
    outcomes: Mapping[str, Outcome]  # by order; guards have none
    harm: Mapping[str, Harm]  # by asset
    wounds: Mapping[str, Wounded]  # this and the rest by character
    resources_lost: Mapping[str, int]  # 0 for a hit on someone who had none left
    learned: Mapping[str, Sequence[Clue]]
    facts: Mapping[str, Sequence[Fact]]
    found: Mapping[str, tuple[Clue, ...]]  # by `uncover` order
    heard: Mapping[str, tuple[Rumour, ...]]  # by `rumors` order


def resolve(world: World, orders: Iterable[Order], dice: Dice) -> Resolution:
    """The orders must be legal. Any that no one has read yet are left out."""
    # Receipts give an order of work that does not depend on who submitted first.
    readable = sorted((order for order in orders if order.action), key=lambda o: o.receipt)
    guards = Guards(world, readable)
    outcomes = _outcomes(world, guards, [o for o in readable if not o.is_guard], dice)

    harm = worst_harm([blow for outcome in outcomes for blow in outcome.blows], world)
    wounds = _wounds(world, outcomes)
    resources_lost = _resources_lost(world, outcomes)
    found = _uncover(world, outcomes)
    heard = rumours.drawn(world, outcomes, dice)

    told: dict[str, list[Fact]] = defaultdict(list)
    learned: dict[str, dict[str, Clue]] = defaultdict(dict)
    for order in readable:
        if order.is_guard:
            name = world.assets[order.asset].name
            told[order.owner].append(facts.Guarded(order, name, pools.order_hand(world, order)))
    for outcome in outcomes:
        order = outcome.order
        gossip = tuple(rumour.text for rumour in heard.get(order.id, ()))
        told[order.owner].append(_tried(world, outcome, found.get(order.id, ()), gossip))
        learned[order.owner].update({clue.key: clue for clue in found.get(order.id, ())})
        for reader, fact in _noticed(world, outcome):
            told[reader].append(fact)
            if fact.culprit:
                learned[reader].setdefault(fact.culprit.key, fact.culprit)
    for asset_id, result in harm.items():
        asset = world.assets[asset_id]
        for reader in (asset.owner, *asset.sharers):
            told[reader].append(facts.Harmed(asset.name, result))
    for victim, wounded in wounds.items():
        told[victim].append(wounded)
    for victim, dots in resources_lost.items():
        told[victim].append(facts.Impoverished(dots, world.characters[victim].resources - dots))

    return Resolution(
        outcomes={outcome.order.id: outcome for outcome in outcomes},
        harm=harm,
        wounds=wounds,
        resources_lost=resources_lost,
        learned={
            reader: sorted(new.values(), key=lambda clue: (clue.label, clue.detail))
            for reader, new in learned.items()
            if new
        },
        facts=told,
        found=found,
        heard=heard,
    )


def _outcomes(world: World, guards: Guards, orders: Sequence[Order], dice: Dice) -> list[Outcome]:
    """Rolls the lent actions first, since each adds to the one order that takes its help."""
    done = {o.id: resolve_order(world, guards, o, dice) for o in orders if o.lent_to}
    offered: Counter[tuple[str, str]] = Counter()
    for each in done.values():
        if each.order.allowed and each.order.lent_to:
            offered[each.order.owner, each.order.lent_to.id] += each.successes
    for order in orders:
        if not order.lent_to:
            lent = sum(offered.pop((helper.id, order.owner), 0) for helper in order.helpers)
            done[order.id] = resolve_order(world, guards, order, dice, lent)
    return [done[order.id] for order in orders]


def _wounds(world: World, outcomes: Iterable[Outcome]) -> dict[str, Wounded]:
    lethal: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for outcome in outcomes:
        for blow in outcome.blows:
            if blow.victim.asset is None and blow.layer == "attack":
                total[blow.victim.employer] += blow.margin
                lethal[blow.victim.employer] += blow.margin * outcome.order.lethal
    return {victim: capped(world, lethal[victim], total[victim]) for victim in total}


def capped(world: World, lethal: int, total: int) -> Wounded:
    """Never past Incapacitated. Lethal wounds push out bashing ones."""
    most = world.rules.numbers.most_wounds
    return Wounded(min(lethal, most), min(total, most) - min(lethal, most))


def _resources_lost(world: World, outcomes: Iterable[Outcome]) -> dict[str, int]:
    hits = Counter(
        blow.victim.employer
        for outcome in outcomes
        for blow in outcome.blows
        if blow.victim.asset is None and blow.layer == "cripple"
    )
    return {victim: min(hits[victim], world.characters[victim].resources) for victim in hits}


def _uncover(world: World, outcomes: Iterable[Outcome]) -> dict[str, tuple[Clue, ...]]:
    """Two allies digging into one character go on down the list, rather than find the same."""
    known: dict[str, set[str]] = {}
    found = {}
    for outcome in outcomes:
        order, target = outcome.order, outcome.order.target
        if order.spec.finds == "clues" and outcome.grade and target and target.kind == "character":
            if order.owner not in known:
                known[order.owner] = {clue.key for clue in world.dossier(order.owner)}
            victim = world.characters[target.id]
            new = clues.uncovered(world, victim, outcome.grade, known[order.owner], order.facts)
            known[order.owner].update(clue.key for clue in new)
            found[order.id] = tuple(new)
    return found


def _tried(
    world: World, outcome: Outcome, found: tuple[Clue, ...], heard: tuple[str, ...]
) -> facts.Tried:
    fights = []
    for layer in facts.BRAWLS:
        margins = [alert.margin for alert in outcome.alerts if alert.layer == layer]
        if margins:
            fights.append(Fight(layer, gave=max(margins) > 0, took=min(margins) < 0))
    order = outcome.order
    struck_asset = outcome.success and outcome.grade is None and outcome.blows[-1].victim.asset
    return facts.Tried(
        order=order,
        asset=world.assets[order.asset].name,
        hand=outcome.hand,
        roll=outcome.shown,
        success=outcome.success,
        fights=tuple(fights),
        dealt=harm_from(outcome.blows[-1].margin, world) if struck_asset else None,
        found=found,
        heard=heard,
        lent=outcome.lent,
        counted=outcome.successes if order.effort or order.lent_to else 0,
    )


def _noticed(world: World, outcome: Outcome) -> list[tuple[str, facts.Noticed]]:
    if not outcome.alerts:
        return []
    place = world.place_of(outcome.order)
    culprit = clues.of_culprit(world, world.assets[outcome.order.asset])
    return facts.noticed(outcome.alerts, place.name if place else "", culprit)

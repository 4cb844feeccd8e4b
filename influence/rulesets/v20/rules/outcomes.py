"""One order, resolved alone against the frozen world."""

from collections.abc import Iterator
from dataclasses import dataclass

from influence.dice.pools import BOTCH, Roll
from influence.dice.streams import ACTION, Dice
from influence.rulesets.v20.rules import defences, pools
from influence.rulesets.v20.rules.actions import STRIKES
from influence.rulesets.v20.rules.contests import Alert, Attempt, Blow, Contest, Side
from influence.rulesets.v20.rules.defences import Guards
from influence.rulesets.v20.rules.pools import Hand
from influence.rulesets.v20.rules.tables import Purpose
from influence.rulesets.v20.rules.world import Order, World


@dataclass(frozen=True, slots=True)
class Outcome:
    order: Order
    hand: Hand
    shown: Roll  # as its owner sees it: counted with nothing hidden added
    contests: tuple[Contest, ...]
    alerts: tuple[Alert, ...]
    blows: tuple[Blow, ...]
    success: bool
    grade: int | None
    stopped_at: str  # a layer, or "gone"; blank if it reached its action


def resolve_order(world: World, guards: Guards, order: Order, dice: Dice) -> Outcome:
    hand = pools.order_hand(world, order)
    actor = Side.of_asset(world, world.assets[order.asset], hand)
    faces = dice.roll(order.receipt, ACTION, actor.name, hand.dice)
    attempt = Attempt(world, dice, order.receipt, actor, faces, frozenset([order.owner]))
    difficulty = pools.stated_difficulty(order, world.rules)

    margins = []
    stopped_at = ""
    for contest in _defences(attempt, guards, order):
        if contest:
            margins.append(contest.margin)
            if contest.margin <= 0:
                stopped_at = contest.layer
                break
    if not stopped_at and not all(world.still_exists(t) for t in (order.target, order.at) if t):
        stopped_at = "gone"
    if not stopped_at:
        margins.append(_act(attempt, order, difficulty).margin)

    success = not stopped_at and margins[-1] > 0
    return Outcome(
        order=order,
        hand=hand,
        shown=Roll.of(hand.against(difficulty, world.rules), faces),
        contests=tuple(attempt.contests),
        alerts=tuple(attempt.alerts),
        blows=tuple(attempt.blows),
        success=success,
        grade=min(margins) if success and order.action not in STRIKES else None,
        stopped_at=stopped_at,
    )


def _defences(attempt: Attempt, guards: Guards, order: Order) -> Iterator[Contest | None]:
    """Lazily, since the first layer that stops an order ends it."""
    world = attempt.world
    asset = world.assets[order.asset]
    if order.target and order.action != "attack":
        yield defences.screen(attempt, guards, order.target)
    place = world.place_of(order)
    if place and not place.welcomes(order.owner):
        yield defences.watch(
            attempt,
            guards,
            place,
            lambda: Side.of_asset(world, asset, pools.own_hand(world, asset, "fight")),
        )
    if order.target and order.action == "attack":
        yield defences.bodyguard(attempt, guards, order.target)


def _act(attempt: Attempt, order: Order, difficulty: int) -> Contest:
    resister = _resister(attempt, order)
    if resister is None:
        contest = attempt.contest("roll", difficulty=difficulty)
        place = attempt.world.place_of(order)
        botched_scout = order.action == "scout" and contest.roll.score == BOTCH
        if botched_scout and place and not attempt.is_wraith:
            attempt.alert_owners("roll", place.owners)
        return contest

    if order.action == "attack":
        contest = attempt.contest("attack", [resister], difficulty=difficulty)
        evading = (
            not resister.asset and attempt.world.characters[resister.employer].stance == "evade"
        )
        if contest.margin > 0 or not evading:
            attempt.brawl(contest)
        return contest

    crippling = order.action == "cripple"
    contest = attempt.contest("cripple" if crippling else "tail", [resister], difficulty=difficulty)
    attempt.alert_winners(contest)
    if crippling and contest.margin > 0:
        attempt.blows.append(Blow(resister, contest.margin, "cripple"))
    return contest


def _resister(attempt: Attempt, order: Order) -> Side | None:
    """The target, rolling for itself, where the action lets it."""
    world, target = attempt.world, order.target
    purposes: dict[str | None, Purpose] = {
        "surveil": "notice",
        "cripple": "resist",
        "attack": "fight",
    }
    purpose = purposes.get(order.action)
    if purpose is None or target is None or world.person_behind(target) is None:
        return None

    ruled = (order.target_modifier, "storyteller")
    if target.kind == "asset":
        asset = world.assets[target.id]
        if attempt.is_wraith and not pools.sees_spirits(asset):
            return None
        hand = pools.own_hand(world, asset, purpose)
        if order.action in STRIKES:
            hand = pools.with_expertise(hand, asset, order.target_expertise, world.rules)
        return Side.of_asset(world, asset, hand.plus(ruled))

    person = world.characters[target.id]
    if attempt.is_wraith and not person.sees_spirits:
        return None
    if order.action == "cripple":
        purpose = "finance"
    elif order.action == "attack" and person.stance == "evade":
        purpose = "evade"
    return Side.of_character(person, pools.character_hand(person, purpose, world.rules).plus(ruled))

"""One order, resolved alone against the frozen world."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from influence.dice.pools import BOTCH, Roll
from influence.dice.streams import ACTION, Dice
from influence.rulesets.v20.rules import defences, pools
from influence.rulesets.v20.rules.actions import TABLE
from influence.rulesets.v20.rules.contests import Alert, Attempt, Blow, Contest, Layer, Side
from influence.rulesets.v20.rules.defences import Guards
from influence.rulesets.v20.rules.pools import Hand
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
    lent: int = 0  # the successes that helpers added

    @property
    def successes(self) -> int:
        """What it adds to a project or to another's order.

        This is the roll that its owner sees. The grade would tell them how well a guard had rolled.
        """
        if not self.success:
            return 0
        return self.order.grade or max(1, max(self.shown.score, 0) + self.lent)


def resolve_order(world: World, guards: Guards, order: Order, dice: Dice, lent: int = 0) -> Outcome:
    hand = pools.order_hand(world, order)
    actor = Side.of_asset(world, world.assets[order.asset], hand)
    faces = dice.roll(order.receipt, ACTION, actor.name, hand.dice)
    attempt = Attempt(world, dice, order.receipt, actor, faces, frozenset([order.owner]), lent)
    difficulty = pools.stated_difficulty(order, world.rules)

    margins = []
    stopped_at = ""
    for contest in () if order.word else _defences(attempt, guards, order):
        if contest:
            margins.append(contest.margin)
            if contest.margin <= 0:
                stopped_at = contest.layer
                break
    if not stopped_at and not all(world.still_exists(t) for t in (order.target, order.at) if t):
        stopped_at = "gone"
    if not stopped_at and order.word:
        margins.append(_decided(attempt, order))
    elif not stopped_at:
        margins.append(_OUTCOMES[order.action or ""](attempt, order, difficulty).margin)

    success = not stopped_at and margins[-1] > 0
    return Outcome(
        order=order,
        hand=hand,
        shown=Roll.of(hand.against(difficulty, world.rules), faces),
        contests=tuple(attempt.contests),
        alerts=tuple(attempt.alerts),
        blows=tuple(attempt.blows),
        success=success,
        grade=min(margins) if success and not order.spec.is_strike else None,
        stopped_at=stopped_at,
        lent=lent,
    )


def _defences(attempt: Attempt, guards: Guards, order: Order) -> Iterator[Contest | None]:
    """Rolls each layer of defence only when asked, since the first to stop an order ends it."""
    world = attempt.world
    asset = world.assets[order.asset]
    if order.target and not order.spec.is_combat:
        yield defences.screen(attempt, guards, order.target)
    place = world.place_of(order)
    if place and not place.welcomes(order.owner):
        yield defences.watch(
            attempt,
            guards,
            place,
            lambda: Side.of_asset(
                world, asset, pools.own_hand(world, asset, "fight", employer=order.owner)
            ),
        )
    if order.target and order.spec.is_combat:
        yield defences.bodyguard(attempt, guards, order.target)


def _decided(attempt: Attempt, order: Order) -> int:
    """Returns the margin that a storyteller gave. No one rolls against it, or notices it."""
    if order.grade and order.spec.is_strike and (victim := _resister(attempt, order)):
        layer: Layer = "attack" if order.spec.is_combat else "cripple"
        attempt.blows.append(Blow(victim, order.grade, layer))
    return order.grade


def _roll(attempt: Attempt, order: Order, difficulty: int) -> Contest:
    return attempt.contest("roll", difficulty=difficulty)


def _scout(attempt: Attempt, order: Order, difficulty: int) -> Contest:
    contest, place = _roll(attempt, order, difficulty), attempt.world.place_of(order)
    if contest.roll.score == BOTCH and place and not attempt.is_wraith:
        attempt.alert_owners("roll", place.owners)
    return contest


def _tail(attempt: Attempt, order: Order, difficulty: int) -> Contest:
    contest = _opposed(attempt, order, difficulty, "tail")
    attempt.alert_winners(contest)
    return contest


def _cripple(attempt: Attempt, order: Order, difficulty: int) -> Contest:
    contest = _opposed(attempt, order, difficulty, "cripple")
    attempt.alert_winners(contest)
    attempt.blows += [Blow(d.side, d.margin, "cripple") for d in contest.defences if d.margin > 0]
    return contest


def _attack(attempt: Attempt, order: Order, difficulty: int) -> Contest:
    contest = _opposed(attempt, order, difficulty, "attack")
    people = [each.side.employer for each in contest.defences if not each.side.asset]
    evading = any(attempt.world.characters[person].stance == "evade" for person in people)
    if contest.margin > 0 or not evading:
        attempt.brawl(contest)
    return contest


# What happens once an order is past every defence. Guards wait in defences.py instead.
_OUTCOMES: dict[str, Callable[[Attempt, Order, int], Contest]] = {
    **dict.fromkeys(("gather", "rumors", "act", "uncover"), _roll),
    "scout": _scout,
    "surveil": _tail,
    "cripple": _cripple,
    "attack": _attack,
}
if _odd := _OUTCOMES.keys() ^ {action for action, spec in TABLE.items() if not spec.duty}:
    raise TypeError(f"{min(_odd)} needs both a row in actions.TABLE and an entry in _OUTCOMES.")


def _opposed(attempt: Attempt, order: Order, difficulty: int, layer: Layer) -> Contest:
    """A contest with the target, or a plain roll if the target cannot resist."""
    if resister := _resister(attempt, order):
        return attempt.contest(layer, [resister], difficulty=difficulty)
    return _roll(attempt, order, difficulty)


def _resister(attempt: Attempt, order: Order) -> Side | None:
    """The target, rolling for itself, where the action lets it."""
    world, target = attempt.world, order.target
    purpose: str = order.spec.resisted_by
    if not purpose or target is None or world.person_behind(target) is None:
        return None

    ruled = (order.target_modifier, "storyteller")
    if target.kind == "asset":
        asset = world.assets[target.id]
        if attempt.is_wraith and not pools.sees_spirits(asset):
            return None
        hand = pools.own_hand(world, asset, purpose)
        if order.spec.is_strike:
            hand = pools.with_expertise(hand, asset, order.target_expertise, world.rules)
        return Side.of_asset(world, asset, hand.plus(ruled))

    person = world.characters[target.id]
    if attempt.is_wraith and not person.sees_spirits:
        return None
    if target.kind == "resources":
        purpose = "finance"
    elif order.spec.is_combat and person.stance == "evade":
        purpose = "evade"
    return Side.of_character(person, pools.character_hand(person, purpose, world.rules).plus(ruled))

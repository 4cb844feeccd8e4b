"""The layers that stand between an actor and its action: screen, watch, domain, bodyguard."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from influence.rulesets.v20.rules import pools
from influence.rulesets.v20.rules.contests import Attempt, Contest, Side
from influence.rulesets.v20.rules.world import Order, Place, Target, World


class Guards:
    """Every guard order, posted at what it covers."""

    def __init__(self, world: World, orders: Iterable[Order]) -> None:
        self._posts: dict[tuple[str, str, str], list[Side]] = defaultdict(list)
        for order in orders:
            post = order.at if order.spec.needs_place else order.target
            if order.is_guard and post:
                hand = pools.order_hand(world, order)
                side = Side.of_asset(world, world.assets[order.asset], hand, order)
                self._posts[order.spec.duty, post.kind, post.id].append(side)
        for sides in self._posts.values():
            sides.sort(key=lambda side: side.name)

    def at(self, duty: str, kind: str, post: str) -> list[Side]:
        return self._posts.get((duty, kind, post), [])

    def facing(self, attempt: Attempt, duty: str, kind: str, post: str) -> list[Side]:
        """Those who oppose this actor: none of its employer's, and for a wraith only seers."""
        return [
            side
            for side in self.at(duty, kind, post)
            if side.employer not in attempt.party
            and (not attempt.is_wraith or (side.asset and pools.sees_spirits(side.asset)))
        ]


def screen(attempt: Attempt, guards: Guards, target: Target) -> Contest | None:
    person = attempt.world.person_behind(target)
    kind, post = ("character", person) if person else (target.kind, target.id)
    spies = guards.facing(attempt, "counterintel", kind, post) if kind != "unplaced" else []
    if not spies:
        return None
    contest = attempt.contest("screen", spies, summed=attempt.world.rules.several_spies == "sum")
    attempt.alert_winners(contest)
    return contest


def watch(
    attempt: Attempt, guards: Guards, place: Place, fighter: Callable[[], Side]
) -> Contest | None:
    """None when nothing here can stop the actor. `fighter` is the actor as it would fight."""
    watchers = guards.facing(attempt, "watch", "place", place.id)
    if not watchers:
        _domain(attempt, place)
        return None
    contest = attempt.contest(
        "watch", watchers, hindrance=place.countermeasures, vigilance=place.vigilance
    )
    attempt.alert_winners(contest)
    if contest.margin < 0 and (squads := _squads(attempt.world, watchers)):
        attempt.brawl(attempt.contest("fight", squads, afresh=fighter()))
    return contest


def bodyguard(attempt: Attempt, guards: Guards, target: Target) -> Contest | None:
    defenders = guards.facing(attempt, "defend", target.kind, target.id)
    if not defenders:
        return None
    contest = attempt.contest("bodyguard", defenders)
    attempt.brawl(contest)
    return contest


def _domain(attempt: Attempt, place: Place) -> None:
    noticeable = place.size and not attempt.is_wraith
    if noticeable and attempt.contest("domain", hindrance=place.countermeasures).margin <= 0:
        attempt.alert_owners("domain", place.owners)


def _squads(world: World, watchers: Iterable[Side]) -> list[Side]:
    return [
        Side.of_asset(world, side.asset, pools.order_hand(world, side.post, "fight"), side.post)
        for side in watchers
        if side.asset and side.post and side.post.spec.uses_force
    ]

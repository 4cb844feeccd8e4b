"""Opposed rolls, and the record of what one attempt led to."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from influence.dice.pools import Roll, shifted
from influence.dice.streams import Dice
from influence.rulesets.v20.rules import pools
from influence.rulesets.v20.rules.pools import Hand
from influence.rulesets.v20.rules.world import Asset, Character, Harm, Order, World

Layer = Literal[
    "screen", "watch", "fight", "domain", "bodyguard", "tail", "cripple", "attack", "roll"
]
_STEALTHY = ("screen", "watch", "tail")


@dataclass(frozen=True, slots=True)
class Side:
    """One party to a contest: an asset, or a character in person."""

    name: str
    employer: str
    hand: Hand
    asset: Asset | None = None
    post: Order | None = None  # the guard order that put it here

    @classmethod
    def of_asset(cls, world: World, asset: Asset, hand: Hand, post: Order | None = None) -> "Side":
        return cls(world.full_name(asset), post.owner if post else asset.owner, hand, asset, post)

    @classmethod
    def of_character(cls, character: Character, hand: Hand) -> "Side":
        return cls(character.name, character.id, hand)


@dataclass(frozen=True, slots=True)
class Defence:
    """`margin` is the actor's: over 0 when the actor beat this defender."""

    side: Side
    roll: Roll
    margin: int


@dataclass(frozen=True, slots=True)
class Contest:
    layer: Layer
    actor: Side
    roll: Roll
    defences: tuple[Defence, ...] = ()

    @property
    def margin(self) -> int:
        """The narrowest, or the plain score when no one opposed it."""
        return min((defence.margin for defence in self.defences), default=self.roll.score)


@dataclass(frozen=True, slots=True)
class Alert:
    """`defender` is None when only the place gave the intruder away."""

    reader: str
    layer: Layer
    defender: Side | None = None
    named: bool = False
    margin: int = 0


@dataclass(frozen=True, slots=True)
class Blow:
    """`victim` lost by `margin`."""

    victim: Side
    margin: int
    layer: Layer


@dataclass(slots=True)
class Attempt:
    """One actor's way through the layers. It reads the world, and only adds to its own lists."""

    world: World
    dice: Dice
    receipt: str
    actor: Side
    faces: tuple[int, ...]
    party: frozenset[str]  # the characters whom no guard of theirs will oppose
    lent: int = 0  # successes from helpers, added to each count of the action roll
    contests: list[Contest] = field(default_factory=list)
    alerts: list[Alert] = field(default_factory=list)
    blows: list[Blow] = field(default_factory=list)

    @property
    def is_wraith(self) -> bool:
        return self.actor.asset is not None and self.actor.asset.kind == "wraith"

    def contest(
        self,
        layer: Layer,
        defenders: Sequence[Side] = (),
        *,
        difficulty: int | None = None,
        hindrance: int = 0,
        vigilance: int = 0,
        afresh: Side | None = None,
        summed: bool = False,
    ) -> Contest:
        """Counts the action's faces again, or rolls `afresh`, against each defender's new roll."""
        usual = self.world.rules.numbers.difficulty
        actor = afresh or self.actor
        hindrance += max((self._edge(side, layer) for side in defenders), default=0)
        faces = self._roll(layer, actor) if afresh else self.faces
        roll = self._count(actor, faces, difficulty or usual, hindrance)
        if self.lent and not afresh:
            roll = replace(roll, score=max(roll.score, 0) + self.lent)
        against = self._edge(actor, layer) - vigilance
        rolls = [self._count(side, self._roll(layer, side), usual, against) for side in defenders]
        total = sum(each.score for each in rolls)
        defences = tuple(
            Defence(side, theirs, roll.score - total if summed else roll.margin_over(theirs))
            for side, theirs in zip(defenders, rolls, strict=True)
        )
        self.contests.append(Contest(layer, actor, roll, defences))
        return self.contests[-1]

    def alert_winners(self, contest: Contest) -> None:
        for defence in contest.defences:
            if defence.margin < 0:
                self.alert(contest.layer, defence)

    def brawl(self, contest: Contest) -> None:
        """Each pair's loser is harmed, and every defender's employer hears of it."""
        for defence in contest.defences:
            self.alert(contest.layer, defence)
            if defence.margin:
                loser = defence.side if defence.margin > 0 else contest.actor
                self.blows.append(Blow(loser, abs(defence.margin), contest.layer))

    def alert(self, layer: Layer, defence: Defence) -> None:
        named = -defence.margin >= self.world.rules.numbers.naming_margin
        self.alerts.append(Alert(defence.side.employer, layer, defence.side, named, defence.margin))

    def alert_owners(self, layer: Layer, owners: Sequence[str]) -> None:
        self.alerts += [Alert(owner, layer) for owner in owners if owner not in self.party]

    def _roll(self, layer: Layer, side: Side) -> tuple[int, ...]:
        return self.dice.roll(self.receipt, layer, side.name, side.hand.dice)

    def _count(self, side: Side, faces: Sequence[int], difficulty: int, modifier: int) -> Roll:
        rules = self.world.rules
        bounds = rules.numbers.least_difficulty, rules.numbers.most_difficulty
        return Roll.of(side.hand.against(shifted(difficulty, modifier, *bounds), rules), faces)

    def _edge(self, side: Side, layer: Layer) -> int:
        if side.asset is None:
            return 0
        return pools.edge(side.asset, self.world.rules, stealth=layer in _STEALTHY)


def harm_from(margin: int, world: World) -> Harm:
    return "destroyed" if margin >= world.rules.numbers.destroying_margin else "disabled"


def worst_harm(blows: Sequence[Blow], world: World) -> dict[str, Harm]:
    """By asset. Of several results the worst stands; they do not add."""
    worst: dict[str, int] = {}
    for blow in blows:
        if asset := blow.victim.asset:
            worst[asset.id] = max(worst.get(asset.id, 0), blow.margin)
    return {asset: harm_from(margin, world) for asset, margin in worst.items()}

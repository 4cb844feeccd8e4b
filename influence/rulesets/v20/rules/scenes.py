"""Characters in a live scene, against the same guards and on the same contests as orders."""

from collections.abc import Sequence
from dataclasses import dataclass

from influence.dice.streams import ACTION, Dice
from influence.rulesets.v20.rules import defences, pools
from influence.rulesets.v20.rules.actions import Purpose
from influence.rulesets.v20.rules.contests import Attempt, Side, worst_harm
from influence.rulesets.v20.rules.defences import Guards
from influence.rulesets.v20.rules.facts import Wounded
from influence.rulesets.v20.rules.resolver import capped
from influence.rulesets.v20.rules.world import Asset, Character, Harm, Place, Target, World
from influence.text.words import listed


@dataclass(frozen=True, slots=True)
class Intruders:
    """The extra dice are a storyteller's, as for Celerity or Influence."""

    members: Sequence[Character]
    stealth_dice: int = 0
    fight_dice: int = 0
    agent: Asset | None = None  # sent in place of the one member, who is then not there

    @property
    def name(self) -> str:
        return self.agent.name if self.agent else listed(member.name for member in self.members)


@dataclass(frozen=True, slots=True)
class Scene:
    attempt: Attempt
    passed: bool
    harm: dict[str, Harm]
    wounds: Wounded | None  # what each member of the party takes


def intrude(world: World, guards: Guards, party: Intruders, place: Place, dice: Dice) -> Scene:
    attempt = _attempt(world, party, _best(world, party, "sneak", party.stealth_dice), dice)
    contest = defences.watch(
        attempt, guards, place, lambda: _best(world, party, "fight", party.fight_dice)
    )
    return _ending(attempt, contest is None or contest.margin > 0)


def assault(world: World, guards: Guards, party: Intruders, target: Target, dice: Dice) -> Scene:
    attempt = _attempt(world, party, _best(world, party, "fight", party.fight_dice), dice)
    contest = defences.bodyguard(attempt, guards, target)
    return _ending(attempt, contest is None or contest.margin > 0)


def _best(world: World, party: Intruders, purpose: Purpose, extra: int) -> Side:
    if agent := party.agent:
        own = pools.own_hand(world, agent, purpose)
        return Side.of_asset(world, agent, own.plus((extra, "storyteller")))
    hands = [(pools.character_hand(each, purpose, world.rules), each) for each in party.members]
    hand, member = max(hands, key=lambda pair: pair[0].dice)
    return Side.of_character(member, hand.plus((extra, "storyteller")))


def _attempt(world: World, party: Intruders, actor: Side, dice: Dice) -> Attempt:
    faces = dice.roll("scene", ACTION, actor.name, actor.hand.dice)
    return Attempt(world, dice, "scene", actor, faces, frozenset(m.id for m in party.members))


def _ending(attempt: Attempt, passed: bool) -> Scene:
    lethal = total = 0
    for alert in attempt.alerts:
        if alert.layer in ("fight", "bodyguard") and alert.margin < 0 and alert.defender:
            total -= alert.margin
            lethal -= alert.margin * bool(alert.defender.post and alert.defender.post.lethal)
    wounds = capped(attempt.world, lethal, total) if total and not attempt.actor.asset else None
    return Scene(attempt, passed, worst_harm(attempt.blows, attempt.world), wounds)

"""How many dice anyone rolls, and why."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from influence.dice.pools import Pool
from influence.rulesets.v20.rules.actions import ACTIONS, TABLE, Action, Purpose
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import Benefits, terms
from influence.rulesets.v20.rules.world import Asset, Character, Order, World
from influence.text import words

Part = tuple[int, str]

_ARMED_KINDS = ("backup", "retainer")
_ARMED_PURPOSES = ("fight", *(action for action, spec in TABLE.items() if spec.is_combat))


@dataclass(frozen=True, slots=True)
class Hand:
    """The dice picked up for one roll. Each part names the rule that it comes from."""

    parts: tuple[Part, ...]
    tens_doubled: bool = False

    @property
    def dice(self) -> int:
        return max(1, sum(dice for dice, _ in self.parts))

    def plus(self, *parts: Part, tens_doubled: bool = False) -> "Hand":
        added = [part for part in parts if part[0]]
        return Hand((*self.parts, *added), self.tens_doubled or tens_doubled)

    def against(self, difficulty: int, rules: Rules) -> Pool:
        return Pool(self.dice, difficulty, self.tens_doubled, rules.ones_cancel)

    def __str__(self) -> str:
        return _told(self.parts)


@lru_cache(maxsize=4096)
def _told(parts: tuple[Part, ...]) -> str:
    total = sum(dice for dice, _ in parts)
    if total >= 1 and [source for _, source in parts] == ["base"]:
        return words.dice(total)
    floor = ", and never fewer than 1" if total < 1 else ""
    return f"{words.dice(max(1, total))} ({words.added_up(parts)}{floor})"


def benefits(asset: Asset, rules: Rules) -> dict[str, Benefits]:
    """A merit that the house rules have since dropped gives nothing."""
    merits = rules.tables.merits
    return {
        name: merits[name].points[points]
        for name, points in asset.merits.items()
        if name in merits and points in merits[name].points
    }


def actions_of(asset: Asset, rules: Rules) -> tuple[Action, ...]:
    own = rules.tables.kinds[asset.kind].actions
    if not asset.merits:
        return own
    granted = {act for name in benefits(asset, rules) for act in rules.tables.merits[name].grants}
    return (*own, *(action for action in ACTIONS if action in granted and action not in own))


def actions_a_cycle(asset: Asset, rules: Rules) -> int:
    if asset.kind != "backup":
        return 1
    return 1 + sum(benefit.actions for benefit in benefits(asset, rules).values())


def edge(asset: Asset, rules: Rules, *, stealth: bool) -> int:
    """Added to the difficulty of whoever rolls against it. A spy's counts only in stealth."""
    if asset.kind == "retainer":
        return 0
    by_level = rules.tables.kinds[asset.kind].edge[asset.level - 1]
    if asset.kind not in ("spy", "wraith"):
        return by_level
    return by_level + sum(each.edge for each in benefits(asset, rules).values()) if stealth else 0


def sees_spirits(asset: Asset) -> bool:
    return asset.sees_spirits or asset.kind == "wraith"


def trait_parts(stats: Mapping[str, int], formula: str) -> tuple[Part, ...]:
    best = (max(term, key=lambda name: stats.get(name, 0)) for term in terms(formula))
    return tuple((stats.get(name, 0), name) for name in best)


def character_hand(character: Character, purpose: Purpose, rules: Rules) -> Hand:
    tables = rules.tables
    if character.npc and all(
        n in tables.backgrounds or n in tables.merits for n in character.stats
    ):
        return Hand(((tables.numbers.npc_dice, "for an NPC with no stats"),))
    return Hand(trait_parts(character.stats, tables.pools[purpose]))


def base_hand(asset: Asset, purpose: Purpose, rules: Rules, traits: str = "") -> Hand:
    if asset.kind == "retainer":
        return Hand(trait_parts(asset.stats, traits or rules.tables.pools[purpose]))
    kind = rules.tables.kinds[asset.kind]
    merits = ((benefit.dice, name) for name, benefit in benefits(asset, rules).items())
    parts = ((kind.dice[asset.level - 1], "base"), *merits)
    return Hand(parts, asset.level >= kind.tens_doubled_from)


def own_hand(
    world: World, asset: Asset, purpose: Purpose, traits: str = "", *, employer: str = ""
) -> Hand:
    """What an asset rolls with no help from an order: its base, and Armory in a fight.

    The Armory is its owner's, unless it is shared and another `employer` sends it.
    """
    hand = base_hand(asset, purpose, world.rules, traits)
    if asset.kind in _ARMED_KINDS and purpose in _ARMED_PURPOSES:
        armory = world.characters[employer or asset.owner].trait("Armory")
        return hand.plus((min(armory, world.rules.numbers.most_armory), "Armory"))
    return hand


def with_expertise(hand: Hand, asset: Asset, expertise: str, rules: Rules) -> Hand:
    """A retainer's specialty doubles 10s when its trait is rolled, and adds no dice."""
    if not expertise:
        return hand
    if asset.kind == "retainer":
        applies = any(asset.specialties.get(trait) == expertise for _, trait in hand.parts)
        return hand.plus(tens_doubled=applies)
    return hand.plus((rules.numbers.expertise_dice, expertise), tens_doubled=True)


def order_hand(world: World, order: Order, purpose: Purpose | None = None) -> Hand:
    """The order's own roll. A squad on `secure` passes "fight" for its second one."""
    asset = world.assets[order.asset]
    traits = "" if purpose else order.traits
    hand = own_hand(world, asset, purpose or order.action or "act", traits, employer=order.owner)
    hand = with_expertise(hand, asset, order.expertise, world.rules)
    return hand.plus((order.influence, "Influence"), (order.modifier, "storyteller"))


def stated_difficulty(order: Order, rules: Rules) -> int:
    """The difficulty before anything hidden is added to it."""
    if order.difficulty is not None:
        return order.difficulty
    if order.spec.resisted_by == "fight" and order.target and order.target.kind == "asset":
        return rules.attack_difficulty
    return rules.numbers.difficulty

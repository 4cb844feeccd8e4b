"""Power Brokering: turning free Influence dice into dice for one new area."""

from collections.abc import Iterable

from influence.dice.pools import SIDES, Pool
from influence.errors import Refusal
from influence.rulesets.v20.rules import budget, pools
from influence.rulesets.v20.rules.pools import Hand
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Character, Order, World
from influence.text import words


def check(world: World, broker: Character, area: str, dice: int, orders: Iterable[Order]) -> None:
    if not broker.trait("Power Brokering"):
        raise Refusal("Brokering needs at least one dot of Power Brokering on your sheet.")
    if area in broker.areas_in_force:
        raise Refusal(f"{area} is one of your areas already, so your dice work there as they are.")
    # Where each scene has its own dice, those spent in this one must not come back as brokered.
    for_orders = budget.remaining(world, broker, orders).free
    free = max(0, min(for_orders, budget.remaining(world, broker, (), in_scene=True).free))
    if dice < 1:
        raise Refusal("Broker at least 1 die.")
    if dice > free:
        raise Refusal(
            f"You have {words.dice(free)} of Influence to spare, not {dice}. Dice that are on "
            "orders, or spent in scenes, cannot be brokered."
        )


def attempt(broker: Character, dice: int, rules: Rules) -> tuple[Hand, Pool]:
    hand = pools.character_hand(broker, "broker", rules)
    return hand, hand.against(min(rules.numbers.broker_difficulty + dice, SIDES), rules)

"""These rules' dice, for +roll."""

from influence.cycles.seam import SceneRoll
from influence.cycles.seam.scenes import read_pool
from influence.dice.pools import SIDES
from influence.dice.throws import throw
from influence.rulesets.periphery.rules import rolls
from influence.rulesets.periphery.rules.state import RULESET, Periphery
from influence.text.arguments import number_between


@RULESET.roller
def roll(turn: Periphery, typed: str) -> SceneRoll:
    """+roll <trait or dice> [+ <trait or dice> ...] [vs <difficulty>]

    Rolls ten-sided dice for the room to see, at difficulty 6 unless you say otherwise. Each 1
    cancels a success.

    Example: +roll Charisma + Leadership vs 7
    """
    asked = read_pool(turn, typed, RULESET.traits(turn.rules))
    difficulty = number_between(asked.against or "6", "the difficulty", 2, SIDES)
    dice = turn.dice(turn.actor, f"Rolling {asked.seen_as}")
    rolled = throw(rolls.pool(turn, asked.dice, difficulty), dice)
    return SceneRoll(str(asked), asked.seen_as, rolls.told(rolled))

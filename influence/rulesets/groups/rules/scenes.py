"""Chronicles of Darkness dice, for +roll."""

from dataclasses import replace

from influence.cycles.seam import SceneRoll
from influence.cycles.seam.scenes import read_pool
from influence.dice import again
from influence.rulesets.groups.rules.state import RULESET, DoctrineUse, Groups
from influence.text import words
from influence.text.arguments import UsageError

_DOCTRINE_DICE = 2


@RULESET.roller
def roll(turn: Groups, typed: str) -> SceneRoll:
    """+roll <dice> [+ <dice>] [- <dice>]

    Rolls ten-sided dice for the room to see. An 8 or more succeeds, and a 10 rolls again. With no
    dice you roll a chance die. It adds any bonus that you have just taken with doctrine.

    Example: +roll 6 - 2
    """
    asked = read_pool(turn, typed)
    if asked.against:
        raise UsageError("These dice have no difficulty. Take dice away instead, as in 6 - 2.")
    if (bonus := turn.get(DoctrineUse, turn.actor)) and bonus.unrolled:
        turn.put(replace(bonus, unrolled=False))
        asked = asked.plus(_DOCTRINE_DICE, "Doctrine")
    rolled = again.throw(asked.dice, turn.dice(turn.actor, f"Rolling {asked.seen_as}"))
    # Onlookers see only a total, since a Doctrine would tell them of a secret group.
    return SceneRoll(
        str(asked), words.dice(max(asked.dice, 0)), f"{rolled} ({rolled.result.value})"
    )

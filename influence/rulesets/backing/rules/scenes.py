"""Exalted's dice, for +roll."""

from influence.cycles.seam import SceneRoll
from influence.cycles.seam.scenes import read_pool
from influence.dice.pools import BOTCH, Pool
from influence.errors import Refusal
from influence.rulesets.backing.rules.state import RULESET, Backing
from influence.text import words
from influence.text.arguments import number_between


@RULESET.roller
def roll(turn: Backing, typed: str) -> SceneRoll:
    """+roll <trait or dice> [+ <trait or dice> ...] [vs <successes needed>]

    Rolls ten-sided dice for the room to see. A 10 counts twice, and a 1 takes nothing away.

    Example: +roll Manipulation + Bureaucracy + 2 vs 3
    """
    asked = read_pool(turn, typed, RULESET.traits(turn.rules))
    needed = number_between(asked.against or "1", "the successes needed", 1, 100)
    if asked.dice < 1:
        raise Refusal(f"That is {asked}. Add some dice, or have a storyteller set your ratings.")
    faces = turn.dice(turn.actor, f"Rolling {asked.seen_as}")(asked.dice)
    score = Pool(asked.dice, turn.rules.target, tens_doubled=True, ones_cancel=False).score(faces)
    result = "a botch" if score == BOTCH else words.successes(score)
    if asked.against:
        result += f", {'enough for' if score >= needed else 'short of'} difficulty {needed}"
    return SceneRoll(str(asked), asked.seen_as, f"{' '.join(map(str, sorted(faces)))}: {result}")

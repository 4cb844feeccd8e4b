"""These rules' dice, for +roll."""

from influence.cycles.seam import SceneRoll
from influence.cycles.seam.scenes import read_pool
from influence.dice.sums import SIDES, SumUnder
from influence.rulesets.tokens.rules.state import RULESET, Tokens
from influence.text import names
from influence.text.arguments import UsageError, as_number, number_between


@RULESET.roller
def roll(turn: Tokens, typed: str) -> SceneRoll:
    """+roll <dice> vs <number or trait>

    Rolls six-sided dice for the room to see. It passes if their sum is no higher than the target,
    so more dice are worse.

    Example: +roll 3 vs Charm
    Example: +roll 4 vs 14
    """
    rules = turn.rules
    if names.fold(typed) in map(names.fold, rules.traits()):
        raise UsageError("Give the number of dice first, then the trait to roll under.")
    asked = read_pool(turn, typed)
    dice = number_between(str(asked.dice), "the dice", 1, rules.most_dice)
    if not asked.against:
        raise UsageError("Say what to roll under.")
    target, shown = as_number(asked.against), asked.against
    if target is None:
        shown = names.pick_name(asked.against, rules.traits(), "These rules have no trait")
        target = turn.trait(turn.actor, shown) or rules.unset_trait
    check = SumUnder(dice, target, rules.sixes_to_fumble, rules.ones_to_excel)
    seen_as = f"{dice}D against {shown}"
    faces = turn.dice(turn.actor, f"Rolling {seen_as}", sides=SIDES)(dice)
    result = f"{' '.join(map(str, sorted(faces)))} = {sum(faces)}: {check.grade(faces)}"
    return SceneRoll(f"{dice}D, needing {target} or less", seen_as, result)

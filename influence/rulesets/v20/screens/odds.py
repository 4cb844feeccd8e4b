"""+influence/odds."""

from fractions import Fraction

from influence.dice.pools import Pool
from influence.dice.wording import percent
from influence.rulesets.v20.rules.odds import Chances
from influence.text import words
from influence.text.screens import GAP, Block, Fields, Screen, hint

_FULL_BAR = 40


def chances(shown: Chances) -> Screen:
    pools = [("Pool", f"{shown.contender.hand} {_counted_at(shown.mine)}")]
    if shown.theirs:
        pools.append(("Against", f"{words.dice(shown.theirs.dice)} {_counted_at(shown.theirs)}"))
    bars = [(outcome, _bar(chance)) for outcome, chance in shown.outcomes]
    blocks: list[Block] = [Fields(pools), GAP, Fields(bars)]
    if not shown.theirs:
        blocks += [GAP, hint('That is unopposed. To imagine a defence, add "vs spy 4".')]
    return Screen(blocks, f"The odds: {shown.contender.name}")


def _counted_at(pool: Pool) -> str:
    return f"at difficulty {pool.difficulty}{', 10s doubled' * pool.tens_doubled}"


def _bar(chance: Fraction) -> str:
    return f"{('#' * round(chance * _FULL_BAR)).ljust(_FULL_BAR, '.')} {percent(chance)}"

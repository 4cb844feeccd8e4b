"""+influence/odds."""

from influence.dice.pools import Pool
from influence.dice.wording import chart
from influence.rulesets.v20.rules.odds import Chances
from influence.text import words
from influence.text.screens import GAP, Block, Fields, Screen, hint


def chances(shown: Chances) -> Screen:
    pools = [("Pool", f"{shown.contender.hand} {_counted_at(shown.mine)}")]
    if shown.theirs:
        pools.append(("Against", f"{words.dice(shown.theirs.dice)} {_counted_at(shown.theirs)}"))
    blocks: list[Block] = [Fields(pools), GAP, chart(shown.outcomes)]
    if not shown.theirs:
        blocks += [GAP, hint('That is unopposed. To imagine a defence, add "vs spy 4".')]
    return Screen(blocks, f"The odds: {shown.contender.name}")


def _counted_at(pool: Pool) -> str:
    return f"at difficulty {pool.difficulty}{', 10s doubled' * pool.tens_doubled}"

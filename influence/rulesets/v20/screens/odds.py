"""+influence/odds."""

from collections.abc import Iterator

from influence.dice.pools import Pool
from influence.rulesets.v20.rules.odds import Chances
from influence.text import words
from influence.text.screens import GAP, Block, Chart, Fields, Screen, Text, hint


def chances(shown: Chances) -> Screen:
    pools = [("Pool", f"{shown.contender.hand} {_counted_at(shown.mine)}")]
    if shown.theirs:
        pools.append(("Against", f"{words.dice(shown.theirs.dice)} {_counted_at(shown.theirs)}"))
    blocks: list[Block] = [Fields(pools), GAP, Chart(shown.outcomes)]
    blocks += [GAP, *_cautions(shown)]
    return Screen(blocks, f"The odds: {shown.contender.name}")


def _cautions(shown: Chances) -> Iterator[Text]:
    me = shown.contender
    if shown.theirs:
        yield hint(
            "Other guards, merits and expertise may lower that. Lose badly, and you are named."
        )
    elif me.is_resisted:
        yield Text("Its target will roll against this, so your true chance is lower.", "warn")
        yield hint('To imagine that roll, add "vs 6 dice" or "vs spy 4".')
    else:
        yield hint('That is unopposed. To imagine a defence, add "vs spy 4".')
    if me.fighting and me.asset:
        yield Text(f"A lost fight can disable or destroy {me.asset.name}.", "warn")


def _counted_at(pool: Pool) -> str:
    return f"at difficulty {pool.difficulty}{', 10s doubled' * pool.tens_doubled}"

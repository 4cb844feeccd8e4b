"""Rolls and chances in words."""

from collections.abc import Iterable
from fractions import Fraction

from influence.dice.pools import BOTCH, Roll
from influence.text.screens import Fields
from influence.text.words import successes

_FULL_BAR = 40


def told(roll: Roll) -> str:
    """As in "2 3 6 9 at difficulty 6: 2 successes"."""
    tens = ", 10s doubled" if roll.pool.tens_doubled else ""
    result = "a botch" if roll.score == BOTCH else successes(roll.score)
    faces = " ".join(map(str, sorted(roll.faces)))
    return f"{faces} at difficulty {roll.pool.difficulty}{tens}: {result}"


def percent(chance: Fraction) -> str:
    """Never rounds a possibility to an impossibility, or to a certainty."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{float(chance):.1%}"


def chart(chances: Iterable[tuple[str, Fraction]]) -> Fields:
    bars = ((what, "#" * round(chance * _FULL_BAR), chance) for what, chance in chances)
    return Fields([(what, f"{bar.ljust(_FULL_BAR, '.')} {percent(p)}") for what, bar, p in bars])

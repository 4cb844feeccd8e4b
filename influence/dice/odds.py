"""Exact chances, by counting outcomes in integers."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from influence.dice.pools import BOTCH, SIDES, Pool

Chances = dict[int, Fraction]


def score_chances(pool: Pool) -> Chances:
    return _as_chances(_ways(pool))


def margin_chances(attacker: Pool, defender: Pool) -> Chances:
    """The attacker's score less the defender's."""
    against = {-score: ways for score, ways in _ways(defender).items()}
    return _as_chances(_convolve(_ways(attacker), against))


def between(chances: Chances, least: float, most: float = float("inf")) -> Fraction:
    return sum((p for outcome, p in chances.items() if least <= outcome <= most), Fraction(0))


@lru_cache(maxsize=512)
def _ways(pool: Pool) -> Mapping[int, int]:
    die = Counter(pool.worth(face) for face in range(1, SIDES + 1))
    sums: Mapping[int, int] = {0: 1}
    for _ in range(pool.dice):
        sums = _convolve(sums, die)
    if pool.net_botch:
        return sums
    scores: Counter[int] = Counter()
    for net, ways in sums.items():
        scores[max(net, 0)] += ways
    # A botch is every die a miss, less the rolls in which no miss is a 1. All were counted as 0.
    misses = pool.difficulty - 1
    scores[BOTCH] = misses**pool.dice - (misses - 1) ** pool.dice
    scores[0] -= scores[BOTCH]
    return +scores


def _convolve(first: Mapping[int, int], second: Mapping[int, int]) -> Counter[int]:
    total: Counter[int] = Counter()
    for a, ways_a in first.items():
        for b, ways_b in second.items():
            total[a + b] += ways_a * ways_b
    return total


def _as_chances(ways: Mapping[int, int]) -> Chances:
    total = sum(ways.values())
    return {outcome: Fraction(ways[outcome], total) for outcome in sorted(ways)}

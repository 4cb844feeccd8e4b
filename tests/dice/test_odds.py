import json
from fractions import Fraction
from pathlib import Path

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from influence.dice import odds
from influence.dice.pools import Pool
from influence.text.words import percent

TABLE = json.loads((Path(__file__).parent / "odds.json").read_text())
RULES = {"ones_subtract": True, "ones_do_not_subtract": False}
BANDS = {
    "attacker_by_4_plus": (4, 999),
    "attacker_by_1_to_3": (1, 3),
    "tie": (0, 0),
    "defender_by_1_to_2": (-2, -1),
    "defender_by_3_plus": (-999, -3),
}


def pool(row, rule):
    return Pool(row["dice"], row["difficulty"], row["tens_doubled"], RULES[rule])


def exact(fractions):
    return {int(outcome): Fraction(chance) for outcome, chance in fractions.items()}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("row", TABLE["pools"])
def test_pools(row, rule):
    assert odds.score_chances(pool(row, rule)) == exact(row[rule])


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("row", TABLE["contests"], ids=lambda row: row["label"])
def test_contests(row, rule):
    chances = odds.margin_chances(pool(row["attacker"], rule), pool(row["defender"], rule))
    assert chances == exact(row[rule]["margin"])
    for band, chance in row[rule]["bands"].items():
        assert odds.between(chances, *BANDS[band]) == Fraction(chance)


@given(st.builds(Pool, st.integers(1, 5), st.integers(2, 10), *[st.booleans()] * 3))
def test_the_odds_are_those_of_scoring_every_roll(rolled):
    every = icepool.d10.pool(rolled.dice).expand().map(rolled.score, star=False)
    assert odds.score_chances(rolled) == {score: every.probability(score) for score in every}


def test_a_chance_is_never_rounded_to_certainty():
    tiny = Fraction(1, 10**6)
    assert [percent(p) for p in (Fraction(0), tiny, 1 - tiny)] == ["0.0%", "<0.1%", ">99.9%"]

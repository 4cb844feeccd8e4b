from fractions import Fraction

import icepool
import pytest

from influence.dice import again
from influence.dice.again import Result


def thrown(dice, *faces):
    waiting = list(faces)
    roll = again.throw(dice, lambda count: [waiting.pop(0) for _ in range(count)])
    assert not waiting
    return roll


def reference(dice):
    """Cut off at a depth that cannot change the chance of fewer than 8 successes."""
    die = icepool.d10.map(
        lambda face: 1 + icepool.Again if face == 10 else int(face >= 8), again_depth=8
    )
    return dice @ die


@pytest.mark.parametrize(
    ("dice", "faces", "successes", "result"),
    [
        (3, [7, 1, 1], 0, Result.FAILURE),
        (1, [1], 0, Result.FAILURE),
        (4, [8, 9, 8, 9], 4, Result.SUCCESS),
        (4, [10, 10, 9, 8, 8, 3], 5, Result.EXCEPTIONAL),
        (1, [10, 10, 10, 2], 3, Result.SUCCESS),
        (0, [9], 0, Result.FAILURE),
        (0, [10], 1, Result.SUCCESS),
        (-3, [1], 0, Result.DRAMATIC),
    ],
)
def test_a_roll_is_scored(dice, faces, successes, result):
    roll = thrown(dice, *faces)
    assert (roll.successes, roll.result) == (successes, result)


def test_a_roll_is_told():
    assert str(thrown(3, 10, 3, 8, 9)) == "3 8 10, again 9: 3 successes"
    assert str(thrown(0, 10)) == "10 on a chance die: 1 success"


@pytest.mark.parametrize("dice", [1, 2, 3, 5, 8, 13, 20])
def test_the_odds_are_icepool_s(dice):
    pool = reference(dice)
    assert again.success_chances(dice, 8) == tuple(pool.probability(n) for n in range(8))
    assert again.result_chances(dice) == {
        Result.EXCEPTIONAL: pool.probability(">=", 5),
        Result.SUCCESS: pool.probability("<", 5) - pool.probability(0),
        Result.FAILURE: pool.probability(0),
    }


def test_the_chance_die_s_odds_are_those_of_its_ten_faces():
    results = [thrown(0, face).result for face in range(1, 11)]
    assert again.result_chances(0) == {each: Fraction(results.count(each), 10) for each in results}

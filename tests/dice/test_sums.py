import icepool
import pytest

from influence.dice.sums import SumUnder, chances


def by_icepool(check):
    def grade(total, ones, sixes):
        if sixes >= check.sixes_to_fumble:
            return "critical failure"
        if total <= check.target:
            return "critical success" if ones >= check.ones_to_excel else "success"
        return "failure"

    die = icepool.d6.map(lambda face: icepool.Vector((face, int(face == 1), int(face == 6))))
    graded = (check.dice @ die).map(grade, star=True)
    return {outcome: graded.probability(outcome) for outcome in graded.outcomes()}


@pytest.mark.parametrize("dice", range(1, 11))
@pytest.mark.parametrize(("target", "sixes"), [(4, 3), (14, 3), (14, 2), (25, 3), (60, 2)])
def test_the_odds_are_exactly_icepool_s(dice, target, sixes):
    check = SumUnder(dice, target, sixes)
    assert chances(dice, check.grade) == by_icepool(check)


def test_more_dice_are_worse():
    assert [round(100 * SumUnder(n, 14).chance_to_pass()) for n in (3, 4, 5, 6)] == [91, 56, 22, 6]


@pytest.mark.parametrize(
    ("faces", "target", "grade"),
    [
        ([3, 4, 5], 12, "success"),
        ([6, 6, 1], 12, "failure"),
        ([1, 1, 1, 5], 8, "critical success"),
        ([1, 1, 1, 5], 7, "failure"),
        ([1, 1, 1, 6, 6, 6], 30, "critical failure"),
    ],
)
def test_grades(faces, target, grade):
    assert SumUnder(len(faces), target).grade(faces) == grade


def test_a_roll_in_words():
    assert SumUnder(3, 12).told([5, 3, 4]) == "3 4 5 = 12, needing 12 or less: success"

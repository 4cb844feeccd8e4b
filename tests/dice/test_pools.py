import pytest

from influence.dice.pools import BOTCH, Pool, shifted

# Every roll printed in the rules: faces, difficulty, 10s doubled, successes.
PRINTED = [
    ("2 3 4 5 6 7 9 9", 6, False, 4),
    ("1 2 2 5 8 8", 7, False, 1),
    ("1 3 4 5 5 8 9 10 10", 6, False, 3),
    ("3 4 4 5 6 8", 7, False, 1),
    ("1 5 5 5 6 6 6 8", 6, False, 3),
    ("5 5 8 9 9 10", 7, False, 4),
    ("1 2 3 5 5 6 7 7 9", 6, False, 3),
    ("1 5 5 5 6 6 6 8", 6, False, 3),
    ("1 2 2 3 3 6 8 8 10", 6, False, 3),
    ("2 3 4 4 5 5 8", 6, False, 1),
    ("1 3 4 4 4 5 6 6 7 9 9 10", 6, False, 5),
    ("1 1 1 6 6 8 9 10 10 10", 7, False, 2),
    ("2 3 4 6 6 7 7 8 8", 6, False, 6),
    ("1 1 1 4 7 8 8 10", 6, True, 2),
]


@pytest.mark.parametrize(("faces", "difficulty", "doubled", "successes"), PRINTED)
def test_the_printed_rolls(faces, difficulty, doubled, successes):
    rolled = list(map(int, faces.split()))
    assert Pool(len(rolled), difficulty, doubled).score(rolled) == successes


@pytest.mark.parametrize(
    ("faces", "ones_cancel", "score"),
    [
        ([1, 2, 5], True, BOTCH),
        ([1, 2, 5], False, BOTCH),
        ([1, 1, 1, 7], True, 0),
        ([1, 1, 1, 7], False, 1),
        ([2, 5], True, 0),
    ],
)
def test_a_botch_needs_a_one_and_no_hit(faces, ones_cancel, score):
    assert Pool(len(faces), ones_cancel=ones_cancel).score(faces) == score


@pytest.mark.parametrize(
    ("difficulty", "modifier", "result"),
    [(6, 5, 9), (6, -5, 3), (10, 1, 10), (10, -1, 9), (2, -1, 2), (2, 1, 3), (7, 0, 7)],
)
def test_modifiers_stop_at_the_bounds_but_never_pull_a_ruling_inside(difficulty, modifier, result):
    assert shifted(difficulty, modifier, 3, 9) == result

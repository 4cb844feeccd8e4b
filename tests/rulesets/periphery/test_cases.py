"""The rules' fixed numbers, and worked cases."""

import pytest

from influence.dice import odds
from influence.dice.pools import Pool
from tests.ledger import latest, settle
from tests.rulesets.periphery.conftest import approved, report, running, week, world


@pytest.mark.parametrize(
    ("order", "difficulty"),
    [
        ("attack Bob Media 2", 7),
        ("boost 1 Media 2", 6),
        ("block 1 Media 2", 6),
        ("cultivate Media 2", 8),
        ("utility Media 2 basic", 4),
        ("utility Media 2 moderate", 6),
        ("utility Media 2 big", 8),
    ],
)
def test_the_printed_difficulties(game, order, difficulty):
    shown = game.load(world())["Ann"].does(f"+influence/odds {order}")
    assert f"At full strength, 2 dice at difficulty {difficulty}" in shown


@pytest.mark.parametrize(("periphery", "percent"), [(1, 96), (3, 88), (5, 69), (7, 30)])
def test_six_dice_hold_a_periphery_this_often(periphery, percent):
    chances = odds.score_chances(Pool(6, 3 + periphery, net_botch=True))
    assert round(100 * odds.between(chances, 1)) == percent


@pytest.mark.parametrize(
    ("faces", "periphery", "barred", "politics"),
    [
        ([8, 6, 4, 3, 1], 3, False, 6),
        ([7, 5, 3, 2, 1], 2, True, 5),
        ([5, 4, 3, 1, 1], 0, True, 4),
        ([1, 1, 1, 2, 3], 0, True, 4),
    ],
)
def test_upkeep(month_end, faces, periphery, barred, politics):
    ann = month_end.load(world())["Ann"]
    week(month_end, faces)
    assert "at difficulty 6" in latest(ann)
    sheet = ann.does("+influence")
    assert f"Politics: {politics} (" in sheet
    assert f"Base: 7 of 7 Periphery: {periphery}" in sheet
    assert ann.screen("+influence/add cultivate Media 1: Hello.").refused == barred


@pytest.mark.parametrize(("botch", "left"), [("net_negative", 1), ("no_hits", 2)])
def test_the_botch_rule_is_a_choice(month_end, botch, left):
    ann = month_end.load(world(rules={"botch": botch}))["Ann"]
    week(month_end, [7, 1, 1, 2, 2])
    assert f"Periphery: {left}" in ann.does("+influence")


@pytest.mark.parametrize(
    ("simple", "hard", "penalty"),
    [(0, 1, 0), (2, 0, 0), (3, 0, 1), (1, 1, 1), (3, 2, 3), (6, 0, 2)],
)
def test_multitasking(game, simple, hard, penalty):
    actions = [running("Ann", "boost", "Politics", 1, n + 1) for n in range(simple)]
    actions += [running("Ann", "cultivate", "Media", 1, n + 10) for n in range(hard)]
    ann = game.load(world(*actions))["Ann"]
    week(game, *[[2]] * len(actions))
    assert f"2 at difficulty {min(10, (8 if hard else 6) + penalty)}:" in latest(ann)


def test_a_point_cultivated_in_the_week_of_upkeep(month_end):
    ann = month_end.load(world(running("Ann", "cultivate", "Politics", 5, banked=2)))["Ann"]
    week(month_end, [10, 9, 8, 8, 3], [7, 5, 3, 2, 1])
    assert "Gained: 2 points of Politics Banked: 0 of 3" in report(ann)
    assert "at difficulty 6: 0 successes" in latest(ann)
    sheet = ann.does("+influence")
    assert "Politics: 7 (7 free) Base: 7 of 7 Periphery: 4" in sheet
    assert "Barred until after 2 May 2027" in sheet


@pytest.mark.parametrize(("loss", "media"), [("one", 3), ("per_net", 2)])
def test_an_attack(game, loss, media):
    attack = running("Bob", "attack", "Media", 6, target="Ann")
    ann = game.load(world(attack, rules={"attack": {"loss": loss}}))["Ann"]
    week(game, [10, 9, 7, 7, 4, 1], [8, 6, 5, 2, 1])
    assert f"Media: {media} (" in ann.does("+influence")
    assert "an attack on you" in report(ann)
    assert "Bob" not in report(ann) + ann.does("+influence") + " ".join(ann.notices())


def test_a_favour(game):
    ann = game.load(world())["Ann"]
    game.script([9, 6, 1])
    approved(game, "Ann", "utility Media 3", "moderate")
    assert "at difficulty 6: 1 success Result: Granted." in latest(ann)
    sheet = ann.does("+influence")
    assert "Media: 4 (1 free)" in sheet
    assert "difficulty 7 (3 + 3 Periphery + 1 strain)" in sheet
    assert "has been rolled" in ann.cannot("+influence/add demobilize 1")
    settle(game.staff, "What happens", "The story is held.")
    assert "The story is held." in latest(ann)
    week(game)
    assert "Media: 4 (4 free)" in ann.does("+influence")


def test_a_boost_against_a_block(game):
    bob = game.load(world(running("Cat", "block", "Labor", 3)))["Bob"]
    approved(game, "Bob", "boost 1 Media 4")
    week(game, [9, 8, 6, 5, 3, 1], [9, 7], [8, 6, 1])
    assert "2 of 4 ready" in latest(bob)
    assert "Event: 5 of 10 (was 4)" in latest(bob)
    week(game, [9, 9, 9, 9, 9, 9], [2, 2, 2, 2], [2, 2, 2])
    assert "4 of 4 ready" in latest(bob)

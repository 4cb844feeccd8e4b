"""Influence dice in scenes, brokering, +roll and odds."""

import pytest

from influence.audit.models import AuditEntry
from tests.rulesets.v20.pins import pin_rolls

WORLD = """
    characters:
      Ann:
        stats: {Influence: 3, Resources: 4, Wits: 4, Stealth: 2, Charisma: 2, Manipulation: 3,
          Power Brokering: 1}
        areas: [Media]
        assets:
          Owl: {type: spy, level: 4}
          Manny: {type: retainer, level: 2, stats: {Dexterity: 3, Brawl: 2}}
      Bob:
        assets: {Gus: {type: spy, level: 5}}
    places:
      Docks: {}
"""


@pytest.fixture
def ann(game):
    return game.load(WORLD)["Ann"]


def test_orders_and_scenes_share_one_pool_a_cycle(game, ann):
    ann.does("+influence/add Owl=scout Docks +2")
    assert "Your orders hold some" in ann.cannot("+influence/use 2")
    ann.does("+influence/use 1 Media=A reporter talks.")
    assert "has 2 left" in ann.cannot("+influence/edit 1=+3")
    assert "next window" in ann.cannot("+influence/use new")
    ann.does("+influence/submit")
    assert "A reporter talks" in game.staff.does("+cycle/log")
    game.play_cycle()
    assert "3 of 3 dice left" in ann.does("+influence/use")


def test_each_scene_can_have_its_own_dice(game, ann):
    game.house_rules("scene_dice: scene")
    ann.does("+influence/add Owl=scout Docks +3")
    ann.does("+influence/use 3")
    assert "orders" not in ann.cannot("+influence/use 1")
    ann.does("+influence/submit")
    ann.does("+influence/use new")
    ann.does("+influence/use 3")
    assert "began a new scene" in game.staff.does("+cycle/log")


@pytest.mark.parametrize("setting", ["cycle", "scene"])
def test_spent_dice_cannot_be_brokered_and_spent_again(game, ann, setting):
    game.house_rules(f"scene_dice: {setting}")
    ann.does("+influence/use 2")
    assert "1 die of Influence to spare" in ann.cannot("+influence/broker 2 Legal")


@pytest.mark.parametrize("line", ["use 0", "use -1", "broker 0 Legal", "broker -2 Legal"])
def test_no_one_spends_less_than_a_die(ann, line):
    assert "at least 1 die" in ann.cannot(f"+influence/{line}")


def test_brokering_has_one_try_a_cycle(game, ann, monkeypatch):
    assert "one of your areas already" in ann.cannot("+influence/broker 1 Media")
    assert "Power Brokering" in game["Bob"].cannot("+influence/broker 1 Legal")
    pin_rolls(monkeypatch, 5)
    failed = ann.does("+influence/broker 3 dice to Legal")
    assert "3 Manipulation + 1 Power Brokering" in failed
    assert "difficulty 6: 0 successes" in failed
    assert "one try" in ann.cannot("+influence/broker 1 Legal")
    assert "3 of 3 dice left" in ann.does("+influence/use")
    game.play_cycle()
    assert "Success" in ann.does("+influence/broker 2 Legal")
    assert "1 of 1 die left, and 2 in Legal" in ann.does("+influence/use")


@pytest.mark.parametrize(
    "line", ["+influence/use 1", "+influence/broker 1 Legal", "+influence/hire Vic=spy 1"]
)
def test_nothing_is_spent_once_the_deadline_has_passed(game, ann, line):
    game.wait(days=21)
    assert "too late" in ann.cannot(line)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("wits+stealth", "6 dice (4 Wits + 2 Stealth)"),
        ("Wits + Stealth - 2", "4 dice (4 Wits + 2 Stealth - 2 extra)"),
        ("Brawl", "1 die (0 Brawl, and never fewer than 1)"),
        ("2 vs 8", "7 10 at difficulty 8: 1 success"),
        ("5 6", "7 7 7 10 10 at difficulty 6"),
        ("2 8", "7 10 at difficulty 8"),
        ("2=8", "7 10 at difficulty 8"),
        ("2d10 @8", "7 10 at difficulty 8"),
        ("Wits + Stealth=8", "at difficulty 8"),
        ("wit+stea 7", "(4 Wits + 2 Stealth) Roll: 7 7 7 10 10 10 at difficulty 7"),
        ("Wits + 2", "6 dice (4 Wits + 2 extra)"),
        ("Wits -1 8", "3 dice (4 Wits - 1 extra)"),
        ("int+inv", "0 Intelligence + 0 Investigation"),
        ("SelfControl", "0 Self-Control"),
        ("Dodge + Path", "0 Athletics + 0 Humanity"),
        ("wits stealth 7", "(4 Wits + 2 Stealth) Roll: 7 7 7 10 10 10 at difficulty 7"),
        ("Animal Ken", "0 Animal Ken"),
        ("Wits/8", "at difficulty 8"),
        ("Wits + Stealth/8", "at difficulty 8"),
        ("1 + 1 dif 8 wp", "at difficulty 8: 2 successes"),
        ("2 vs 8 for sneaking past to the door", "7 10 at difficulty 8"),
        ("2 vs8", "at difficulty 8"),
        ("2 difficulty 8", "at difficulty 8"),
        ("2 vs diff 8", "at difficulty 8"),
        ("2 at difficulty 8", "at difficulty 8"),
        ("Wits vs 7 using Wits", "at difficulty 7, 10s doubled: 6 successes"),
        ("Wits using Wits vs 7", "at difficulty 7, 10s doubled: 6 successes"),
        ("Manny/Dexterity + Brawl + 1 Influence", "6 dice (3 Dexterity + 2 Brawl + 1 Influence)"),
    ],
)
def test_rolls(ann, monkeypatch, typed, shown):
    pin_rolls(monkeypatch, 7, 10)
    assert shown in ann.does(f"+roll {typed}")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "Say what to roll"),
        ("Wots + Stealth", "Did you mean Wits?"),
        ("Wits vs 11", "from 2 to 10"),
        ("3d6", "ten sides"),
        ("Manny/Dexterity --wp", "cannot spend Willpower"),
        ("Wits + 1 Influence --jib", "no option"),
        ("Wits + 1 Influence --job 99", "99"),
        ("Wits + 1 Influence # a reason=Nobody", "no character called"),
        ("Wits vs", "as a number"),
        ("Wits vs 5 vs 9", "one difficulty"),
        ("Wits + Influence", "how many Influence dice"),
        ("Wits + 1 Influence + 2 Influence", "Say once"),
        ("9999", "A pool holds up to"),
        ("Stealth using Shadows", "takes 4 dots"),
        ("Resources using Resources", "takes 4 dots"),
        ("Charisma/Manipulation + Law", "Choose one"),
        ("Owl/Wits", "Only a retainer"),
        ("Gus/Wits", "Gus"),
        ("Wits + 1 Influence=Nobody", "no character called"),
        ("Wits + 1 Influence=job 99", "99"),
    ],
)
def test_a_refused_roll_spends_nothing(ann, typed, why):
    assert why in ann.cannot(f"+roll {typed}")
    assert "3 of 3 dice left" in ann.does("+influence/use")


def test_a_specialty_outlasts_a_raise(game, ann):
    game.storyteller.does("+influence/set Ann=Wits 4 (Different Angles)")
    game.storyteller.does("+influence/set Ann/Wits=5")
    assert "using Different Angles" in ann.does("+roll Wits using Different Angles")
    assert "using Different Angles" in ann.does("+roll/specialty Wits + Stealth")
    game.storyteller.does("+influence/set Ann/Wits=5 (none)")
    assert "Angles" not in ann.does("+influence/sheet")


def test_a_retainer_on_an_order_cannot_be_called_into_a_scene(ann):
    ann.does("+influence/add Manny=scout Docks")
    assert "away on order 1" in ann.cannot("+roll Manny/Dexterity + Brawl")


def test_others_see_the_dice_but_not_the_ratings(game, ann, monkeypatch):
    pin_rolls(monkeypatch, 6)
    told = "rolls Wits + Stealth: 6 6 6 6 6 6 at difficulty 6: 6 successes."
    assert "Shown to no one else" in ann.does("+roll/private Wits + Stealth")
    assert "Shown to Bob" in ann.does("+roll Wits + Stealth=Bob, me")
    assert game["Bob"].notices() == [f"Ann privately {told}"]

    ann.does("+request Break-in=May I?")
    ann.does("+roll Wits + Stealth=job 1")
    ann.does("+roll Wits + Stealth --job 1")
    assert game.storyteller.does("+job 1").count(told) == 2
    assert game["Bob"].cannot("+roll 3=job 1") == game["Bob"].cannot("+roll 3=job 2").replace(
        "2", "1"
    )


@pytest.mark.parametrize(
    ("switch", "faces", "result"),
    [
        ("", (1, 2), "a botch"),
        ("/wp", (1, 2), "1 success"),
        ("/wp", (1, 7), "1 success"),
        ("/wp/private", (7, 8), "3 successes"),
        ("/soak", (1, 7), "1 success"),
        ("/damage", (1, 2), "0 successes"),
    ],
)
def test_willpower_soak_and_damage(ann, monkeypatch, switch, faces, result):
    pin_rolls(monkeypatch, *faces)
    assert f"difficulty 6: {result}" in ann.does(f"+roll{switch} 2").replace("no succ", "0 succ")


def test_a_sheet_may_hold_a_path_and_its_virtues(game, ann):
    game.storyteller.does("+influence/set Ann=Path of Night 5, Conviction 3, Instinct 2, Dodge 1")
    assert "5 Path of Night + 3 Conviction + 1 Dodge" in ann.does("+roll path+conviction+dodge")


def test_the_log_holds_only_the_rolls_that_its_reader_saw(game, ann):
    bob = game["Bob"]
    nothing = bob.does("+roll/log Ann")
    ann.does("+roll/private 3 # poison")
    assert bob.does("+roll/log Ann") == nothing
    ann.does("+roll 3 # picking the lock=Bob")
    assert "picking the lock" in bob.does("+roll/log")
    assert "poison" not in bob.does("+roll/log")
    assert "poison" in ann.does("+roll/log")
    assert "poison" in game.storyteller.does("+roll/log Ann")
    assert AuditEntry.objects.filter(kind="read", subject__name="Ann").exists()


def test_odds_are_exact(ann):
    alone = ann.does("+influence/odds 1 die vs 8")
    assert "Success: " + ("#" * 12).ljust(40, ".") + " 30.0%" in alone
    assert "Botch: " + ("#" * 4).ljust(40, ".") + " 10.0%" in alone
    # One die each scores 1, 0 or -1 with chances .5, .4 and .1: a tie is .25 + .16 + .01.
    opposed = ann.does("+influence/odds 1 die vs 1 die")
    assert opposed.count("29.0%") == 2
    assert "42.0%" in opposed


def test_odds_count_both_sides_edge(ann):
    ann.does("+influence/add Owl=scout Docks +1")
    shown = ann.does("+influence/odds 1 vs spy 5")
    assert "10 dice (9 base + 1 Influence) at difficulty 8" in shown
    assert "10 dice at difficulty 7, 10s doubled" in shown
    assert "not a defence" in ann.cannot("+influence/odds Owl vs Gus")


def test_odds_know_nothing_of_real_guards_or_rulings(game, ann):
    ann.does("+influence/add Owl=surveil Bob")
    ann.does("+influence/submit")
    before = ann.sees("+influence/odds 1")
    game["Bob"].does("+influence/add Gus=counterintel Bob")
    game["Bob"].does("+influence/submit")
    game.storyteller.does("+cycle/rule Ann/1=difficulty 9, modifier -2")
    assert ann.sees("+influence/odds 1") == before

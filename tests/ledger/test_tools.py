"""The sheet, scene dice, help and storyteller's tools that every ledger ruleset has."""

import pytest
import yaml

from influence.choice import LEDGER
from influence.core import config
from influence.core.actor import Role
from influence.cycles.ledger.rulesets import Chosen
from tests.ledger import latest
from tests.ledger.test_every_ruleset import WORLD
from tests.rulesets.groups.table import world as groups_world
from tests.rulesets.tokens.conftest import world


def test_a_sheet_shows_the_ratings_that_were_set(game):
    ann = game.load(world(Ann="Criminal/covert 4"))["Ann"]
    game.staff.does("+influence/set Ann=Charm 7")
    assert "Ratings: Charm 7 Not set: Intuition" in ann.does("+influence/sheet")
    assert "Criminal/covert" in ann.does("+assets")
    assert "Criminal/covert" in game.storyteller.does("+assets Ann")
    game["Bob"].cannot("+assets Ann")


@pytest.mark.parametrize(
    ("key", "who", "typed", "faces", "result"),
    [
        ("backing", "Tamsin", "2 + 1 vs 3", [10, 7, 1], "3 successes, enough for difficulty 3"),
        ("backing", "Tamsin", "2d10", [1, 6], "a botch"),
        ("periphery", "Wren", "Charisma + Lead=8", [8, 9, 7, 1], "at difficulty 8: 1 success"),
        ("periphery", "Wren", "3 7", [7, 7, 6], "at difficulty 7: 2 successes"),
        ("groups", "Ines", "3 - 1", [10, 2, 8], "again 8: 2 successes"),
        ("groups", "Ines", "0", [1], "dramatic failure"),
        ("tokens", "Drego", "3D vs 12", [3, 4, 5], "= 12: success"),
        ("tokens", "Drego", "3 vs charm", [6, 6, 6], "critical failure"),
    ],
)
def test_a_scene_roll_uses_the_ruleset_s_own_dice(game, key, who, typed, faces, result):
    game.load(WORLD / f"{key}.yaml").script(faces)
    assert result in game[who].does(f"+roll {typed}")


def test_a_doctrine_adds_two_dice_to_one_roll(game):
    ann = game.load(yaml.dump(groups_world()))["Ann"]
    ann.does("+influence/add doctrine 1: Wits + Streetwise.")
    assert "7 dice" in ann.does("+roll 5=Cy")
    assert "Doctrine" not in game["Cy"].notices()[0]
    assert "5 dice" in ann.does("+roll 5")


@pytest.mark.parametrize("key", LEDGER)
def test_help_explains_every_verb_and_topic(game, key):
    game.load(WORLD / f"{key}.yaml")
    ruleset, index = config.parts(Chosen)[0].ruleset, game["Ann"].does("+influence/verbs")
    assert "start" in (topic.names[0] for topic in ruleset.topics)
    for topic in ruleset.topics:
        assert topic.summary in index
        assert f"Help: {topic.names[0]}" in game["Ann"].does(f"+influence/help {topic.names[0]}")
    for verb in (verb for verb in ruleset.verbs if verb.when(config.parts(Chosen)[0].numbers)):
        asking = "verbs" if verb.names[0] in ("set", "freeze", "thaw") else "help"  # also switches
        assert verb.help.summary in game.staff.does(f"+influence/{asking} {verb.names[0]}")


def test_help_has_this_game_s_numbers_and_only_the_modes_in_force(game):
    ann = game.load(world(Ann="", numbers={"bid_hours": 31}))["Ann"]
    assert "31 hours" in ann.does("+influence/help contests")
    assert "dice:" not in ann.does("+influence/help recover")
    game.house_rules("rulesets: {tokens: {recovery: check}}")
    assert "dice:" in ann.does("+influence/help recover")


def test_a_notice_carries_the_result(game):
    game.load(WORLD / "backing.yaml")
    game["Tamsin"].does("+influence/add requisition Manse 1: A roof.")
    game.staff.does("+influence/staff rarity Guild/Manse common")
    assert "Granted." in game["Tamsin"].notices("report")[-1]


def test_a_storyteller_tells_announces_and_keeps_plot_notes(game):
    ann = game.load(world(Ann="Criminal/covert 4"))["Ann"]
    for line in ("tell Ann=A knock.", "news A flood.", "plot Ann=She owes the Watch."):
        game.storyteller.does(f"+cycle/{line}")
        ann.cannot(f"+cycle/{line}", "forbidden")
    assert "A knock." in latest(ann)
    assert "A flood." in game["Bob"].does("+influence/news")
    ann.does("+influence/add burn info 1: Who?")
    game.wait(days=1)
    assert "She owes the Watch." in game.storyteller.does("+cycle/next")


def test_conflicts_leave_out_a_storyteller_s_own(game):
    teller = game.join("Cy", Role.STORYTELLER)
    game.load(yaml.dump(groups_world()))
    before = teller.does("+cycle/conflicts")
    game["Ann"].does("+influence/add war Dogs power: Burn it.")
    assert "Choir Dogs" in game.staff.does("+cycle/conflicts")
    assert teller.does("+cycle/conflicts") == before

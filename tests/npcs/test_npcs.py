import pytest

from influence.core.actor import Role


@pytest.fixture
def teller(game):
    game.load("""
        characters:
          Ann:
            stats: {Wits: 2}
            assets: {Owl: {type: spy, level: 1}}
    """)
    teller = game.storyteller
    teller.does("+npc/add The Sheriff")
    teller.does("+influence/set The Sheriff=Backup 2")
    teller.does("+note/add The Sheriff/Backup/Hounds=Level: 2")
    teller.screen("+note/approve The Sheriff/Hounds")
    return teller


def test_an_npc_gives_orders_like_anyone(game, teller):
    teller.does("+npc Sheriff=+influence/add Hounds=attack Ann lethal")
    teller.does("+npc Sheriff=+influence/submit")
    game.play_cycle(**{"The Sheriff_Hounds": [9, 9, 2, 2, 2, 2], "Ann": [2]})
    report = game["Ann"].does("+influence/report")
    assert "2 lethal wounds" in report
    assert "Sheriff" not in report
    assert "Ann was wounded" in teller.does("+npc Sheriff=+influence/report")
    assert "acted as The Sheriff" in game.staff.does("+cycle/log")


def test_an_npc_with_no_stats_resists_with_six_dice(game, teller):
    game["Ann"].does("+influence/add Owl=surveil The Sheriff")
    game["Ann"].does("+influence/submit")
    game.pin(**{"The Sheriff": [9]})
    game.staff.does("+cycle/resolve now")
    assert "9 9 9 9 9 9 at difficulty 6: 6 successes" in teller.does("+cycle/view Ann/1")


def test_whoever_runs_an_npc_gets_its_notices_once(game, teller):
    game["Ann"].does("+influence/give Owl=The Sheriff")
    assert "Ann tells you of Ann/Owl" in teller.does("+npc Sheriff=+assets")
    assert "Ann tells you" not in teller.does("+npc Sheriff=+assets")


def test_an_npc_has_only_a_players_powers(game, teller):
    assert "Only storytellers" in teller.cannot("+npc Sheriff=+influence/sheet Ann")
    assert "Only storytellers" in teller.cannot("+npc Sheriff=+npc Sheriff=+assets")
    assert "cannot paste" in teller.cannot("+npc Sheriff=+influence/paste")
    assert "only they can act" in teller.cannot("+npc Ann=+influence")
    assert "Only storytellers" in game["Ann"].cannot("+npc Sheriff=+assets")


def test_a_storyteller_who_plays_cannot_read_anothers_npc_orders(game, teller):
    sam = game.join("Sam", Role.STORYTELLER, account=game["Ann"].character.object_id)
    teller.does("+npc Sheriff=+influence/add Hounds=attack Ann")
    assert "you also play" in sam.cannot("+npc Sheriff=+influence")


@pytest.mark.parametrize("name", ["ann", "the sheriff", "A/B", "me", ""])
def test_a_name_must_be_free_and_usable(teller, name):
    teller.cannot(f"+npc/add {name}")
    assert teller.does("+npc").startswith("NPCs: The Sheriff.")

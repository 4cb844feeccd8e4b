"""From an empty game to the first window."""

from pathlib import Path

from influence.cli import importing
from influence.cycles import engines
from influence.cycles.windows.services.founding import Progress, progress
from influence.worldfile.services import import_world

ROSTER = Path(__file__).parents[2] / "world/roster.csv"


def test_staff_are_told_what_is_left_until_the_first_window(game, settings):
    settings.INFLUENCE_FOLDER = "/srv/game"
    game["Ann"].does("+note/add Plan=Wait.")
    assert progress() == Progress(players=1, blank_sheets=["Ann"], storytellers=2, notes_waiting=1)
    steps = ("+influence/set", "+note/pending", "house-rules.yaml", "+cycle/open")
    assert all(step in game.staff.does("+cycle") for step in steps)
    assert "/srv/game" not in game["Ann"].does("+cycle") + game.storyteller.does("+cycle")

    game.staff.does("+influence/set Ann=Influence 2")
    game.staff.does("+note/approve all")
    game.house_rules("timezone: America/Chicago")
    assert [step for step in steps if step in game.staff.does("+cycle")] == ["+cycle/open"]
    game.staff.does("+cycle/open")
    assert engines.setting_up() is None


def test_house_rules_that_are_written_need_only_a_reload(game, settings, tmp_path):
    settings.INFLUENCE_FOLDER = str(tmp_path)
    assert "house-rules.yaml" in game.staff.does("+cycle")
    (tmp_path / "house-rules.yaml").write_text("window_days: 14")
    assert "house-rules.yaml" not in (steps := game.staff.does("+cycle"))
    assert "@reload" in steps


def test_a_game_without_windows_has_nothing_to_open(game):
    game.house_rules("rulesets: [backing]")
    assert engines.setting_up() is None


def test_eight_players_can_give_orders_after_one_import_and_one_command(game):
    chosen, document, faults = importing.read(ROSTER, "utf-8")
    players = {game[name]: entry for name, entry in document.characters.items()}
    import_world(chosen.world(document, faults, strict=True), opens=False)
    game.staff.does("+cycle/open")
    assert len(players) == 8
    orders = {"contact": "gather", "ally": "act", "spy": "counterintel", "backup": "defend"}
    for player, entry in players.items():
        for name, asset in entry.assets.items():
            player.does(f"+influence/add {name}={orders[asset.type]}: As usual.")
        player.does("+influence/submit")

"""A cycle too large to roll in one breath, on a real server."""

import yaml

from influence.cycles.services.background import MOST_AT_ONCE
from tests.cities import city


def test_it_is_rolled_on_another_thread_and_replays_the_same(games, tmp_path):
    world = city(7, MOST_AT_ONCE // 4 + 10)
    for character in list(world["characters"].values())[1:]:
        character["npc"] = True
    path = tmp_path / "world.yaml"
    path.write_text(yaml.dump(world, Dumper=yaml.CSafeDumper))
    game = games.new(world=path).start()
    staff, player = game.login("Staff"), game.login("P0000")

    assert "being rolled" in staff.send("+cycle/resolve/publish now")
    assert "Diary" in player.send("+note/add Diary=Still waiting.")
    staff.expect("Cycle 1 is published, as staff asked.")
    assert "Pool" in player.send("+influence/report 1")
    assert staff.send("+cycle/verify").count("yes") == 3
    assert "Traceback" not in game.logs

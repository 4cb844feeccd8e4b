"""A cycle too large to roll in one breath, on a real server."""

import pytest
import yaml

from influence.cycles.windows.services.background import MOST_AT_ONCE
from tests.cities import city
from tests.e2e.harness import OWNER, eventually
from tests.storage.conftest import influence


@pytest.fixture
def game(games, tmp_path, address):
    world = city(7, MOST_AT_ONCE // 4 + 10)
    for character in list(world["characters"].values())[1:]:
        character["npc"] = True
    path = tmp_path / "world.yaml"
    path.write_text(yaml.dump(world, Dumper=yaml.CSafeDumper))
    game = games.new("serve", settings=f"INFLUENCE_POSTGRESQL = {address!r}\n").start()
    game.player = game.join("P0000")
    influence("import", path, "--dir", game.folder)
    return game


def replayed(owner):
    owner.write(b"+cycle/verify\r\n")
    return owner.wait_for("Replayed cycle 1")


def test_it_is_rolled_on_another_thread_and_replays_the_same(game):
    owner = game.login(OWNER)
    assert "being rolled" in owner.send("+cycle/resolve/publish now")
    assert "Diary" in game.player.send("+note/add Diary=Still waiting.")
    owner.expect("Cycle 1 is published, as staff asked.")
    assert "Pool" in game.player.send("+influence/report 1")
    assert replayed(owner).count("yes") == 3
    assert "Traceback" not in game.logs


def test_a_crash_just_after_the_answer_loses_nothing(game):
    owner = game.login(OWNER)
    owner.send("+cycle/hold")
    assert "being rolled" in owner.send("+cycle/resolve/publish now")
    game.crash_server()
    owner = game.restart().login(OWNER)
    eventually(lambda: "Published on" in owner.send("+cycle"), "the publish")
    assert replayed(owner).count("yes") == 3
    assert owner.send("+cycle/log calendar").count("Scheduler resolved") == 1

"""Every release must open the backups that earlier ones made. See tools/keep_dump.py."""

from pathlib import Path

import pytest

from tests.e2e.harness import OWNER
from tests.storage.conftest import influence, run_python

KEPT = sorted(Path(__file__).with_name("kept").glob("*.zip"))


@pytest.mark.parametrize("dump", KEPT or [Path("none kept")], ids=lambda path: path.stem)
def test_a_kept_campaign_opens_and_plays_on(games, dump):
    game = games.new("serve")
    influence("restore", dump, "--dir", game.folder)
    game.start(password=None)
    ann, owner = game.login("Ann"), game.login(OWNER)
    assert "The mill has burned down." in ann.send("+influence/report 4")
    assert "at the café" in ann.send("+note Plans")
    assert "A new haven" in ann.send("+myjobs")
    assert "Bob/Gus" in ann.send("+influence/dossier")
    assert "Buy the ashes." in ann.send("+influence")

    for cycle in (4, 5):
        assert owner.send(f"+cycle/verify {cycle}").count("yes") == 3
    owner.send("+cycle/publish")
    assert "Dot" in game.login("Cy").send("+influence/report 5")
    owner.send("+cycle/resolve/publish now")
    assert "Hal" in ann.send("+influence/report 6")
    assert "Traceback" not in game.logs


def test_a_game_left_in_draft_publishes_with_its_answers(tmp_path):
    influence("restore", Path(__file__).with_name("0.2.0-mid-draft.zip"), "--dir", tmp_path / "g")
    run_python("-m", "tests.storage.mid_draft", tmp_path / "g")

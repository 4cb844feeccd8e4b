"""A game that has the relay of 0.2.0 keeps its queue and its jobs."""

import shutil
from pathlib import Path

from tests.bot import live, mush
from tests.bot.texts import form
from tests.e2e.harness import eventually

pytest_plugins = ["tests.bot.live"]


def old_paste(kind):
    return (Path(mush.__file__).parent / f"relay-0.2.0-{kind}.txt").read_text().splitlines()


def test_it_is_told_to_paste_again_and_loses_nothing(tmp_path, blank_database):
    game = live.started_game(tmp_path)
    bot = mush.LiveBot(tmp_path / "bot", game.port, live.QUICK)
    shutil.copy(blank_database, bot.folder)
    try:
        systems, wizard = live.Systems(game), game.wizard
        systems.offers_influence_requests()
        wizard.does(f"@pcreate InfluenceBot={mush.BOT_PASSWORD}")
        game.pastes(old_paste(game.kind))
        relay, mack, ward = game.relay, game.join("Mack"), game.join("Ward")
        wizard.does(f"&GAME.STAT {relay}=3")
        mack.asks("+influence/note/add Plan=Wait.", "That is queued")
        job = systems.files(mack, "Influence: ruin Gina", form())
        mack.until("That is queued")
        bot.start("must be pasted again")

        if game.kind == "tinymux":
            wizard.does("@set *Ward=WIZARD")
            ward.types(*mush.softcode.install(game.kind))
            ward.until("nothing was installed. Paste this as #1")
        game.install()
        assert game.relay == relay
        assert "Wait." not in ward.reads(f"examine get({relay}/VA)")
        mack.until("Saved")
        mack.asks("+influence/sheet", "Resources 3")
        assert systems.bucket(job) == "INFL2"
        assert "ruin" not in systems.get(job, "TITLE")
        eventually(game.queue_is_empty)
        mack.asks(f"+myjob {job}", "Who has she been meeting?")
    finally:
        bot.stop()
        game.kill()

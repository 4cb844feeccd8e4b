"""Fixtures for a real game with its bot."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass

import pytest

from tests.bot import mush
from tests.bot.stand_ins import Systems
from tests.e2e.harness import eventually
from tests.forms.reading import FORMS

WORLD = (FORMS / "world.yaml").read_text()
# A generous quota, so that a test never waits for it. The benchmark uses the stock one.
QUICK = "heartbeat_seconds: 1\npatience_seconds: 5\nquota_burst: 5000\nquota_per_second: 1000\n"


def started_game(folder):
    if not mush.INSTALLER.exists():
        missing = "TinyMUX is not installed: apt-get install tinymux"
        pytest.fail(missing) if os.environ.get("CI") == "true" else pytest.skip(missing)
    return mush.TinyMUX(folder, quota=5000).start()


@dataclass
class City:
    game: mush.TinyMUX
    bot: mush.LiveBot
    jobs: Systems
    mack: mush.Client
    gina: mush.Client

    def settle(self):
        """Until the bot has carried out all that was typed."""
        self.game.wizard.does()
        eventually(self.game.queue_is_empty, "the queue to empty")


@contextmanager
def city_in(folder, blank_database, settings=None):
    """Mack and Gina, with assets and an open window, on a game that has a jobs system.

    `settings` replaces the bot's settings.py, which is what stops its clock.
    """
    game = started_game(folder)
    bot = mush.LiveBot(folder / "bot", game.port, QUICK)
    shutil.copy(blank_database, bot.folder)
    if settings is not None:
        (bot.folder / "settings.py").write_text(settings)
    try:
        jobs = Systems(game)
        jobs.without_notes()
        game.install("note", "roll")
        mack, gina = game.join("Mack"), game.join("Gina")
        bot.start()
        game.wizard.asks("+cycle", "No window is open")
        bot.load(WORLD)
        yield City(game, bot, jobs, mack, gina)
        assert "Traceback" not in bot.output
    finally:
        bot.stop()
        game.kill()


@pytest.fixture(scope="session")
def blank_database(tmp_path_factory):
    """Making it is most of a first start. This bot dials a port of ours where nothing listens."""
    with mush.closed_port() as port:
        bot = mush.LiveBot(tmp_path_factory.mktemp("blank") / "bot", port)
        try:
            bot.start("Cannot reach")
        finally:
            bot.stop(signal.SIGTERM)
    with closing(sqlite3.connect(bot.folder / "game.sqlite3")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return bot.folder / "game.sqlite3"


@pytest.fixture(scope="module")
def shared_city(tmp_path_factory, blank_database):
    with city_in(tmp_path_factory.mktemp("city"), blank_database) as city:
        yield city

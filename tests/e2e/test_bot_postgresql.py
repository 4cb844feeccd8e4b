"""The bot on PostgreSQL, beside a real TinyMUX."""

import signal

from tests.bot import live
from tests.bot.texts import form
from tests.e2e.harness import eventually
from tests.storage import postgresql

pytest_plugins = ["tests.bot.live"]


def test_the_bot_plays_a_cycle_on_postgresql(tmp_path, blank_database):
    with postgresql.server() as new_database:
        setting = f"INFLUENCE_POSTGRESQL = {new_database()!r}"
        with live.city_in(tmp_path, blank_database, settings=setting) as city:
            assert not (city.bot.folder / "game.sqlite3").exists()
            job = city.jobs.files(city.mack, "Mack Influence Submission", form())
            city.mack.until("Submitted 1 order")
            assert city.bot.stop(signal.SIGTERM) == 0
            city.bot.start()
            city.game.wizard.asks("+cycle/resolve/publish now", "published")
            city.mack.until("is ready")
            city.mack.asks("+influence/report", "Jace")
            eventually(lambda: city.jobs.is_closed(job), "the job to close")
            eventually(lambda: list(city.bot.folder.glob("backups/*-before-publish.zip")))

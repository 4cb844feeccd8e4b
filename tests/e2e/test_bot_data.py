"""The bot's web pages, backups and databases, beside a real TinyMUX."""

import re
import signal
from html import unescape
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from influence.cli.ports import free_ports
from tests.bot.texts import flat, form
from tests.e2e.harness import eventually, run_influence
from tests.storage import postgresql
from tests.web.markup import form_with

pytest_plugins = ["tests.bot.live"]

CALENDAR = "/influence/desk/calendar/"


class Browser:
    def __init__(self, port, client, name):
        self._site, self._name = f"http://127.0.0.1:{port}", name
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        link = re.search(r"/influence/link/\S+", client.asks("+influence/web", "works once"))[0]
        self.clicks(link, "use")

    def clicks(self, path, do, beside="", **fields):
        sent = form_with(self._open(path), beside or do).pressed(do, **fields)
        return flat(unescape(self._open(path, urlencode(sent).encode())))

    def _open(self, path, data=None):
        try:
            response = self._opener.open(self._site + path, data)
        except HTTPError as refused:
            response = refused
        with response:
            return response.read().decode()


def test_the_web_rolls_with_the_sheets_as_they_are_now(running_city):
    port = free_ports().web
    with running_city(f"web_port: {port}\n", settings="") as city:
        wizard = city.game.wizard
        wizard.does(f"&GAME.STAT {city.game.relay}=get(%0/STAT.[edit(%1,%b,_)])")
        staff, mack = Browser(port, wizard, "Wizard"), Browser(port, city.mack, "Mack")
        city.gina.asks("+influence/add Shade=scout Port Houston", "Shade")
        city.gina.asks("+influence/submit", "Submitted")

        wizard.does("&STAT.POWER_BROKERING *Mack=0")
        refusal = mack.clicks("/influence/sheet/", "broker", dice=1, area="Legal")
        assert "Nothing was done, because things changed" in refusal

        wizard.does("&STAT.SPIES *Gina=0")
        assert "Cycle 1 is rolled" in staff.clicks(CALENDAR, "resolve-now", beside="resolve")
        city.gina.until("has lapsed")

        city.game.kill()
        city.bot.until("Cannot reach")
        assert "cannot read the game's sheets" in staff.clicks(CALENDAR, "close", beside="hold")


def test_the_bot_backs_up_before_publishing_and_restores_as_a_bot(city, tmp_path):
    city.game.wizard.asks("+cycle/resolve/publish now", "published")
    (backup,) = eventually(lambda: list(city.bot.folder.glob("backups/*-before-publish.zip")))
    there = ("--dir", tmp_path / "new")
    assert "Start it with: influence bot" in run_influence("restore", backup, *there).stdout
    assert "holds a softcode game's data" in run_influence("serve", *there).stderr


def test_a_backup_that_fails_is_logged(city):
    (city.bot.folder / "backups").rename(city.bot.folder / "moved")
    (city.bot.folder / "backups").touch()
    city.game.wizard.asks("+cycle/resolve/publish now", "published")
    city.bot.until("could not back up before publishing")


def test_the_bot_plays_a_cycle_on_postgresql(running_city):
    with postgresql.server() as new_database:
        setting = f"INFLUENCE_POSTGRESQL = {new_database()!r}"
        with running_city(settings=setting) as city:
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

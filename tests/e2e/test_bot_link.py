"""Looking after the bot: its first run, the doctor, TLS, its web pages and its backups.

The tests share one server, in order.
"""

import re
import select
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from html import unescape
from http.cookiejar import CookieJar
from pathlib import Path
from threading import Thread
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from influence.cli.ports import free_ports
from tests.bot import live, mush
from tests.bot.texts import flat
from tests.e2e.harness import eventually, run_influence
from tests.web.markup import form_with

pytest_plugins = ["tests.bot.live"]


CALENDAR = "/influence/desk/calendar/"


class Browser:
    def __init__(self, port, client):
        self._site = f"http://127.0.0.1:{port}"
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


@contextmanager
def tls_in_front_of(port, certificate, key):
    """As stunnel would be, for one connection."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    def forward():
        with (
            suppress(OSError),
            context.wrap_socket(listener.accept()[0], server_side=True) as outer,
            socket.create_connection(("127.0.0.1", port)) as inner,
        ):
            while data := (source := select.select([outer, inner], [], [])[0][0]).recv(65_536):
                (inner if source is outer else outer).sendall(data)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=forward, daemon=True).start()
        yield listener.getsockname()[1]


def listening_ports(pid):
    """Linux only."""
    sockets = set()
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            sockets.add(str(descriptor.readlink()))
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    mine = (row for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets)
    return [int(row[1].split(":")[1], 16) for row in mine]


@pytest.fixture(scope="module")
def on_the_real_clock(tmp_path_factory, blank_database):
    with live.city_in(tmp_path_factory.mktemp("city"), blank_database, settings="") as city:
        yield city


@pytest.fixture
def city(on_the_real_clock):
    path = on_the_real_clock.bot.folder / "bot.yaml"
    written = path.read_text()
    yield on_the_real_clock
    path.write_text(written)


def test_the_first_run_writes_a_private_file_to_fill_in(tmp_path):
    first = run_influence("bot", "--dir", tmp_path)
    assert first.returncode == 2
    assert str(tmp_path / "bot.yaml") in first.stderr
    assert (tmp_path / "bot.yaml").stat().st_mode & 0o077 == 0
    assert "start it with `influence bot`" in run_influence("serve", "--dir", tmp_path).stderr


def test_the_command_prints_the_paste():
    printed = run_influence("bot", "softcode", "--server", "tinymux", "--also", "note,roll")
    assert printed.stdout.splitlines() == mush.softcode.install("tinymux", also=["note", "roll"])


def test_a_wrong_password_is_explained_and_no_password_is_written(city, monkeypatch):
    monkeypatch.setitem(city.bot.environment, "INFLUENCE_BOT_PASSWORD", "Wrong-Secret")
    doctor = city.bot.run("doctor")
    assert doctor.returncode == 1
    assert "refused the bot's name or password" in doctor.stdout
    logs = "".join(path.read_text() for path in city.bot.folder.glob("logs/*"))
    assert "Linked to" in logs
    assert "-Secret" not in logs + doctor.stdout + doctor.stderr + city.bot.output


@pytest.mark.parametrize("trusted", [True, False])
def test_the_doctor_tests_the_link_and_tls_needs_a_trusted_certificate(city, tmp_path, trusted):
    certificate, key = tmp_path / "game.pem", tmp_path / "key.pem"
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=game -addext"
    files = ["-out", certificate, "-keyout", key]
    subprocess.run([*making.split(), "subjectAltName=IP:127.0.0.1", *files], capture_output=True)
    with tls_in_front_of(city.game.port, certificate, key) as port:
        trust = f"certificate: {certificate}" if trusted else ""
        settings = f"host: 127.0.0.1\nport: {port}\ntls: true\n{trust}"
        (city.bot.folder / "bot.yaml").write_text(settings)
        doctor = city.bot.run("doctor")
    assert doctor.returncode == (0 if trusted else 1)
    assert ("relay answers" if trusted else "certificate verify failed") in flat(doctor.stdout)
    city.mack.asks("+assets", "Captain Reyes")
    assert city.bot.output.count("Linked to") == 1


def test_the_only_port_that_it_opens_is_for_the_web_and_only_if_asked(city):
    assert listening_ports(city.bot.process.pid) == []
    city.mack.asks("+influence/web", "turned off")

    port = free_ports().web
    city.bot.stop()
    with (city.bot.folder / "bot.yaml").open("a") as file:
        file.write(f"web_port: {port}\n")
    city.bot.start()
    assert listening_ports(city.bot.process.pid) == [port]


def test_the_web_rolls_with_the_sheets_as_they_are_now(city):
    wizard, (port,) = city.game.wizard, listening_ports(city.bot.process.pid)
    wizard.does(f"&GAME.STAT {city.game.relay}=get(%0/STAT.[edit(%1,%b,_)])")
    staff, mack = Browser(port, wizard), Browser(port, city.mack)
    city.gina.asks("+influence/add Shade=scout Port Houston", "Shade")
    city.gina.asks("+influence/submit", "Submitted")

    wizard.does("&STAT.POWER_BROKERING *Mack=0")
    refusal = mack.clicks("/influence/sheet/", "broker", dice=1, area="Legal")
    assert "Nothing was done, because things changed" in refusal

    wizard.does("&STAT.SPIES *Gina=0")
    assert "Cycle 1 is rolled" in staff.clicks(CALENDAR, "resolve-now", beside="resolve")
    city.gina.until("has lapsed")


def test_the_bot_backs_up_before_publishing_and_restores_as_a_bot(city, tmp_path):
    city.game.wizard.asks("+cycle/publish", "ycle 1 is published")
    (backup,) = eventually(lambda: list(city.bot.folder.glob("backups/*-before-publish.zip")))
    there = ("--dir", tmp_path / "new")
    assert "Start it with: influence bot" in run_influence("restore", backup, *there).stdout
    assert "holds a softcode game's data" in run_influence("serve", *there).stderr


def test_a_backup_that_fails_is_logged(city):
    (city.bot.folder / "backups").rename(city.bot.folder / "moved")
    (city.bot.folder / "backups").touch()
    city.game.wizard.asks("+cycle/resolve now", "Cycle 2: draft")
    city.game.wizard.asks("+cycle/publish", "ycle 2 is published")
    city.bot.until("could not back up before publishing")


def test_the_web_refuses_to_roll_while_the_link_is_down(city):
    (port,) = listening_ports(city.bot.process.pid)
    staff = Browser(port, city.game.wizard)
    city.game.kill()
    city.bot.until("Cannot reach")
    assert "cannot read the game's sheets" in staff.clicks(CALENDAR, "close", beside="hold")

"""Setting the bot up: its first run, the doctor, TLS, and the ports that it opens."""

import re
import select
import socket
import ssl
import subprocess
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

import pytest

from influence.cli.ports import free_ports
from tests.bot import mush
from tests.e2e.harness import run_influence

pytest_plugins = ["tests.bot.live"]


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


@pytest.fixture
def city(shared_city):
    path = shared_city.bot.folder / "bot.yaml"
    written = path.read_text()
    yield shared_city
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


def test_the_doctor_tests_the_link_and_leaves_the_bot_running(city):
    doctor = city.bot.run("doctor")
    assert doctor.returncode == 0
    assert "relay answers" in doctor.stdout
    city.mack.asks("+assets", "Captain Reyes")
    assert city.bot.output.count("Linked to") == 1


def test_a_wrong_password_is_explained_and_no_password_is_written(city, monkeypatch):
    monkeypatch.setitem(city.bot.environment, "INFLUENCE_BOT_PASSWORD", "Wrong-Secret")
    doctor = city.bot.run("doctor")
    assert doctor.returncode == 1
    assert "refused the bot's name or password" in doctor.stdout
    logs = "".join(path.read_text() for path in city.bot.folder.glob("logs/*"))
    assert "Linked to" in logs
    assert "-Secret" not in logs + doctor.stdout + doctor.stderr + city.bot.output


@pytest.mark.parametrize("trusted", [True, False])
def test_tls_needs_a_certificate_that_is_trusted(city, tmp_path, trusted):
    certificate, key = tmp_path / "game.pem", tmp_path / "key.pem"
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=game -addext"
    files = ["-out", certificate, "-keyout", key]
    subprocess.run([*making.split(), "subjectAltName=IP:127.0.0.1", *files], capture_output=True)
    with tls_in_front_of(city.game.port, certificate, key) as port:
        trust = f"certificate: {certificate}" if trusted else ""
        settings = f"host: 127.0.0.1\nport: {port}\ntls: true\n{trust}"
        (city.bot.folder / "bot.yaml").write_text(settings)
        said = " ".join(city.bot.run("doctor").stdout.split())
    assert ("relay answers" if trusted else "certificate verify failed") in said


def test_the_only_port_that_it_opens_is_for_the_web_and_only_if_asked(city):
    assert listening_ports(city.bot.process.pid) == []
    city.mack.asks("+influence/web", "turned off")

    port = free_ports().web
    city.bot.stop()
    with (city.bot.folder / "bot.yaml").open("a") as file:
        file.write(f"web_port: {port}\n")
    city.bot.start()
    assert listening_ports(city.bot.process.pid) == [port]
    path = re.search(r"/influence/link/\S+", city.mack.asks("+influence/web", "works once"))[0]
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with browser.open(f"http://127.0.0.1:{port}{path}") as page:
        assert "Sign in" in page.read().decode()

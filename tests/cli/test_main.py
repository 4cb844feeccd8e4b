"""Bad input to `serve` and `demo`: status 2, the cause, and no traceback."""

import fcntl
import os
import re
import shlex
import socket
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

import pytest

from influence.cli.folder import default_path
from influence.cli.ports import free_ports
from tests.e2e.harness import run_influence


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def refused(folder):
    def run(command, *arguments, port=None):
        port = port or free_ports().telnet
        result = run_influence(command, "--dir", folder, "--port", port, *arguments)
        assert result.returncode == 2, result.stderr
        assert "Traceback" not in result.stderr
        assert not (folder / "game.sqlite3").exists()
        return result.stderr

    return run


def test_the_command_line_loads_no_framework():
    check = "import sys, influence.cli.main; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    assert "typer" in loaded
    assert not {"django", "evennia", "twisted"} & set(loaded)


def test_data_goes_under_the_users_data_home(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert default_path("demo") == tmp_path / "evennia-influence" / "demo"


@pytest.mark.parametrize("offset", [0, 6])
def test_a_port_in_use(refused, offset):
    port = free_ports().telnet
    with socket.create_server(("127.0.0.1", port + offset)):
        assert f"Port {port + offset} is in use" in refused("serve", port=port)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["serve", "--host", "every where"], "--host takes an IP address"),
        (["serve", "--port", "65530"], "--port"),
        (["serve", "--password", "short"], "at least 8 characters"),
        (["serve", "--owner", "Two Words"], "one word"),
        (["serve", "--tls"], "server/ssl.cert"),
        (["demo", "--password", 'a"b'], "double quote"),
        (["demo", "--world", "nowhere.yaml"], "Cannot read nowhere.yaml"),
        (["demo", "--world", "any.yaml", "--tour"], "Leave those out, or --world"),
    ],
)
def test_a_bad_option(refused, arguments, cause):
    assert cause in refused(*arguments)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("characters: [", "not valid YAML"), ("characters: {staff: {}}", "Rename that character")],
)
def test_a_bad_world_creates_nothing(refused, folder, tmp_path, text, cause):
    (tmp_path / "world.yaml").write_text(text)
    assert cause in refused("demo", "--world", tmp_path / "world.yaml")
    assert not folder.exists()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("house-rules.yaml", "window_dys: 3", "Did you mean window_days?"),
        ("settings.py", "\nSERVERNAME = Houston", "settings.py, line 2: NameError"),
        ("settings.py", "\n\nSERVERNAME = (", "settings.py, line 3: SyntaxError"),
    ],
)
def test_a_bad_file_in_the_folder(refused, folder, name, text, cause):
    folder.mkdir()
    (folder / name).write_text(text)
    assert cause in refused("serve")


def test_on_a_terminal_serve_asks_for_the_owner(folder):
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal, "rb") as stdin:
        keys.write(b"Two Words\n")
        options = ["--dir", folder, "--port", free_ports().telnet, "--password", "long enough"]
        result = run_influence("serve", *options, stdin=stdin)
    assert "Name for the game's owner" in result.stdout
    assert "must be one word" in result.stderr


def test_the_demo_does_not_overwrite_house_rules(refused, folder):
    folder.mkdir()
    (folder / "house-rules.yaml").write_text("window_days: 7")
    assert "would overwrite" in refused("demo")
    assert (folder / "house-rules.yaml").read_text() == "window_days: 7"


def test_a_folder_that_is_a_file(refused, folder):
    folder.touch()
    assert "Cannot keep data in" in refused("serve")


@pytest.mark.parametrize("command", [["backup"], ["sheets"], ["export", "a.csv"], ["import", "a"]])
def test_a_data_command_needs_a_game(folder, command):
    result = run_influence(*command, "--dir", folder)
    assert (result.returncode, folder.exists()) == (2, False)
    assert "There is no game in" in result.stderr


def test_a_game_that_is_being_set_up_is_not_called_missing(folder):
    folder.mkdir()
    with (folder / "lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "being set up" in run_influence("import", "a.csv", "--dir", folder).stderr


@pytest.mark.parametrize(
    ("address", "cause"),
    [("game:hunter2@", "Write INFLUENCE_POSTGRESQL like"), ("dbname=a host={}", "Cannot reach")],
)
def test_a_bad_postgresql_address_is_refused(refused, folder, address, cause):
    folder.mkdir()
    (folder / "settings.py").write_text(f"INFLUENCE_POSTGRESQL = {address.format(folder)!r}")
    message = refused("serve")
    assert cause in message and "hunter2" not in message


def test_a_certificate_that_cannot_be_used_is_left_as_it_is(refused, folder):
    (folder / "server").mkdir(parents=True)
    (folder / "server/ssl.key").write_text("the only copy")
    assert "ssl.key" in refused("serve", "--tls")
    assert (folder / "server/ssl.key").read_text() == "the only copy"


def test_the_unit_repeats_the_command_without_its_password(folder):
    options = ["--dir", f"{folder} 100%", "--host", "0.0.0.0", "--port", "5000", "--tls"]
    result = run_influence("serve", *options, "--systemd", "--password", "hunter2hunter2")
    unit = ConfigParser()
    unit.read_string(result.stdout)
    assert shlex.split(unit["Service"]["ExecStart"])[3:] == ["serve", *options]
    assert list(folder.parent.iterdir()) == []


def test_the_version_is_the_changelogs_latest():
    latest = re.search(
        r"^## (\d.*)", (Path(__file__).parents[2] / "CHANGELOG.md").read_text(), re.M
    )
    assert run_influence("--version").stdout == f"evennia-influence {latest[1]}\n"

"""This project, built and installed as its users would, and stock Evennia games to put it in."""

import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest

from influence.cli.ports import free_ports
from influence.cli.telnet import Telnet
from tests.e2e.harness import OWNER, PASSWORD, eventually

ROOT = Path(__file__).parents[2]
ONE_LINE = 'INSTALLED_APPS += ["influence"]\n'

_SOURCES = ("influence", "commands", "typeclasses", "world", "server")
_PATIENCE_SECONDS = 600
# Nothing here is for the plugin's sake: it keeps a stock game on loopback, and quick to join.
_QUIET_SETTINGS = """
TELNET_PORTS = [{ports.telnet}]
TELNET_INTERFACES = ["127.0.0.1"]
AMP_HOST = "127.0.0.1"
AMP_PORT = {ports.amp}
WEBSERVER_ENABLED = WEBCLIENT_ENABLED = WEBSOCKET_CLIENT_ENABLED = False
TELNET_OOB_ENABLED = True
CREATION_THROTTLE_LIMIT = MAX_CONNECTION_RATE = 100
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
"""


def missing(what):
    """Only a developer's machine may go without."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"This test needs {what}.")


def run(*command, status=0, **options):
    done = subprocess.run(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=_PATIENCE_SECONDS,
        **options,
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def uv(*arguments):
    program = shutil.which("uv", path=ROOT / ".uv" / "bin") or shutil.which("uv")
    return run(program or missing("uv, which `./run test` installs"), "--quiet", *arguments)


def find_python(*versions):
    """The first of these versions that runs, on the path or under pyenv."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv") / "versions"
    for version in versions:
        name = f"python{version}"
        for path in filter(None, (shutil.which(name), *pyenv.glob(f"{version}.*/bin/{name}"))):
            asked = [path, "-c", "import sys; print(sys.executable)"]
            if real := subprocess.run(asked, capture_output=True, text=True).stdout.strip():
                return real
    return missing(
        f"python{versions[0]} on the path. Install it with pyenv, your system's packages, or "
        f"`micromamba create -p DIR -c conda-forge python={versions[0]}`"
    )


def copy_sources(to):
    for name in _SOURCES:
        shutil.copytree(ROOT / name, to / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in (ROOT / "pyproject.toml", ROOT / "LICENSE", *ROOT.glob("README.md")):
        shutil.copy(path, to)
    return to


class Install:
    """A virtual environment, activated for whatever it runs, that cannot see the checkout."""

    def __init__(self, folder, python, *requirements):
        self.folder, self.bin = folder, folder / "bin"
        uv("venv", "--python", python, folder)
        self.pip("install", *requirements)
        ours = ("PYTHON", "DJANGO_", "INFLUENCE_")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(ours)},
            "PATH": f"{self.bin}{os.pathsep}{os.environ['PATH']}",
            "XDG_DATA_HOME": str(folder / "data"),
        }

    def pip(self, *arguments):
        uv("pip", *arguments, "--python", self.bin / "python")

    def run(self, program, *arguments, cwd=None, status=0):
        options = {"cwd": cwd or self.folder, "env": self.environment, "status": status}
        return run(self.bin / program, *arguments, **options)


class StockGame:
    """Made by `evennia --init`, and run by Evennia's own launcher."""

    def __init__(self, install, folder):
        self.install, self.folder, self.ports = install, folder, free_ports()
        self.settings = folder / "server" / "conf" / "settings.py"
        install.environment |= {
            "EVENNIA_SUPERUSER_USERNAME": OWNER,
            "EVENNIA_SUPERUSER_PASSWORD": PASSWORD,
            "EVENNIA_SUPERUSER_EMAIL": "owner@example.com",
        }
        install.run("evennia", "--init", folder.name, cwd=folder.parent)
        self.add_settings(_QUIET_SETTINGS.format(ports=self.ports))

    def add_settings(self, text):
        self.settings.write_text(self.settings.read_text() + text)

    def evennia(self, *arguments, status=0):
        return self.install.run("evennia", *arguments, cwd=self.folder, status=status)

    def doctor(self, status=0):
        return " ".join(
            self.install.run("influence", "doctor", cwd=self.folder, status=status).split()
        )

    def start(self):
        """The first start restarts the Server, after the launcher has returned."""
        if "timed out" in self.evennia("start").lower():  # on a busy machine, before the Server
            eventually((self.folder / "server" / "portal.pid").exists, "the Portal")
            self.evennia("start")
        eventually(lambda: "Evennia Server successfully restarted" in self.log, "a first start")

    def login(self, name):
        client = Telnet(self.ports.telnet)
        client.login(name, PASSWORD)
        return client

    def join(self, name):
        with Telnet(self.ports.telnet) as visitor:
            visitor.send(f"create {name} {PASSWORD}")
            visitor.send("yes")
        return self.login(name)

    def kill(self):
        for path in (self.folder / "server").glob("*.pid"):
            with suppress(ProcessLookupError, FileNotFoundError):
                os.kill(int(path.read_text()), signal.SIGKILL)

    def dump(self):
        """The database's structure and rows, as SQL."""
        with closing(sqlite3.connect(self.folder / "server" / "evennia.db3")) as database:
            return list(database.iterdump())

    @property
    def log(self):
        return (self.folder / "server" / "logs" / "server.log").read_text()

"""Real games, started by the real `influence` command and played over telnet."""

import os
import signal
import subprocess
import sys
import time
from datetime import timedelta
from pathlib import Path

from influence.cli import handclock
from influence.cli.ports import free_ports
from influence.cli.telnet import Telnet
from tests.game import START

PASSWORD = "open-sesame-42"
OWNER = "Owner"
PATIENCE_SECONDS = 120

_TEST_SETTINGS = """\
INFLUENCE_CLOCK = "influence.cli.handclock.now"
INFLUENCE_POLL_SECONDS = 1
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CREATION_THROTTLE_LIMIT = 1000
"""


FOUNDING = str(Path(__file__).with_name("founding.py"))


def command_line(*arguments):
    may_found = {"demo", "serve", "bot", "import"} & set(arguments[:1])
    is_quick = may_found and "INFLUENCE_TEST_TABLES" in os.environ
    return [sys.executable, FOUNDING if is_quick else "-m", "influence.cli", *map(str, arguments)]


def run_influence(*arguments, stdin=subprocess.DEVNULL, **options):
    """Runs a command that ends by itself."""
    return subprocess.run(
        command_line(*arguments),
        stdin=stdin,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        **options,
    )


def eventually(check, what="it"):
    """The first true result of `check`, for things that another process does in its own time."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not (result := check()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class LiveGame:
    """`command` is "demo" or "serve"; `settings` is more Python for the folder's settings.py."""

    def __init__(self, folder, command="demo", *, world=None, settings="", now=START):
        self.folder, self.port, self.password = folder, free_ports().telnet, PASSWORD
        self.arguments = [command, "--dir", folder, "--port", self.port]
        self.arguments += ["--world", world] if world else []
        self.process = None
        self._clients = []
        self._output = folder.with_name(f"{folder.name}.out")
        folder.mkdir(exist_ok=True)
        (folder / "settings.py").write_text(_TEST_SETTINGS + settings)
        self.set_time(now)

    def start(self, *, password=PASSWORD):
        """Returns once the game has said that it is ready."""
        self.launch(password=password)
        eventually(lambda: "\nReady" in self.output or self.process.poll() is not None, "Ready")
        assert self.process.poll() is None, self.output + self.logs
        return self

    def launch(self, *, password=PASSWORD):
        arguments = self.arguments + (["--password", password] if password else [])
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                command_line(*arguments), stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )

    def stop(self, how=signal.SIGTERM):
        """Signals the launcher, and returns its exit status."""
        self.process.send_signal(how)
        status = self.process.wait(PATIENCE_SECONDS)
        while self._clients:
            self._clients.pop().close()
        return status

    def restart(self):
        self.stop()
        return self.start()

    def connect(self, **options):
        self._clients.append(Telnet(self.port, **options))
        return self._clients[-1]

    def login(self, name, **options):
        """A logged-in client. Its `arrival` is what the game said, waiting notices included."""
        client = self.connect(**options)
        client.arrival = client.login(name, self.password)
        return client

    def join(self, name, **options):
        """Creates an account at the login screen, and logs in to it."""
        with Telnet(self.port) as visitor:
            visitor.send(f"create {name} {self.password}")
            visitor.send("yes")
        return self.login(name, **options)

    def set_time(self, moment):
        """Works whether the game is up or down. The scheduler sees it within a second."""
        self.now = moment
        handclock.set_to(self.folder, moment)

    def wait(self, **length):
        self.set_time(self.now + timedelta(**length))

    def reload(self, client):
        """`client` is the owner of a real game, or Staff in a demo."""
        before = self.server_pid
        client.write(b"@reload\r\n")
        client.wait_for("Server restarted")
        assert self.server_pid != before

    def crash_server(self):
        os.kill(self.server_pid, signal.SIGKILL)

    @property
    def server_pid(self):
        return int((self.folder / "server.pid").read_text())

    @property
    def output(self):
        """What the launcher has printed since it was last started."""
        return self._output.read_text()

    @property
    def logs(self):
        return "".join(path.read_text() for path in sorted(self.folder.glob("logs/*.log")))

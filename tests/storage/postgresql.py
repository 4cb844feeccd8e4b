"""A PostgreSQL server of the tests' own, on a socket in a temporary folder."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from tests.e2e.harness import eventually

_MISSING = "PostgreSQL's server is not installed. On Debian or Ubuntu: apt install postgresql"


def _programs():
    on_path = [Path(found) for found in [shutil.which("initdb")] if found]
    for initdb in [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))[::-1], *on_path]:
        return initdb.resolve().parent
    return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(_MISSING)


class Server:
    """Calling it makes an empty database, and returns the address."""

    def __init__(self, folder):
        self.folder, self._programs, self._numbers = folder, _programs(), count(1)
        self._options = {"cwd": folder, "stdout": subprocess.DEVNULL}
        self._client = [f"--host={folder}", "--port=5432", "--username=game"]
        self._process = None
        if os.geteuid() == 0:  # which PostgreSQL refuses to run as
            shutil.chown(folder, "postgres")
            self._options["user"] = "postgres"
        initdb = ["--auth=trust", "--username=game", "--no-sync", "--no-locale", "--encoding=UTF8"]
        self._run("initdb", *initdb, "data").check_returncode()

    def __call__(self):
        name = f"game{next(self._numbers)}"
        self._run("createdb", *self._client, name).check_returncode()
        return f"postgresql://game@/{name}?host={self.folder}&port=5432"

    def start(self):
        where = ["-D", "data", "-h", "", "-k", self.folder, "-p", "5432"]
        light = ["-F", "-c", "max_wal_size=64MB", "-c", "min_wal_size=32MB"]  # -F: no fsync
        self._process = subprocess.Popen(
            [self._programs / "postgres", *where, *light],
            stderr=subprocess.DEVNULL,
            **self._options,
        )
        eventually(self._is_ready, "PostgreSQL")

    def revive(self):
        """Starts it again if a full disk has stopped it, as a service manager would."""
        eventually(lambda: self._process.poll() is not None or self._is_ready(), "PostgreSQL")
        if self._process.poll() is not None:
            self.start()

    def stop(self, how=signal.SIGINT):
        """SIGQUIT stops it as a crash would."""
        self._process.send_signal(how)
        self._process.wait()

    @contextmanager
    def stopped(self, how=signal.SIGINT):
        self.stop(how)
        try:
            yield
        finally:
            self.start()

    def _is_ready(self):
        return self._run("pg_isready", *self._client).returncode == 0

    def _run(self, program, *arguments):
        return subprocess.run([self._programs / program, *arguments], **self._options)


@contextmanager
def server(parent=None):
    with tempfile.TemporaryDirectory(prefix="influence-pg-", dir=parent) as folder:
        running = Server(folder)
        try:
            running.start()
            yield running
        finally:
            running.stop()

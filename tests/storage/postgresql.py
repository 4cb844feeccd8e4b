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


@contextmanager
def server():
    """Yields a function that makes an empty database, and returns its address."""
    programs, numbers = _programs(), count(1)
    with tempfile.TemporaryDirectory(prefix="influence-pg-") as folder:
        options = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # which PostgreSQL refuses to run as
            shutil.chown(folder, "postgres")
            options["user"] = "postgres"
        initdb = ["--auth=trust", "--username=game", "--no-sync", "--no-locale", "--encoding=UTF8"]
        subprocess.run([programs / "initdb", *initdb, "data"], check=True, **options)
        client = [f"--host={folder}", "--port=5432", "--username=game"]

        def new_database():
            name = f"game{next(numbers)}"
            subprocess.run([programs / "createdb", *client, name], check=True, **options)
            return f"postgresql://game@/{name}?host={folder}&port=5432"

        command = [programs / "postgres", "-D", "data", "-h", "", "-k", folder, "-p", "5432", "-F"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
            try:
                ready = [programs / "pg_isready", *client]
                eventually(lambda: subprocess.run(ready, **options).returncode == 0, "PostgreSQL")
                yield new_database
            finally:
                process.send_signal(signal.SIGINT)

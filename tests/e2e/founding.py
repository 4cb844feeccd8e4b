"""Runs a module, but starts each new game from tables that an earlier one migrated.

Migrating takes most of a first start. The first game of a test run on each database does it in
full, and every game still runs `migrate` afterwards.
"""

import gc
import os
import runpy
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core import management
from django.db import connection

_call_command = management.call_command


def call_command(name, *arguments, **options):
    if name != "migrate" or not _is_new():
        return _call_command(name, *arguments, **options)
    tables = Path(os.environ["INFLUENCE_TEST_TABLES"], connection.vendor)
    if tables.exists():
        _load(tables)
    _call_command(name, *arguments, **options)
    if not tables.exists():
        _save(partial := tables.with_suffix(f".{os.getpid()}"))
        partial.rename(tables)
    return None


def _is_new():
    if connection.vendor == "postgresql":
        return not (connection.in_atomic_block or connection.introspection.table_names())
    return str(connection.settings_dict["NAME"]).endswith(".unfinished")


def _load(path):
    if connection.vendor == "postgresql":
        return _run("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", f"--file={path}")
    connection.ensure_connection()
    with closing(sqlite3.connect(path)) as saved:
        return saved.backup(connection.connection)


def _save(path):
    if connection.vendor == "postgresql":
        return _run("pg_dump", "--no-owner", f"--file={path}")
    with closing(sqlite3.connect(path)) as saved:
        return connection.connection.backup(saved)


def _run(*command):
    address = f"--dbname={settings.INFLUENCE_POSTGRESQL}"
    subprocess.run([*command, address], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    gc.set_threshold(100_000)  # as in tests/conftest.py
    management.call_command = call_command
    sys.path[0] = str(Path.cwd())  # as `python -m` has it
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)

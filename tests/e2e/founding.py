"""Runs `influence`, but starts each new SQLite game from tables that an earlier one migrated.

Migrating takes most of a first start. The first game of a test run does it in full, and every game
still runs `migrate` afterwards.
"""

import os
import runpy
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from django.core import management

_call_command = management.call_command


def call_command(name, *arguments, **options):
    from django.db import connection

    if name != "migrate" or not str(connection.settings_dict["NAME"]).endswith(".unfinished"):
        return _call_command(name, *arguments, **options)
    tables = Path(os.environ["INFLUENCE_TEST_TABLES"])
    connection.ensure_connection()
    if tables.exists():
        with closing(sqlite3.connect(tables)) as saved:
            saved.backup(connection.connection)
    _call_command(name, *arguments, **options)
    if not tables.exists():
        partial = tables.with_suffix(f".{os.getpid()}")
        with closing(sqlite3.connect(partial)) as saved:
            connection.connection.backup(saved)
        partial.rename(tables)
    return None


if __name__ == "__main__":
    management.call_command = call_command
    sys.path[0] = str(Path.cwd())  # as `python -m` has it
    runpy.run_module("influence.cli", run_name="__main__", alter_sys=True)

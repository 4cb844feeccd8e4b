"""A game kept in a PostgreSQL database of its own."""

import os
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import psycopg
from django.contrib.auth import get_user_model
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from psycopg.conninfo import make_conninfo

from influence.errors import Refusal
from influence.storage import schema, sqlite

_DJANGOS_OWN = ("context", "cursor_factory", "prepare_threshold")


class _Snapshot:
    def __init__(self, address: dict[str, Any]) -> None:
        self._address = address
        self._reader = psycopg.connect(**address)
        self._reader.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        [(self._name,)] = self._reader.execute("SELECT pg_export_snapshot()").fetchall()

    def save(self, path: Path) -> None:
        options = ("--no-owner", "--no-privileges", f"--snapshot={self._name}", f"--file={path}")
        _run("pg_dump", self._address, *options)

    def close(self) -> None:
        self._reader.close()


class PostgreSQL:
    member = "game.sql"

    def has_game(self) -> bool:
        accounts = get_user_model()
        made = accounts._meta.db_table in connection.introspection.table_names()
        return made and accounts.objects.exists()

    @contextmanager
    def founding(self) -> Iterator[None]:
        schema.migrate()
        with transaction.atomic():
            yield

    def snapshot(self) -> _Snapshot:
        return _Snapshot(_address())

    def replace_with(self, copy: Path) -> None:
        if copy.name == sqlite.MEMBER:
            with closing(sqlite3.connect(copy)) as source, transaction.atomic():
                _build_like(source)
                _fill_from(source)
        else:
            options = ("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1")
            _run("psql", _address(), *options, f"--command={_drop_tables()}", f"--file={copy}")


def _address() -> dict[str, Any]:
    settings = connection.get_connection_params()
    return {key: value for key, value in settings.items() if key not in _DJANGOS_OWN}


def _run(program: str, address: dict[str, Any], *options: str) -> None:
    # Other users can read a command line, so the password goes in the environment.
    public = {key: value for key, value in address.items() if key != "password"}
    secret = {"PGPASSWORD": address["password"]} if "password" in address else {}
    command = [program, "--no-password", f"--dbname={make_conninfo(**public)}", *options]
    try:
        result = subprocess.run(command, env=os.environ | secret, capture_output=True, text=True)
    except FileNotFoundError:
        raise Refusal(
            f"{program} is not installed. On Debian or Ubuntu: apt install postgresql-client"
        ) from None
    if result.returncode:
        raise Refusal(f"{program} failed: {result.stderr.strip()}")


def _drop_tables() -> str:
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    return "".join(f"DROP TABLE {table} CASCADE;" for table in tables) or "SELECT"


def _build_like(source: sqlite3.Connection) -> None:
    """Empty tables, as they were at the source's migrations."""
    with connection.cursor() as cursor:
        cursor.execute(_drop_tables())
        executor = MigrationExecutor(connection)
        applied = set(source.execute("SELECT app, name FROM django_migrations"))
        whole = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
        plan = [step for step in whole if (step[0].app_label, step[0].name) in applied]
        executor.migrate([], plan=plan)


def _fill_from(source: sqlite3.Connection) -> None:
    quote = connection.ops.quote_name
    last_ids = dict(source.execute("SELECT name, seq FROM sqlite_sequence"))
    tables = connection.introspection.table_names()
    with connection.cursor() as cursor:
        # Rows that migrations made may have checks waiting, which would block the truncation.
        connection.check_constraints()
        cursor.execute(f"TRUNCATE {', '.join(map(quote, tables))}")
        for table in tables:
            rows = source.execute(f"SELECT * FROM {quote(table)}")
            columns = ", ".join(quote(column[0]) for column in rows.description)
            with cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            if last_ids.get(table):
                # Not the highest id in use: logs still name rows that have been deleted.
                for each in connection.introspection.get_sequences(cursor, table):
                    cursor.execute("SELECT setval(%s, %s)", [quote(each["name"]), last_ids[table]])

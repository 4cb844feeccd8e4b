"""A game kept in a PostgreSQL database of its own."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.contrib.auth import get_user_model
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from influence.errors import Refusal
from influence.storage import pgtools, schema, sqlite

_DJANGOS_OWN = ("context", "cursor_factory", "prepare_threshold")
_ROWS_AT_ONCE = 200


class _Snapshot:
    def __init__(self) -> None:
        self._reader = connections.create_connection(DEFAULT_DB_ALIAS)
        self._reader.inc_thread_sharing()
        _ask(self._reader, "BEGIN ISOLATION LEVEL REPEATABLE READ")
        (self._name,) = _ask(self._reader, "SELECT pg_export_snapshot()")

    def save(self, path: Path) -> None:
        pgtools.dump(_address(self._reader), self._name, path)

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
        return _Snapshot()

    def check(self, copy: Path) -> None:
        """Restores the copy into a scratch database, if this user may create one."""
        pgtools.require_whole(copy)
        with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as server:
            if not _may_create_databases(server):
                return
            (oid,) = _ask(server, "SELECT oid FROM pg_database WHERE datname = current_database()")
            # The name is fixed, so that the next check drops one that a kill has left behind.
            scratch = f"influence_backup_check_{oid}"
            _ask(server, f"SELECT pg_advisory_lock(hashtext('{scratch}'))")
            _ask(server, f"DROP DATABASE IF EXISTS {scratch}")
            _ask(server, f"CREATE DATABASE {scratch} TEMPLATE template0 {_encoding(server)}")
            try:
                address = _address(server) | {"dbname": scratch}
                pgtools.load(address, copy, _settings(server), first="SELECT")
            finally:
                _ask(server, f"DROP DATABASE {scratch}")

    def require_tools(self) -> None:
        pgtools.major_version("psql")
        (version,) = _ask(connection, "SHOW server_version_num")
        server, client = int(version) // 10_000, pgtools.major_version("pg_dump")
        if client < server:
            raise Refusal(
                f"pg_dump {client} cannot back up PostgreSQL {server}. Install a newer client: "
                f"apt install postgresql-client-{server}"
            )

    def checks_by_restoring(self) -> bool:
        return _may_create_databases(connection)

    def replace_with(self, copy: Path) -> None:
        if copy.name == sqlite.MEMBER:
            with closing(sqlite3.connect(copy)) as source, transaction.atomic():
                _build_like(source)
                _fill_from(source)
        else:
            pgtools.load(_address(connection), copy, _settings(connection), first=_drop_tables())


def _ask(server: BaseDatabaseWrapper, sql: str) -> list[Any]:
    """The first column of the answer. It goes through Django, so that either driver works."""
    with server.cursor() as cursor:
        cursor.execute(sql)
        return [row[0] for row in cursor.fetchall()] if cursor.description else []


def _address(server: BaseDatabaseWrapper) -> dict[str, Any]:
    settings = server.get_connection_params()
    return {key: value for key, value in settings.items() if key not in _DJANGOS_OWN}


def _settings(server: BaseDatabaseWrapper) -> list[str]:
    return _ask(server, "SELECT name FROM pg_settings")


def _encoding(server: BaseDatabaseWrapper) -> str:
    """The options of CREATE DATABASE that let it hold the same text as this one."""
    (name,) = _ask(server, "SHOW server_encoding")
    return f"ENCODING '{name}' LC_COLLATE 'C' LC_CTYPE 'C'"


def _may_create_databases(server: BaseDatabaseWrapper) -> bool:
    allowed = "SELECT rolcreatedb OR rolsuper FROM pg_roles WHERE rolname = current_user"
    return any(_ask(server, allowed))


def _drop_tables() -> str:
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    return "".join(f"DROP TABLE {table} CASCADE;" for table in tables) or "SELECT"


def _build_like(source: sqlite3.Connection) -> None:
    """Makes empty tables, by the migrations that the source has had."""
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
            blanks = f"({', '.join(['%s'] * len(rows.description))})"
            while batch := rows.fetchmany(_ROWS_AT_ONCE):
                cursor.execute(
                    f"INSERT INTO {quote(table)} ({columns}) "
                    f"VALUES {', '.join([blanks] * len(batch))}",
                    [_untyped(value) for row in batch for value in row],
                )
            if last_ids.get(table):
                # SQLite's counter is kept, so that no deleted row's id is used again.
                for each in connection.introspection.get_sequences(cursor, table):
                    cursor.execute("SELECT setval(%s, %s)", [quote(each["name"]), last_ids[table]])


def _untyped(value: Any) -> Any:
    """SQLite stores a boolean as a number. PostgreSQL reads text as whatever its column is."""
    return str(value) if isinstance(value, int | float) else value

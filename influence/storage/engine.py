"""What backups need of a kind of database."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from django.db import connection

from influence.errors import Refusal


class Snapshot(Protocol):
    """The database as last committed when this was made. Any thread may use it."""

    def save(self, path: Path) -> None: ...

    def close(self) -> None: ...


class Engine(Protocol):
    member: str  # the name of its copy within a backup

    def has_game(self) -> bool: ...

    def founding(self) -> AbstractContextManager[None]:
        """Migrates a new database. It holds a game only once the block has finished."""

    def snapshot(self) -> Snapshot: ...

    def check(self, copy: Path) -> None:
        """Refuses a saved snapshot that could not be restored. Any thread may call it."""

    def replace_with(self, copy: Path) -> None:
        """Replaces the whole database or none of it. Nothing else may be using it."""


def in_use() -> Engine:
    if connection.vendor == "sqlite":
        from influence.storage.sqlite import SQLite

        return SQLite()
    if connection.vendor == "postgresql":
        from influence.storage.postgresql import PostgreSQL

        return PostgreSQL()
    raise Refusal(
        f"Backups cover SQLite and PostgreSQL. Use {connection.display_name}'s own tools."
    )

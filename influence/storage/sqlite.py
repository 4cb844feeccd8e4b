"""A game kept in one SQLite file."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection

from influence.errors import Refusal
from influence.storage import files, schema

MEMBER = "game.sqlite3"

_FIRST_PAGE_BYTES = 4096


def holds_data(path: Path) -> bool:
    """Connecting to SQLite creates a file of at most one page, which does not count."""
    return path.exists() and path.stat().st_size > _FIRST_PAGE_BYTES


class _Snapshot:
    def __init__(self, path: Path) -> None:
        self._reader = sqlite3.connect(path, timeout=20, check_same_thread=False)
        # A transaction's first read fixes what it sees.
        self._reader.execute("BEGIN")
        self._reader.execute("SELECT count(*) FROM sqlite_master").fetchall()

    def save(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous=OFF")
            self._reader.backup(copy)

    def close(self) -> None:
        self._reader.close()


class SQLite:
    member = MEMBER

    def __init__(self) -> None:
        self.path = Path(connection.settings_dict["NAME"])

    def has_game(self) -> bool:
        return holds_data(self.path)

    @contextmanager
    def founding(self) -> Iterator[None]:
        draft = self.path.with_suffix(".unfinished")
        draft.unlink(missing_ok=True)
        real_settings = dict(connection.settings_dict)
        connection.close()
        # A draft needs no durability, and migrates much faster without it.
        quick = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
        connection.settings_dict.update(NAME=str(draft), OPTIONS=quick)
        try:
            schema.migrate()
            yield
            connection.close()
            files.sync(draft)
            self._drop_log()
            draft.rename(self.path)
        finally:
            connection.close()
            connection.settings_dict.update(real_settings)
            draft.unlink(missing_ok=True)

    def snapshot(self) -> _Snapshot:
        return _Snapshot(self.path)

    def check(self, copy: Path) -> None:
        with closing(sqlite3.connect(copy)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Refusal(f"The database is damaged: {' '.join(verdict.split())}")

    def replace_with(self, copy: Path) -> None:
        if copy.name != MEMBER:
            raise Refusal(
                "That backup is of a game on PostgreSQL. Point this game at a PostgreSQL "
                "database, then restore it again."
            )
        connection.close()
        with files.private_file(self.path) as draft:
            shutil.copyfile(copy, draft)
            self._drop_log()

    def set_aside(self) -> Path:
        """Moves the file and its log into a new folder beside it, which it returns."""
        connection.close()
        folder = Path(tempfile.mkdtemp(prefix="damaged-", dir=self.path.parent))
        for part in self.path.parent.glob(f"{self.path.name}*"):
            part.rename(folder / part.name)
        return folder

    def _drop_log(self) -> None:
        """Deletes the old database's log, which SQLite would replay into the new one."""
        for suffix in ("-wal", "-shm", "-journal"):
            self.path.with_name(self.path.name + suffix).unlink(missing_ok=True)

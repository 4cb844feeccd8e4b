"""The game that a data command works on: ours in a data folder, or a host with the plugin."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from influence.cli.environment import database_errors, load_game, load_host
from influence.cli.folder import DataFolder
from influence.cli.options import HOST_SETTINGS, data_folder
from influence.errors import Refusal
from influence.storage import files


@dataclass(frozen=True)
class Site:
    path: Path
    is_host: bool
    host_settings: str

    @classmethod
    def chosen(cls, folder: Path | None, settings: str) -> "Site":
        path = data_folder(folder or (Path.cwd() if _is_host(Path.cwd()) else None)).path
        if settings != HOST_SETTINGS and not _is_host(path):
            raise Refusal(f"--settings is for an Evennia game's folder, and {path} is not one.")
        return cls(path, _is_host(path), settings)

    @property
    def folder(self) -> DataFolder:
        return DataFolder(self.path)

    @property
    def is_bot(self) -> bool:
        return not self.is_host and self.folder.bot_options.exists()

    @contextmanager
    def found(self) -> Iterator[None]:
        """Loads an existing game, which may be running or of another release."""
        if not self.is_host and not self.folder.secret_key.exists():
            raise self._no_game()
        with self._loaded():
            from django.db import connection

            from influence.storage import engine

            # A host may be on a database that we have no engine for.
            is_known = connection.vendor == "sqlite" or not self.is_host
            if is_known and not engine.in_use().has_game():
                raise self._no_game()
            yield

    @contextmanager
    def opened(self, *, with_evennia: bool = False) -> Iterator[None]:
        """Loads an existing game, and refuses one whose tables do not match this release."""
        with self.found():
            from influence.storage import schema

            schema.refuse_if_newer(schema.ours_applied(), "This game's database")
            if schema.is_behind():
                fix = "Run `evennia migrate`" if self.is_host else "Restart the game"
                raise Refusal(f"The database is from an older release. {fix}, then try again.")
            if with_evennia or self.is_host or _names_own_code():
                _set_up_evennia()
            yield

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Loads a game that may not exist yet, and refuses one that is running."""
        if not self.is_host:
            with self.folder.claimed(), self._loaded():
                yield
            return
        if pid_file := next(self.path.glob("server/*.pid"), None):
            raise Refusal(
                f"The game is running. Stop it with `evennia stop`; if it has crashed, delete "
                f"{pid_file}."
            )
        with self._loaded():
            yield

    @contextmanager
    def _loaded(self) -> Iterator[None]:
        os.umask(0o077)
        gc.set_threshold(100_000)  # these commands load much, and end soon
        if self.is_host:
            load_host(self.path, self.host_settings)
        else:
            load_game(self.folder)
        with database_errors():
            yield

    def _no_game(self) -> Refusal:
        if self.is_host:
            return Refusal("This game has no database yet. Run `evennia migrate`.")
        if files.is_locked(self.path / files.LOCK):
            return Refusal(
                f"The game in {self.path} is still being set up. Try again once it says Ready."
            )
        return Refusal(
            f"There is no game in {self.path}. Make one with `influence serve`, or give --dir: "
            "a data folder, or the folder of an Evennia game that has the plugin."
        )


def _names_own_code() -> bool:
    from django.conf import settings

    return any(
        getattr(settings, name, None) for name in ("INFLUENCE_TYPECLASSES", "INFLUENCE_SHEETS")
    )


def _set_up_evennia() -> None:
    """Starts Evennia, which is slow. Accounts need it, and so may a game's own code."""
    import evennia
    from django.conf import settings

    # Evennia's usual ones would make this process's commits unsafe.
    settings.SQLITE3_PRAGMAS = ()
    evennia._init()


def _is_host(path: Path) -> bool:
    """A checkout of this project looks like an Evennia game, but keeps its data elsewhere."""
    has_settings = (path / "server" / "conf" / "settings.py").exists()
    return has_settings and not (path / "influence" / "apps.py").exists()

"""The game that a data command works on: ours in a data folder, or a host with the plugin."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from influence.cli.environment import database_errors, load_game
from influence.cli.folder import DataFolder
from influence.cli.options import data_folder
from influence.cli.ports import DEFAULT_PORT, Ports
from influence.errors import Refusal


@dataclass(frozen=True)
class Site:
    path: Path
    is_host: bool

    @classmethod
    def chosen(cls, folder: Path | None) -> "Site":
        path = data_folder(folder or (Path.cwd() if _is_host(Path.cwd()) else None)).path
        return cls(path, _is_host(path))

    @property
    def folder(self) -> DataFolder:
        return DataFolder(self.path)

    @contextmanager
    def opened(self, *, any_release: bool = False) -> Iterator[None]:
        """A game that exists, and may be running."""
        if not self.is_host and not self.folder.secret_key.exists():
            raise self._no_game()
        with self._loaded():
            import evennia
            from django.db import connection

            from influence.storage import engine, schema

            if (
                connection.vendor == "sqlite" or not self.is_host
            ) and not engine.in_use().has_game():
                raise self._no_game()
            if not any_release:
                schema.refuse_if_newer(schema.ours_applied(), "This game's database")
                if schema.is_behind():
                    fix = "Run `evennia migrate`" if self.is_host else "Restart the game"
                    raise Refusal(f"The database is from an older release. {fix}, then try again.")
                evennia._init()
            yield

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """A game that is not running, and may not exist yet."""
        if not self.is_host:
            with self.folder.claimed(), self._loaded():
                yield
            return
        for pid_file in self.path.glob("server/*.pid"):
            raise Refusal(
                f"The game is running. Stop it with `evennia stop`; if it has crashed, delete "
                f"{pid_file}."
            )
        with self._loaded():
            yield

    @contextmanager
    def _loaded(self) -> Iterator[None]:
        os.umask(0o077)
        if self.is_host:
            self._load_host()
        else:
            load_game(self.folder, Ports(DEFAULT_PORT))
        with database_errors():
            yield

    def _load_host(self) -> None:
        import django
        from django.apps import apps
        from django.conf import settings

        os.chdir(self.path)
        sys.path.insert(0, str(self.path))
        os.environ["DJANGO_SETTINGS_MODULE"] = "server.conf.settings"
        # Evennia's would make this process's commits unsafe.
        settings.SQLITE3_PRAGMAS = ()
        django.setup()
        if not apps.is_installed("influence"):
            raise Refusal('That game lacks the plugin. Add INSTALLED_APPS += ["influence"] first.')

    def _no_game(self) -> Refusal:
        return Refusal(
            f"There is no game in {self.path}. Make one with `influence serve`, or give --dir: "
            "a data folder, or the folder of an Evennia game that has the plugin."
        )


def _is_host(path: Path) -> bool:
    """A checkout of this project looks like an Evennia game, but keeps its data elsewhere."""
    has_settings = (path / "server" / "conf" / "settings.py").exists()
    return has_settings and not (path / "influence" / "apps.py").exists()

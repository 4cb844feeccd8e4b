"""Points this process, and those that it starts, at a game: ours in a data folder, or a host."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from influence.cli.folder import DataFolder
from influence.cli.ports import DEFAULT_PORT, Ports
from influence.errors import Refusal

_PACKAGE = Path(__file__).resolve().parents[1]
# The build packs the game inside the package; in a checkout it lies beside it.
GAME_CODE = _PACKAGE / "_game" if (_PACKAGE / "_game").is_dir() else _PACKAGE.parent
_NOT_LISTENING = Ports(DEFAULT_PORT)


def load_game(folder: DataFolder, ports: Ports = _NOT_LISTENING) -> None:
    """Sets Django up, and checks the two files that the game's owner may have written."""
    import django
    from django.conf import settings

    from influence.core import config

    # Older releases lack the SQLite options that make this game's commits safe.
    if django.VERSION < (5, 1):
        raise Refusal(
            "The ready-made game needs Evennia 5 or newer, though the plugin does not. "
            "Run `serve` and `demo` from a new virtual environment."
        )
    os.environ.update(
        DJANGO_SETTINGS_MODULE="server.conf.settings",
        INFLUENCE_DIR=str(folder.path),
        INFLUENCE_PORT=str(ports.telnet),
        INFLUENCE_HOST=ports.host,
        INFLUENCE_TLS="yes" * ports.with_tls,
    )
    # The same path as the Server's, so that settings can name modules kept in the data folder.
    sys.path[:0] = [str(GAME_CODE), str(folder.path)]
    _check_settings(folder)
    django.setup()
    if folder.bot_options.exists():
        settings.INFLUENCE_SHEETS = "influence.bot.sheets.RelayedSheets"
    config.house_rules()
    _check_connection(folder)


def load_host(path: Path, settings_module: str) -> None:
    """Sets Django up for someone's own Evennia game."""
    import django
    from django.apps import apps

    os.chdir(path)
    sys.path.insert(0, str(path))
    os.environ["DJANGO_SETTINGS_MODULE"] = settings_module
    try:
        django.setup()
    except Exception as error:
        raise Refusal(
            f"{settings_module} does not load: {type(error).__name__}: {error}",
            hint="Mend that, or name other settings with --settings.",
        ) from None
    if not apps.is_installed("influence"):
        raise Refusal(f'Add INSTALLED_APPS += ["influence"] to {settings_module}.')


@contextmanager
def database_errors() -> Iterator[None]:
    from django.db import DatabaseError

    try:
        yield
    except DatabaseError as error:
        raise Refusal(
            f"The database failed: {error}",
            hint="Check its free space, and that nothing else holds it, then try again. If it is "
            "damaged, `influence restore` puts a backup in its place.",
        ) from None


def _check_connection(folder: DataFolder) -> None:
    from django.db import OperationalError, connection

    # Connecting to SQLite would create its file.
    if connection.vendor != "sqlite":
        try:
            connection.ensure_connection()
        except OperationalError as error:
            raise Refusal(
                f"Cannot reach the database: {error}",
                hint=f"Start PostgreSQL, or correct INFLUENCE_POSTGRESQL in {folder.settings}.",
            ) from None


def _check_settings(folder: DataFolder) -> None:
    try:
        import server.conf.settings  # noqa: F401
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(folder.settings)]
        if isinstance(error, SyntaxError) and error.filename == str(folder.settings):
            lines.append(error.lineno)
        if not lines:
            raise
        raise Refusal(
            f"{folder.settings}, line {lines[-1]}: {type(error).__name__}: {error}",
            hint="Correct that line, and start the game again.",
        ) from None

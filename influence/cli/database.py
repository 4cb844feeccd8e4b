"""Makes a new game's database, or brings an existing one up to date."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import evennia
from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from influence.cli.folder import DataFolder


@contextmanager
def new_game(folder: DataFolder, owner: str, password: str | None) -> Iterator[None]:
    """The caller may add to the game. Until it is done, the database has another name, so a
    set-up that fails or is killed leaves no game behind.
    """
    draft = folder.database.with_suffix(".unfinished")
    draft.unlink(missing_ok=True)
    real_settings = dict(connection.settings_dict)
    connection.close()
    # A draft needs no durability, and migrates much faster without it.
    quick = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
    connection.settings_dict.update(NAME=str(draft), OPTIONS=quick)
    try:
        _migrate()
        _set_up_evennia(owner, password)
        yield
        connection.close()
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        # A log left by a deleted database would be replayed into this one.
        for leftover in folder.path.glob(f"{folder.database.name}-*"):
            leftover.unlink()
        draft.rename(folder.database)
    finally:
        connection.close()
        connection.settings_dict.update(real_settings)
        draft.unlink(missing_ok=True)


def bring_up_to_date() -> None:
    """Also turns the write-ahead log on, before two processes could race to do it."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        _migrate()
    connection.close()


def set_password(logins: Iterable[str], password: str) -> None:
    accounts = get_user_model().objects.filter(username__in=logins)
    accounts.update(password=make_password(password))


def _migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _set_up_evennia(owner: str, password: str | None) -> None:
    """What Evennia would do on its first start, with no prompt and no restart."""
    evennia._init()

    from evennia.server import initial_setup

    evennia.AccountDB.objects.create_superuser(owner, "", password)
    initial_setup.create_objects()
    initial_setup.at_initial_setup()
    evennia.EVENNIA_SERVER_SERVICE.create_default_channels()
    evennia.ServerConfig.objects.conf("server_epoch", time.time())
    evennia.ServerConfig.objects.conf("last_initial_setup_step", "done")

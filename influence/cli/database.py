"""Makes a new game's database, or brings an existing one up to date."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import evennia
import typer
from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import make_password
from django.db import connection

from influence.cli.folder import DataFolder
from influence.errors import Refusal
from influence.storage import engine, schema, sqlite
from influence.storage.backups import Backup


def has_game() -> bool:
    return engine.in_use().has_game()


@contextmanager
def new_game(owner: str, password: str | None) -> Iterator[None]:
    """Makes a game for the caller to fill. If that fails or is killed, no game is left."""
    with engine.in_use().founding():
        _set_up_evennia(owner, password)
        yield


def follow_setting(folder: DataFolder) -> None:
    """Moves a game from its SQLite file into an empty PostgreSQL database, once."""
    if has_game():
        return
    if sqlite.holds_data(folder.database):
        typer.echo("Moving the game to PostgreSQL ...")
        engine.in_use().replace_with(folder.database)
        folder.database.rename(folder.moved_database)
        typer.echo(f"Moved. The old database is kept as {folder.moved_database}.")
    elif folder.moved_database.exists():
        raise Refusal(
            f"This game was moved to PostgreSQL, and the database that {folder.settings} names "
            "holds no game. Check INFLUENCE_POSTGRESQL there, or use `influence restore`."
        )


def bring_up_to_date() -> None:
    """Backs up and migrates. Connecting here also starts SQLite's log, before the Server can."""
    schema.refuse_if_newer(schema.ours_applied(), "This game's database")
    if schema.is_behind():
        typer.echo(f"Updating the database. Backed up first to {Backup().file_before('migration')}")
        schema.migrate()
    connection.close()


def set_password(logins: Iterable[str], password: str) -> None:
    accounts = get_user_model().objects.filter(username__in=logins)
    accounts.update(password=make_password(password))


def _set_up_evennia(owner: str, password: str | None) -> None:
    """Does what Evennia would on its first start, with no prompt and no restart."""
    evennia._init()

    from evennia.server import initial_setup

    from influence.characters import services
    from influence.core.actor import Role
    from influence.host import roster

    evennia.AccountDB.objects.create_superuser(owner, "", password)
    initial_setup.create_objects()
    initial_setup.at_initial_setup()
    evennia.EVENNIA_SERVER_SERVICE.create_default_channels()
    account = evennia.AccountDB.objects.get(is_superuser=True)
    for character in account.characters.all():  # or the owner is a player until they log in
        services.remember_role(roster.record_id(character), Role.STAFF, account.pk)
    evennia.ServerConfig.objects.conf("server_epoch", time.time())
    evennia.ServerConfig.objects.conf("last_initial_setup_step", "done")

"""`influence backup` and `restore`."""

import shutil
from pathlib import Path

import typer
from django.db import DatabaseError

from influence.cli.folder import DataFolder
from influence.cli.sites import Site
from influence.errors import Refusal
from influence.storage import backups, engine, files, sqlite
from influence.storage.backups import Backup


def back_up(path: Path | None) -> None:
    if path and path.exists():
        raise Refusal(f"{path} already exists. Choose another name, or give none.")
    backup = Backup()
    typer.echo(f"Backed up to {backup.save(path) if path else backup.file('manual')}")


def restore(site: Site, path: Path) -> None:
    database = engine.in_use()
    with backups.opened(path) as (manifest, unpacked):
        if database.has_game():
            _keep_present(database)
        database.replace_with(unpacked / manifest.database)
        if not site.is_host:
            _restore_files(site.folder, unpacked)
    command = "demo" if site.folder.demo_record.exists() else "serve"
    start = "evennia migrate, then evennia start" if site.is_host else f"influence {command}"
    typer.echo(f"Restored the game as it was at {manifest.taken:%Y-%m-%d %H:%M} UTC.")
    typer.echo(f"Start it with: {start}")


def _keep_present(database: engine.Engine) -> None:
    try:
        typer.echo(f"The game as it stood is in {Backup().file_before('restore')}")
    except DatabaseError:
        # A damaged file is the very reason for a restore.
        if not isinstance(database, sqlite.SQLite):
            raise
        typer.echo(f"The database could not be read. It is kept in {database.set_aside()}")


def _restore_files(folder: DataFolder, unpacked: Path) -> None:
    for path in (folder.house_rules, folder.demo_record):
        if (unpacked / path.name).exists():
            with files.private_file(path) as draft:
                shutil.copyfile(unpacked / path.name, draft)
        else:
            path.unlink(missing_ok=True)

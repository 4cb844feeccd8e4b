"""`influence backup` and `restore`."""

import shlex
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import typer
from django.conf import settings
from django.db import DatabaseError

from influence.bot import options
from influence.bot.models import SoftcodePlayer
from influence.cli.folder import DataFolder
from influence.cli.sites import Site
from influence.errors import Refusal
from influence.health import record as health
from influence.storage import backups, engine, files, sqlite
from influence.storage.backups import Backup


def back_up(path: Path | None) -> None:
    if path and path.exists():
        raise Refusal(f"{path} already exists. Choose another name, or give none.")
    try:
        backup = Backup()
        typer.echo(f"Backed up to {backup.save(path) if path else backup.file('manual')}")
        backups.outcomes.append("")
    except Refusal as refusal:
        backups.outcomes.append(str(refusal))
        raise
    finally:
        # This often runs from cron, unwatched. An older release's database has no table for it.
        with suppress(DatabaseError):
            health.store_backup_outcomes()


def restore(site: Site, path: Path) -> None:
    database = engine.in_use()
    with backups.opened(path) as (manifest, unpacked):
        is_backed_up = database.has_game() and _keep_present(database)
        database.replace_with(unpacked / manifest.database)
        typer.echo(f"Restored the game as it was at {manifest.taken:%Y-%m-%d %H:%M} UTC.")
        if not site.is_host:
            if not is_backed_up:
                _keep_house_rules(site.folder, unpacked)
            _restore_files(site.folder, unpacked)
            _mark_if_a_bots(site.folder)
        _warn_of_other_rules(site, unpacked)
    typer.echo(f"Start it with: {_how_to_start(site)}")


def _keep_present(database: engine.Engine) -> bool:
    """Backs up what the game holds now, and returns whether that worked."""
    try:
        typer.echo(f"The game as it stood is in {Backup(checked=False).file_before('restore')}")
    except DatabaseError:
        # A damaged file is the very reason for a restore.
        if not isinstance(database, sqlite.SQLite):
            raise
        typer.echo(f"The database could not be read. It is kept in {database.set_aside()}")
        return False
    return True


def _keep_house_rules(folder: DataFolder, unpacked: Path) -> None:
    if _content(folder.house_rules) not in (None, _content(unpacked / backups.HOUSE_RULES)):
        name = f"house-rules.{datetime.now(UTC):%Y-%m-%d-%H%M%S}.yaml"
        kept = folder.house_rules.rename(folder.path / name)
        typer.echo(f"The house rules that were here are kept as {kept}")


def _restore_files(folder: DataFolder, unpacked: Path) -> None:
    for path in (folder.house_rules, folder.demo_record):
        if (unpacked / path.name).exists():
            with files.private_file(path) as draft:
                shutil.copyfile(unpacked / path.name, draft)
        else:
            path.unlink(missing_ok=True)


def _mark_if_a_bots(folder: DataFolder) -> None:
    """A backup leaves out bot.yaml, without which `serve` would take the game for its own."""
    if SoftcodePlayer.objects.exists() and not folder.bot_options.exists():
        folder.bot_options.write_text(options.TEMPLATE)
        typer.echo(f"Put the game's address and the bot's login in {folder.bot_options}")


def _warn_of_other_rules(site: Site, unpacked: Path) -> None:
    """House rules that are kept outside our data folder are never overwritten."""
    named = getattr(settings, "INFLUENCE_RULES_FILE", None)
    if not site.is_host and named in (None, str(site.folder.house_rules)):
        return
    if _content(unpacked / backups.HOUSE_RULES) != (_content(Path(named)) if named else None):
        typer.echo(
            "This game's house rules differ from the backup's, and were left as they are. The "
            f"backup's, if it had any, are {backups.HOUSE_RULES} inside it."
        )


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _how_to_start(site: Site) -> str:
    if site.is_host:
        return "evennia migrate, then evennia start"
    is_demo = site.folder.demo_record.exists()
    command = "bot" if site.is_bot else "demo" if is_demo else "serve"
    return f"influence {command} --dir {shlex.quote(str(site.path))}"

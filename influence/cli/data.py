"""The commands that move data in and out. Their work loads only once one is chosen."""

from pathlib import Path
from typing import Annotated

import typer

from influence.cli.options import HOST_SETTINGS, Game, Settings
from influence.cli.sites import Site


def import_file(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A world file, or a .csv roster.")],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List every change, and make none.")
    ] = False,
    create_logins: Annotated[
        bool, typer.Option("--create-logins", help="Make a login for each player the game lacks.")
    ] = False,
    encoding: Annotated[str, typer.Option(metavar="NAME", help="A roster's encoding.")] = "utf-8",
    folder: Game = None,
    settings: Settings = HOST_SETTINGS,
) -> None:
    """Bring in a world file or a roster: all of it, or none."""
    file, site = file.absolute(), Site.chosen(folder, settings)
    with site.opened(with_evennia=create_logins):
        from influence.cli import importing

        importing.run(site, file, encoding, dry_run=dry_run, create_logins=create_logins)


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .yaml or .csv file to write.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    folder: Game = None,
    settings: Settings = HOST_SETTINGS,
) -> None:
    """Write the game as a world file or a roster."""
    file = file.absolute()
    with Site.chosen(folder, settings).opened():
        from influence.cli import exporting

        exporting.run(file, force=force)


def sheets(folder: Game = None, settings: Settings = HOST_SETTINGS) -> None:
    """List the sheets that disagree with their assets."""
    with Site.chosen(folder, settings).opened():
        from influence.cli.reporting import listing
        from influence.worldfile.services import importer

        found = listing("Sheets that disagree with their assets:", importer().disagreements())
        typer.echo(found or "Every sheet agrees with its assets.")


def backup(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="[default: in the game's backups]")
    ] = None,
    folder: Game = None,
    settings: Settings = HOST_SETTINGS,
) -> None:
    """Copy the whole game into one file. It can be running."""
    file = file and file.absolute()
    with Site.chosen(folder, settings).found():
        from influence.cli import backups

        backups.back_up(file)


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
    folder: Game = None,
    settings: Settings = HOST_SETTINGS,
) -> None:
    """Put a stopped game back as it was. What it held is backed up first."""
    file, site = file.absolute(), Site.chosen(folder, settings)
    with site.stopped():
        from influence.cli import backups

        backups.restore(site, file)

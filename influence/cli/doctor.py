"""`influence doctor`: checks an installation, and says how to mend it."""

import os
import sys
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from influence.cli import bot
from influence.cli.folder import DataFolder, default_path
from influence.errors import Refusal
from influence.text.layout import as_text
from influence.text.screens import Text, reply
from influence.text.words import counted

_HOST_SETTINGS = "server.conf.settings"
_ANY_PORT = 4000  # the doctor listens on none
_EVENNIA_ONLY = ("Commands", "Sheets", "Notes")


def doctor(
    folder: Annotated[
        Path | None,
        typer.Option(
            "--dir",
            metavar="DIR",
            help="An Evennia game's folder, or a data folder. [default: this one, or serve's]",
        ),
    ] = None,
    settings: Annotated[
        str, typer.Option(metavar="MODULE", help="An Evennia game's settings.")
    ] = _HOST_SETTINGS,
) -> None:
    """Check an installation, and say how to mend it. Exits with 1 if it finds a fault."""
    from influence.cli.environment import load_game
    from influence.cli.ports import Ports

    chosen = folder or (Path.cwd() if _is_evennia_game(Path.cwd()) else default_path("game"))
    path = chosen.expanduser().resolve()
    if _is_evennia_game(path):
        _load_host(path, settings)
    elif DataFolder(path).secret_key.exists():
        load_game(DataFolder(path), Ports(_ANY_PORT))
    else:
        raise Refusal(
            f"There is no game in {path}. Run this in an Evennia game's folder, or give --dir."
        )
    typer.echo(f"Checking {path}\n")
    raise typer.Exit(1 if _report(DataFolder(path)) else 0)


def _is_evennia_game(path: Path) -> bool:
    """A checkout of this project looks like one, but keeps its games elsewhere."""
    has_settings = (path / "server" / "conf" / "settings.py").exists()
    return has_settings and not (path / "influence" / "apps.py").exists()


def _load_host(path: Path, settings_module: str) -> None:
    import django
    from django.apps import apps
    from django.db import connection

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
    # Connecting to a SQLite database would create it.
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        raise Refusal("This game has no database yet. Run `evennia migrate`.")


def _report(folder: DataFolder) -> int:
    """Prints each finding, and counts the faults."""
    import evennia

    evennia._init()

    from influence.host import checkup

    findings = checkup.examine()
    if folder.bot_options.exists():
        findings = chain(checkup.examine(but=_EVENNIA_ONLY), bot.check_link(folder))
    faults = 0
    for finding in findings:
        faults += finding.level == "fault"
        level = finding.level.upper() if finding.level == "fault" else finding.level
        typer.echo(as_text(reply(Text(finding.text, label=f"{level:<6}{finding.topic:<12}"))))
    typer.echo(f"\n{counted(faults, 'fault')} to mend." if faults else "\nNo faults.")
    return faults

"""`influence doctor`: checks an installation, and says how to mend it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import typer

from influence.cli.options import HOST_SETTINGS, Game, Settings
from influence.cli.sites import Site

if TYPE_CHECKING:
    from influence.host.checkup import Finding


def doctor(folder: Game = None, settings: Settings = HOST_SETTINGS) -> None:
    """Check an installation, and say how to mend it. Exits with 1 if it finds a fault."""
    from influence.text.layout import as_text
    from influence.text.screens import Text, reply
    from influence.text.words import counted

    site, faults = Site.chosen(folder, settings), 0
    with site.found():
        typer.echo(f"Checking {site.path}\n")
        for finding in _findings(site):
            faults += finding.level == "fault"
            level = finding.level.upper() if finding.level == "fault" else finding.level
            typer.echo(as_text(reply(Text(finding.text, label=f"{level:<6}{finding.topic:<12}"))))
    typer.echo(f"\n{counted(faults, 'fault')} to mend." if faults else "\nNo faults.")
    raise typer.Exit(1 if faults else 0)


def _findings(site: Site) -> Iterator["Finding"]:
    import evennia

    evennia._init()
    if site.is_bot:
        from influence.bot import checkup as bot

        return bot.examine(site.folder.bot_options)
    from influence.host import checkup

    return checkup.examine()

"""`influence doctor`: checks an installation, and says how to mend it."""

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from influence.cli.options import HOST_SETTINGS, Game, Settings
from influence.cli.sites import Site

if TYPE_CHECKING:
    from influence.host.checkup import Finding


SendTest = Annotated[bool, typer.Option("--send-test", help="Post a test to every channel.")]
MailTo = Annotated[str, typer.Option(metavar="ADDRESS", help="Mail a test to this address.")]


def doctor(
    folder: Game = None,
    settings: Settings = HOST_SETTINGS,
    send_test: SendTest = False,
    mail_to: MailTo = "",
) -> None:
    """Check an installation, and say how to mend it. Exits with 1 if it finds a fault."""
    from influence.text.layout import as_text
    from influence.text.screens import Text, reply
    from influence.text.words import counted

    site, faults = Site.chosen(folder, settings), 0
    with site.found():
        typer.echo(f"Checking {site.path}\n")
        for finding in chain(_findings(site), _tests(send_test, mail_to)):
            faults += finding.level == "fault"
            typer.echo(as_text(reply(Text(finding.text, label=finding.label))))
    typer.echo(f"\n{counted(faults, 'fault')} to mend." if faults else "\nNo faults.")
    raise typer.Exit(1 if faults else 0)


def _tests(to_channels: bool, mail_to: str) -> Iterator["Finding"]:
    from influence.outside import checkup

    yield from checkup.tests(to_channels=to_channels, mail_to=mail_to)


def _findings(site: Site) -> Iterator["Finding"]:
    import evennia

    evennia._init()
    if site.is_bot:
        from influence.bot import checkup as bot

        return bot.examine(site.folder.bot_options)
    from influence.host import checkup

    return checkup.examine()

"""`influence bot`: serves a TinyMUX, PennMUSH or RhostMUSH game, as one of its characters."""

from functools import partial
from typing import Annotated

import typer

from influence.bot import softcode
from influence.cli.options import Folder, data_folder
from influence.errors import Refusal

app = typer.Typer(rich_markup_mode=None)

Also = Annotated[
    str,
    typer.Option(
        metavar="LIST",
        help=f"Commands that the game has none of: {','.join(softcode.OPTIONAL_COMMANDS)}.",
    ),
]
Without = Annotated[
    str, typer.Option(metavar="LIST", help="What to leave out: assets,cycle,domain,project,help.")
]
Rename = Annotated[
    str, typer.Option(metavar="LIST", help="Other names for commands, as in assets=holdings.")
]


@app.callback(invoke_without_command=True)
def bot(context: typer.Context, folder: Folder = None) -> None:
    """Serve a TinyMUX, PennMUSH or RhostMUSH game. Begin with `influence bot setup`."""
    context.obj = folder
    if context.invoked_subcommand is None:
        from influence.cli import run_bot

        run_bot.run(data_folder(folder))


@app.command()
def setup(
    context: typer.Context,
    folder: Folder = None,
    also: Also = "",
    without: Without = "",
    rename: Rename = "",
) -> None:
    """Ask what the bot needs, print the paste, and see what the game has. Safe to run again."""
    from influence.cli import bot_setup

    paste = partial(
        softcode.install, also=_words(also), without=_words(without), renamed=_pairs(rename)
    )
    paste(softcode.SERVERS[0])  # a slip in an option is refused before any question is asked
    bot_setup.run(data_folder(folder or context.obj), paste)


@app.command("softcode")
def print_softcode(
    server: Annotated[str, typer.Option(metavar="KIND", help=", ".join(softcode.SERVERS) + ".")],
    name: Annotated[
        str, typer.Option("--name", metavar="NAME", help="The bot's character.")
    ] = softcode.DEFAULT_BOT,
    also: Also = "",
    without: Without = "",
    rename: Rename = "",
    uninstall: Annotated[bool, typer.Option("--uninstall", help="Remove the relay.")] = False,
) -> None:
    """Print what #1 pastes into the game. It is safe to paste again."""
    lines = softcode.install(server, name, _words(also), _words(without), _pairs(rename))
    typer.echo("\n".join(softcode.uninstall(server) if uninstall else lines))


def _words(typed: str) -> list[str]:
    return typed.replace(",", " ").split()


def _pairs(typed: str) -> dict[str, str]:
    pairs = [each.split("=") for each in _words(typed)]
    if any(len(pair) != 2 for pair in pairs):
        raise Refusal("Write --rename with no spaces, as in assets=holdings,cycle=turn.")
    return {pair[0]: pair[1] for pair in pairs}

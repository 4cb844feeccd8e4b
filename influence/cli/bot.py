"""`influence bot`: serves a TinyMUX, PennMUSH or RhostMUSH game, as one of its characters."""

from typing import Annotated

import typer

from influence.bot import softcode
from influence.cli.options import Folder, data_folder

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def bot(context: typer.Context, folder: Folder = None) -> None:
    """Serve a TinyMUX, PennMUSH or RhostMUSH game. The first run writes a bot.yaml to fill in."""
    if context.invoked_subcommand is None:
        from influence.cli import run_bot

        run_bot.run(data_folder(folder))


@app.command("softcode")
def print_softcode(
    server: Annotated[str, typer.Option(metavar="KIND", help=", ".join(softcode.SERVERS) + ".")],
    name: Annotated[
        str, typer.Option("--name", metavar="NAME", help="The bot's character.")
    ] = softcode.DEFAULT_BOT,
    also: Annotated[
        str,
        typer.Option(
            metavar="LIST",
            help=f"Commands that the game has none of: {','.join(softcode.OPTIONAL_COMMANDS)}.",
        ),
    ] = "",
    uninstall: Annotated[bool, typer.Option("--uninstall", help="Remove the relay.")] = False,
) -> None:
    """Print what a wizard pastes into the game. It is safe to paste again."""
    lines = softcode.install(server, name, also.replace(",", " ").split())
    typer.echo("\n".join(softcode.uninstall() if uninstall else lines))

"""`influence bot`: serves a TinyMUX, PennMUSH or RhostMUSH game, as one of its characters."""

import logging
import sys
import time
from collections.abc import Iterator
from logging.handlers import RotatingFileHandler
from typing import TYPE_CHECKING, Annotated

import typer

from influence.bot import options, softcode
from influence.cli.folder import DataFolder
from influence.cli.options import Folder, data_folder
from influence.cli.ports import DEFAULT_PORT, Ports
from influence.errors import Refusal
from influence.text.words import counted

if TYPE_CHECKING:
    from influence.host.checkup import Finding

_LOG_BYTES = 1_000_000

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def bot(context: typer.Context, folder: Folder = None) -> None:
    """Serve a TinyMUX, PennMUSH or RhostMUSH game. The first run writes a bot.yaml to fill in."""
    if context.invoked_subcommand is None:
        _run(data_folder(folder, "game"))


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


def check_link(folder: DataFolder) -> Iterator["Finding"]:
    """For the doctor, once the game is loaded."""
    from influence.bot import link
    from influence.host.checkup import Finding

    try:
        chosen = options.read(folder.bot_options)
        hello = link.check(chosen)
    except Refusal as refusal:
        yield Finding("fault", "Link", str(refusal))
        return
    waiting = counted(hello.newest - hello.acknowledged, "command")
    yield Finding("ok", "Link", f"The {hello.server} relay answers, and holds {waiting}.")
    if not chosen.tls and chosen.host not in ("localhost", "127.0.0.1", "::1"):
        yield Finding("note", "Link", "Secrets cross the network in the clear. Set tls: true.")
    yield Finding("ok", "Commands", ", ".join(f"+{name}" for name in hello.commands))
    jobs = "Anomaly Jobs is hooked." if hello.has_jobs else "The relay found no Anomaly Jobs."
    yield Finding("ok" if hello.has_jobs else "note", "Jobs", jobs)
    ours = "Ours, set with +influence/set. To read the game's, set GAME.STAT on the relay."
    yield Finding("ok", "Sheets", "The game's, through GAME.STAT." if hello.has_sheets else ours)


def _run(folder: DataFolder) -> None:
    from influence.cli import environment, launch

    with launch.in_the_foreground(), folder.claimed():
        chosen = _options(folder)
        environment.load_game(folder, Ports(DEFAULT_PORT))
        _open_database(folder)
        _start_log(folder)

        from influence.bot import link, running, website

        website.serve(chosen.web_port)
        typer.echo(f"Data: {folder.path}   (Ctrl-C stops the bot)")
        link.stay_connected(running.Bot(chosen, time.monotonic))
        typer.echo("Stopped.")


def _options(folder: DataFolder) -> options.Options:
    if folder.bot_options.exists():
        return options.read(folder.bot_options)
    if folder.database.exists() or folder.moved_database.exists():
        raise Refusal(f"{folder.path} holds an Evennia game. Choose another folder with --dir.")
    folder.bot_options.write_text(options.TEMPLATE)
    raise Refusal(
        f"Put the game's address and the bot's login in {folder.bot_options}, then rerun."
    )


def _open_database(folder: DataFolder) -> None:
    import evennia

    from influence.characters.models import Character
    from influence.cli import database

    database.follow_setting(folder)
    if not database.has_game():
        typer.echo("Setting up a new database ...")
        # Evennia's tables need an owner, who can never log in and is no one in this game.
        with database.new_game("Owner", None):
            Character.objects.all().delete()
    database.bring_up_to_date()
    evennia._init()


def _start_log(folder: DataFolder) -> None:
    log = logging.getLogger("influence.bot")
    log.setLevel(logging.INFO)
    log.propagate = False
    file = RotatingFileHandler(folder.logs / "bot.log", maxBytes=_LOG_BYTES, backupCount=3)
    for handler in (file, logging.StreamHandler(sys.stdout)):
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        log.addHandler(handler)

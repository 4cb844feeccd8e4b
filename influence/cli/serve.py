"""`influence serve`: a real game, empty at first."""

import re
import sys

import typer

from influence.cli import database, launch, passwords, systemd, tls
from influence.cli.folder import DataFolder
from influence.cli.ports import Ports
from influence.cli.reporting import what_is_left
from influence.cli.telnet import connect_line
from influence.errors import Refusal

_DEFAULT_OWNER = "Owner"
_OWNER_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_.-]{1,29}")
_SHORTEST_PASSWORD = 8


def serve(folder: DataFolder, ports: Ports, owner: str | None, password: str | None) -> None:
    with launch.in_the_foreground(), folder.claimed() as lock:
        if folder.demo_record.exists():
            raise Refusal(
                f"{folder.path} holds a demo, whose logins share one password. "
                "Choose another folder with --dir, or start it with `influence demo`."
            )
        if ports.with_tls:
            tls.check(folder)
        launch.prepare(folder, ports)
        if not database.has_game():
            _found_game(owner, password)
        elif owner or password:
            typer.echo("This game already has its owner, whose name and password are unchanged.")
        database.bring_up_to_date()
        launch.run_game(folder, ports, lock, what_is_left())


def print_unit(folder: DataFolder, ports: Ports) -> None:
    """Only the unit goes to standard output, so that it can be piped into its file."""
    options = ["--dir", folder.path, "--host", ports.host, "--port", ports.telnet]
    command = systemd.command_line("serve", *options, *["--tls"] * ports.with_tls)
    typer.echo(systemd.unit("Influence game", command))
    typer.echo(f"To keep the game running, {systemd.how_to_install('influence')}", err=True)
    if not folder.database.exists():
        warning = "Start a new game once by hand, or its owner's password goes to the journal."
        typer.echo(warning, err=True)


def _found_game(owner: str | None, password: str | None) -> None:
    if sys.stdin.isatty():
        owner = owner or typer.prompt("Name for the game's owner", default=_DEFAULT_OWNER)
        if password is None:
            password = typer.prompt("Their password", hide_input=True, confirmation_prompt=True)
    owner = owner or _DEFAULT_OWNER
    shown = "<your password>"
    if password is None:
        shown = password = passwords.invent()
    _check_owner(owner, password)

    typer.echo("Setting up a new game ...")
    with database.new_game(owner, password):
        # Before the game exists, so that there is never one whose password nobody has seen.
        typer.echo(f"The owner logs in with: {connect_line(owner, shown)}")


def _check_owner(owner: str, password: str) -> None:
    if not _OWNER_NAME.fullmatch(owner):
        raise Refusal(
            "The owner's name must be one word of 2 to 30 letters or digits. Try another."
        )
    passwords.check(password)
    if len(password) < _SHORTEST_PASSWORD:
        raise Refusal(f"The owner's password needs at least {_SHORTEST_PASSWORD} characters.")

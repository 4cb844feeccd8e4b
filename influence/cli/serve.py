"""`influence serve`: a real game, empty at first."""

import re
import sys

import typer

from influence.cli import database, launch, passwords
from influence.cli.folder import DataFolder
from influence.cli.ports import Ports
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
        launch.prepare(folder, ports)
        if not database.has_game():
            _found_game(owner, password)
        elif owner or password:
            typer.echo("This game already has its owner, whose name and password are unchanged.")
        database.bring_up_to_date()
        launch.run_game(folder, ports, lock)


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
        typer.echo("To make a storyteller:  perm/account <name> = Storyteller")


def _check_owner(owner: str, password: str) -> None:
    if not _OWNER_NAME.fullmatch(owner):
        raise Refusal(
            "The owner's name must be one word of 2 to 30 letters or digits. Try another."
        )
    passwords.check(password)
    if len(password) < _SHORTEST_PASSWORD:
        raise Refusal(f"The owner's password needs at least {_SHORTEST_PASSWORD} characters.")

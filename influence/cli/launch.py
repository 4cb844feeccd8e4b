"""What `serve` and `demo` share: running in the foreground until told to stop."""

import secrets
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from influence.cli.environment import database_errors
from influence.cli.folder import DataFolder
from influence.cli.ports import Ports
from influence.cli.supervisor import STOP_SIGNALS, GameFailedError, Supervisor
from influence.errors import Refusal

# No characters that are easily mistaken for each other.
_PASSWORD_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


@contextmanager
def in_the_foreground() -> Iterator[None]:
    """Ctrl-C, SIGTERM or a closed terminal unwind whatever is under way, and exit with 0."""
    for number in STOP_SIGNALS:
        # Under `nohup`, a closed terminal is meant to change nothing.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        with database_errors():
            yield
    except KeyboardInterrupt:
        typer.echo("Stopped.")
    except GameFailedError as failure:
        sys.exit(str(failure))


def run_game(folder: DataFolder, ports: Ports, lock: int, welcome: str = "") -> None:
    supervisor = Supervisor(folder, ports, lock)
    with supervisor.running():
        if welcome:
            typer.echo(f"{welcome}\n")
        typer.echo(f"Data: {folder.path}")
        typer.echo(f"Ready: telnet {ports.local_address} {ports.telnet}   (Ctrl-C stops the game)")
        supervisor.watch()
    typer.echo("Stopped.")


def random_password() -> str:
    return "-".join("".join(secrets.choice(_PASSWORD_ALPHABET) for _ in range(4)) for _ in range(3))


def check_password(password: str) -> None:
    if (
        not password
        or password != password.strip()
        or '"' in password
        or not password.isprintable()
    ):
        raise Refusal(
            "That password could not be typed at the login screen. "
            "Choose one that is not blank, with no double quote and no space at either end."
        )

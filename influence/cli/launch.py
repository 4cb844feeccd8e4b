"""What `serve`, `demo` and `bot` share: running in the foreground until told to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from influence.cli import database
from influence.cli.environment import database_errors, load_game
from influence.cli.folder import DataFolder
from influence.cli.ports import Ports
from influence.cli.supervisor import STOP_SIGNALS, GameFailedError, Supervisor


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


def prepare(folder: DataFolder, ports: Ports) -> None:
    """Loads the game of a claimed folder, which may not have been made yet."""
    folder.require_no_bot()
    ports.check_free()
    load_game(folder, ports)
    database.follow_setting(folder)


@contextmanager
def _blaming(ports: Ports) -> Iterator[None]:
    """Setting up takes a while, in which something else may have taken a port."""
    try:
        yield
    except GameFailedError:
        ports.check_free()
        raise


def run_game(folder: DataFolder, ports: Ports, lock: int, welcome: str = "") -> None:
    supervisor = Supervisor(folder, ports, lock)
    with _blaming(ports), supervisor.running():
        if welcome:
            typer.echo(f"{welcome}\n")
        typer.echo(f"Data: {folder.path}")
        typer.echo(f"Web:  http://{ports.in_a_url}:{ports.web}/influence/")
        if ports.with_tls:
            typer.echo(f"TLS:  port {ports.tls}")
        typer.echo(f"Ready: telnet {ports.local_address} {ports.telnet}   (Ctrl-C stops the game)")
        supervisor.watch()
    typer.echo("Stopped.")

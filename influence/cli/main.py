"""The `influence` command. Django and Evennia load only for the commands that need them."""

import ipaddress
import sys
from pathlib import Path
from typing import Annotated

import typer

from influence.cli import bot, data
from influence.cli.adjudicate import adjudicate
from influence.cli.doctor import doctor
from influence.cli.options import Folder, data_folder
from influence.cli.ports import DEFAULT_PORT, LOOPBACK, SPAN, Ports
from influence.errors import Refusal

app = typer.Typer(
    help="A downtime and influence engine for MUSH games.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Port = Annotated[
    int,
    typer.Option(
        min=1,
        max=65_536 - SPAN,
        metavar="N",
        help="The telnet port. The web is on N+1, and the game may use up to N+9.",
    ),
]
Host = Annotated[
    str, typer.Option(metavar="ADDRESS", help="The address to listen on; 0.0.0.0 is all of them.")
]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"evennia-influence {version('evennia-influence')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the release, and exit.")
    ] = False,
) -> None:
    pass


@app.command()
def demo(
    world: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A world file, in place of Houston.")
    ] = None,
    ruleset: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="v20, backing, periphery, tokens or groups. [default: v20]"
        ),
    ] = None,
    password: Annotated[
        str | None, typer.Option(metavar="P", help="For every login. [default: random]")
    ] = None,
    tour: Annotated[
        bool,
        typer.Option("--tour", help="Play one cycle in a temporary folder, print it, and exit."),
    ] = False,
    folder: Folder = None,
    port: Port = DEFAULT_PORT,
    host: Host = LOOPBACK,
) -> None:
    """Start a sample city, with an open window and orders queued."""
    from influence.cli import demo as sample_city

    if world and (tour or ruleset):
        raise Refusal("--tour and --ruleset use a sample game. Leave those out, or --world.")
    sample = sample_city.sample(ruleset)
    if tour:
        sample_city.play_tour(sample, password)
    else:
        is_default = sample == sample_city.sample(None)
        home = data_folder(folder, "demo" if is_default else f"demo-{sample.stem}")
        sample_city.demo(home, _ports(port, host), sample if ruleset else world, password)


@app.command()
def serve(
    owner: Annotated[
        str | None,
        typer.Option(metavar="NAME", envvar="INFLUENCE_OWNER", help="First run: the owner's name."),
    ] = None,
    password: Annotated[
        str | None,
        typer.Option(
            metavar="P",
            envvar="INFLUENCE_OWNER_PASSWORD",
            help="First run: the owner's password. [default: asked for, or random]",
        ),
    ] = None,
    folder: Folder = None,
    port: Port = DEFAULT_PORT,
    host: Host = LOOPBACK,
    tls: Annotated[bool, typer.Option("--tls", help="Also take telnet over TLS, on N+3.")] = False,
    systemd: Annotated[
        bool, typer.Option("--systemd", help="Print a unit that runs this command, and exit.")
    ] = False,
) -> None:
    """Start a real game. The first run sets up its owner."""
    from influence.cli import serve as real_game

    home, ports = data_folder(folder, "game"), _ports(port, host, with_tls=tls)
    if systemd:
        real_game.print_unit(home, ports)
    else:
        real_game.serve(home, ports, owner, password)


app.command()(adjudicate)
app.command("import")(data.import_file)
app.command()(data.export)
app.command()(data.sheets)
app.command()(data.backup)
app.command()(data.restore)
app.command()(doctor)
app.add_typer(bot.app, name="bot")


def _ports(port: int, host: str, *, with_tls: bool = False) -> Ports:
    try:
        address = ipaddress.ip_address(LOOPBACK if host == "localhost" else host)
    except ValueError:
        raise Refusal(f"--host takes an IP address, such as 0.0.0.0, not {host!r}.") from None
    return Ports(port, str(address), with_tls)


def main() -> None:
    try:
        app(prog_name="influence")
    except Refusal as refusal:
        typer.echo(refusal, err=True)
        sys.exit(2)

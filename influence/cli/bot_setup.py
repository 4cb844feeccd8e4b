"""`influence bot setup`: from a few questions to a bot that is ready to start."""

import os
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import typer
import yaml

from influence.bot import options, softcode
from influence.bot.options import Options
from influence.cli import launch, run_bot, systemd
from influence.cli.environment import load_game
from influence.cli.folder import DataFolder
from influence.errors import Refusal
from influence.text.layout import as_text
from influence.text.screens import Screen, Text, reply

if TYPE_CHECKING:
    from influence.bot.survey import Game


def run(folder: DataFolder, paste: Callable[[str, str], list[str]]) -> None:
    with launch.in_the_foreground(), folder.claimed():
        run_bot.require_no_evennia_game(folder)
        written = options.written(folder.bot_options)
        server = typer.prompt(f"Server ({', '.join(softcode.SERVERS)})", value_proc=_server)
        written |= _address(written)
        _save(folder, written)
        chosen = options.read(folder.bot_options)
        _have_pasted(folder, chosen, paste(server, chosen.name))

        load_game(folder)
        run_bot.open_database(folder)
        game = _survey(folder, chosen)
        _show_a_player(chosen, game)
        written |= _systems(chosen, game)
        _save(folder, written)
        _check(options.read(folder.bot_options), game)
        _say_how_to_start(folder, f"+{game.hello.names.get('cycle', 'influence/cycle')}")


def _server(typed: str) -> str:
    try:
        return softcode.pick_server(typed)
    except Refusal as refusal:
        raise typer.BadParameter(str(refusal)) from None


def _address(written: dict[str, Any]) -> dict[str, Any]:
    host = typer.prompt("The game's host", written.get("host", "127.0.0.1"))
    port = typer.prompt("Its port", written.get("port"), type=int)
    tls = written.get("tls", False)
    if host not in options.LOOPBACK:
        tls = typer.confirm("Does that port speak TLS?", tls)
    name = typer.prompt("The bot's character", written.get("name", softcode.DEFAULT_BOT))
    answers = {"host": host, "port": port, "tls": tls, "name": name}
    if not (written.get("password") or os.environ.get(options.PASSWORD_VARIABLE)):
        answers["password"] = f"Inf-{secrets.token_hex(8)}"
    return answers


def _save(folder: DataFolder, written: dict[str, Any]) -> None:
    folder.bot_options.write_text(yaml.safe_dump(written, sort_keys=False))


def _have_pasted(folder: DataFolder, chosen: Options, lines: list[str]) -> None:
    """The file holds the bot's password, so it is removed again."""
    text = "\n".join([f"@pcreate {chosen.name}={chosen.password}", *lines])
    file = folder.path / "paste.txt"
    file.write_text(f"{text}\n")
    try:
        typer.echo(f"\n{text}\n")
        typer.echo(f"As #1, send the game the lines above. They are also in {file}")
        typer.prompt(
            'After about a minute it says "Influence: the relay is ...". Then press Enter',
            "",
            show_default=False,
        )
    finally:
        file.unlink(missing_ok=True)


def _survey(folder: DataFolder, chosen: Options) -> "Game":
    from influence.bot import link, survey

    try:
        return link.interview(chosen, partial(survey.trying_readers, chosen))
    except Refusal as refusal:
        again = f"Your answers are kept in {folder.bot_options}. Run this again."
        raise Refusal(refusal.message, hint=again) from None


def _show_a_player(chosen: Options, game: "Game") -> None:
    """Reads the player as the bot would, then takes it all back."""
    from django.db import transaction

    from influence import catalog
    from influence.bot import notes, roster, running, sheets
    from influence.core import clock

    running.Bot(replace(chosen, notes=game.notes), time.monotonic).fit(game.hello)
    if not (game.players and (game.players[0].ratings or game.players[0].notes)):
        return
    shown = game.players[0]
    with transaction.atomic():
        roster.take_in(shown.profile)
        player = roster.find(shown.profile.objid)
        assert player is not None
        sheets.take_in(player, shown.sheet)
        if shown.notebook and len(shown.notes) == shown.notebook.count:
            notes.take_in(player, shown.notebook, shown.notes)
        typer.echo(f"\nThis is {shown.profile.name}, as the bot reads them:\n")
        for line in ("+influence/sheet", "+influence/assets"):
            screen = catalog.run_line(roster.owner(player, clock.now()), line)
            if not screen.refused:
                _echo(screen)
        transaction.set_rollback(True)


def _systems(chosen: Options, game: "Game") -> dict[str, Any]:
    answers: dict[str, Any] = {}
    for system, reader in (("sheets", game.sheets), ("notes", game.notes)):
        if reader != "none":
            wanted = typer.confirm(f"Read the game's {system} that way ({reader})?", True)
            answers[system] = reader if wanted else "none"
    if game.survey.boards:
        typer.echo(f"The game's boards: {', '.join(game.survey.boards)}")
        question = "Which one gets deadlines and news? Leave it blank for none"
        answers["board"] = typer.prompt(question, chosen.board, show_default=bool(chosen.board))
    return answers


def _check(chosen: Options, game: "Game") -> None:
    from influence.bot import checkup

    declined = {
        topic
        for topic, found, kept in (
            ("Sheets", game.sheets, chosen.sheets),
            ("Notes", game.notes, chosen.notes),
        )
        if found != kept
    }
    typer.echo()
    for finding in checkup.findings(chosen, game):
        if finding.topic not in declined:
            _echo(reply(Text(finding.text, label=finding.label)))


def _say_how_to_start(folder: DataFolder, cycle: str) -> None:
    command = systemd.command_line("bot", "--dir", folder.path)
    typer.echo(
        f"\nTo keep the bot running, {systemd.how_to_install('influence-bot')}\n\n"
        f"{systemd.unit('Influence bot', command)}\n"
        f"Or start it here: {command}\nThen type {cycle}/open in the game."
    )


def _echo(screen: Screen) -> None:
    from influence import catalog

    typer.echo(as_text(catalog.naming().spell(screen)))

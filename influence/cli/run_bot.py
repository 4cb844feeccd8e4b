"""`influence bot`: opens the data folder, and keeps the bot in the foreground."""

import logging
import sys
import time
from logging.handlers import RotatingFileHandler
from typing import Any

import evennia
import typer
from twisted.logger import (
    FilteringLogObserver,
    LogLevel,
    LogLevelFilterPredicate,
    STDLibLogObserver,
    globalLogBeginner,
)

from influence.bot import options
from influence.cli import database, launch
from influence.cli.environment import load_game
from influence.cli.folder import DataFolder
from influence.errors import Refusal
from influence.storage import backups

_LOG_BYTES = 1_000_000


def run(folder: DataFolder) -> None:
    with launch.in_the_foreground(), folder.claimed():
        chosen = _options(folder)
        load_game(folder)
        open_database(folder)
        _start_log(folder)
        backups.before_each_publish()

        from influence.bot import link, running, website
        from influence.host.patches import recovery

        recovery.steady_timers()
        bot = running.Bot(chosen, time.monotonic)
        website.serve(bot)
        typer.echo(f"Data: {folder.path}   (Ctrl-C stops the bot)")
        link.stay_connected(bot)
        typer.echo("Stopped.")


def _options(folder: DataFolder) -> options.Options:
    require_no_evennia_game(folder)
    if folder.bot_options.exists():
        return options.read(folder.bot_options)
    folder.bot_options.write_text(options.TEMPLATE)
    raise Refusal(
        f"Run `influence bot setup` first, or fill in {folder.bot_options} and run this again."
    )


def require_no_evennia_game(folder: DataFolder) -> None:
    has_data = folder.database.exists() or folder.moved_database.exists()
    if has_data and not folder.bot_options.exists():
        raise Refusal(f"{folder.path} holds an Evennia game. Choose another folder with --dir.")


def open_database(folder: DataFolder) -> None:
    from influence.characters.models import Character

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
    # The portal and the backups report their failures through Twisted's log.
    warnings: Any = LogLevelFilterPredicate(LogLevel.warn)
    ours: Any = STDLibLogObserver(log.name)
    observer: Any = FilteringLogObserver(ours, [warnings])
    globalLogBeginner.beginLoggingTo([observer], discardBuffer=True, redirectStandardIO=False)

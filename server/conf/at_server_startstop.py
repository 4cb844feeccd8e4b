"""Automatic backups, tidy logs, and what the Server owes to the launcher that supervises it."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import evennia
from django.conf import settings
from evennia.utils import logger
from twisted.internet import reactor
from twisted.internet.defer import maybeDeferred
from twisted.internet.task import LoopingCall

from influence.cli.folder import DataFolder
from influence.storage import backups, space

_DAY_SECONDS = 24 * 60 * 60


def start_plugin_services(server: Any) -> None:
    """Runs before the Portal hands over the lines that it has held."""
    # The launcher tries again until the database can be written.
    space.require_writable()
    # Evennia would stay up, half started or half stopped, and the launcher would wait for ever.
    sessions = evennia.SESSION_HANDLER
    sessions.portal_sessions_sync = _or_exit(sessions.portal_sessions_sync)
    server.run_init_hooks = _or_exit(server.run_init_hooks)
    server.shutdown = _or_exit(server.shutdown)


def at_server_init() -> None:
    # By at_server_start, the scheduler may already have published.
    backups.before_each_publish()


def at_server_start() -> None:
    service, folder = evennia.EVENNIA_SERVER_SERVICE, DataFolder(Path(settings.GAME_DIR))
    # Evennia has no setting that reaches this end of the link.
    service.amp_protocol.transport.setTcpNoDelay(True)
    # On SIGTERM, Evennia would stop without running its shutdown hooks.
    running_reactor: Any = reactor
    running_reactor.addSystemEventTrigger(
        "before", "shutdown", service.shutdown, mode="shutdown", _reactor_stopping=True
    )
    LoopingCall(folder.trim_logs).start(_DAY_SECONDS)
    # What is loaded by now stays, so a full collection need not pause the game to walk it.
    gc.freeze()
    # At Python's default of 700, a quarter of a long step can go in collecting its own live rows.
    gc.set_threshold(20_000)
    # Beside a job, the game's thread waits this long after every query. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    folder.server_pid.write_text(str(os.getpid()))


def _or_exit(step: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args, **kwargs: maybeDeferred(step, *args, **kwargs).addErrback(_exit)


def _exit(failure: Any) -> NoReturn:
    try:
        logger.log_err(f"The Server failed to start or stop.\n{failure.getTraceback()}")
    finally:
        os._exit(1)

"""Automatic backups, and what the Server owes to the launcher that supervises it."""

import gc
import os
from pathlib import Path
from typing import Any

import evennia
from django.conf import settings
from twisted.internet import reactor

from influence.cli.folder import DataFolder
from influence.storage import backups


def at_server_init() -> None:
    # Not at_server_start, by when the scheduler may have published.
    backups.before_each_publish()


def at_server_start() -> None:
    service = evennia.EVENNIA_SERVER_SERVICE
    # Evennia has no setting that reaches this end of the link.
    service.amp_protocol.transport.setTcpNoDelay(True)
    # On SIGTERM, Evennia would stop without running its shutdown hooks.
    running_reactor: Any = reactor
    running_reactor.addSystemEventTrigger(
        "before", "shutdown", service.shutdown, mode="shutdown", _reactor_stopping=True
    )
    # What is loaded by now stays, so a full collection need not pause the game to walk it.
    gc.freeze()
    DataFolder(Path(settings.GAME_DIR)).server_pid.write_text(str(os.getpid()))

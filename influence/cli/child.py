"""Runs Evennia's Portal or Server in the foreground: `python -m influence.cli.child MODULE`."""

import os
import sys
from importlib import import_module
from threading import Thread
from typing import Any


def _die_with_launcher() -> None:
    """Exits when the launcher does. It holds the other end of stdin, and never writes.

    Nothing is lost by leaving at once: whatever a player was told is already committed.
    """
    os.read(0, 1)
    os._exit(1)


def main(module: str) -> None:
    Thread(target=_die_with_launcher, daemon=True).start()
    application = import_module(module).application

    from twisted.application.app import startApplication
    from twisted.application.service import IService
    from twisted.logger import globalLogBeginner

    reactor: Any = import_module("twisted.internet.reactor")
    # Evennia has added its own log files by now; this stops Twisted keeping a second copy.
    globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)
    service: Any = IService(application)
    service.privilegedStartService()
    startApplication(application, save=False)
    reactor.run()


if __name__ == "__main__":
    main(sys.argv[1])

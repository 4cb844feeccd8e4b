"""Keeps Evennia's two processes running as our children, and takes them down with us."""

import os
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from influence.cli.environment import GAME_CODE
from influence.cli.folder import DataFolder
from influence.cli.ports import Ports
from influence.cli.telnet import Telnet

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

_PORTAL, _SERVER = "evennia.server.portal.portal", "evennia.server.server"
_POLL_SECONDS = 0.05
_START_SECONDS, _STOP_SECONDS = 180, 15
_MOST_CRASHES, _CRASH_MEMORY_SECONDS = 3, 60


class GameFailedError(Exception):
    """The game could not start or go on, through no fault in the command line."""


class Supervisor:
    def __init__(self, folder: DataFolder, ports: Ports, lock: int) -> None:
        self._folder, self._ports, self._lock = folder, ports, lock
        self._children: dict[str, subprocess.Popen[bytes]] = {}

    @contextmanager
    def running(self) -> Iterator[None]:
        """Enters once a visitor would see the connection screen."""
        try:
            self._folder.server_pid.unlink(missing_ok=True)
            self._start(_PORTAL)
            self._start(_SERVER)
            self._wait_until_ready()
            yield
        finally:
            self._stop()

    def watch(self) -> None:
        """Returns after `@shutdown`. The Server is started again after `@reload` or a crash."""
        crashes: deque[float] = deque(maxlen=_MOST_CRASHES)
        while (portal_status := self._children[_PORTAL].poll()) is None:
            if (status := self._children[_SERVER].poll()) is not None:
                if status != 0:
                    crashes.append(now := time.monotonic())
                    if len(crashes) == _MOST_CRASHES and now - crashes[0] < _CRASH_MEMORY_SECONDS:
                        raise self._failure("The Server keeps crashing")
                    news = f"The Server crashed (status {status}); starting it again."
                    print(f"{news} See {self._folder.logs}.", file=sys.stderr)
                self._start(_SERVER)
            time.sleep(_POLL_SECONDS)
        if portal_status != 0:
            raise self._failure(f"The Portal crashed (status {portal_status})")

    def _start(self, module: str) -> None:
        if (previous := self._children.get(module)) and previous.stdin:
            previous.stdin.close()
        search_path = filter(None, [str(GAME_CODE), os.environ.get("PYTHONPATH")])
        with (self._folder.logs / "console.log").open("ab") as console:
            self._children[module] = subprocess.Popen(
                [sys.executable, "-m", "influence.cli.child", module],
                cwd=self._folder.path,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(search_path)},
                stdin=subprocess.PIPE,
                stdout=console,
                stderr=console,
                pass_fds=[self._lock],
                # Ctrl-C then reaches us alone, and we stop them in order.
                start_new_session=True,
            )

    def _wait_until_ready(self) -> None:
        give_up = time.monotonic() + _START_SECONDS
        while not self._folder.server_pid.exists():
            if any(child.poll() is not None for child in self._children.values()):
                raise self._failure("The game stopped while starting")
            if time.monotonic() > give_up:
                raise self._failure(f"The game did not start in {_START_SECONDS} seconds")
            time.sleep(_POLL_SECONDS)
        try:
            Telnet(self._ports.telnet, self._ports.local_address).close()
        except OSError as error:
            raise self._failure(f"The game does not answer ({error})") from None

    def _stop(self) -> None:
        # A second Ctrl-C must not cut this short.
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        for module in (_SERVER, _PORTAL):
            if child := self._children.get(module):
                child.terminate()
                try:
                    child.wait(_STOP_SECONDS)
                except subprocess.TimeoutExpired:
                    child.kill()
                    child.wait()
        self._folder.server_pid.unlink(missing_ok=True)

    def _failure(self, what: str) -> GameFailedError:
        return GameFailedError(f"{what}. The cause is in the logs in {self._folder.logs}.")

"""Keeps Evennia's two processes running as our children, and takes them down with us."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from influence.cli.environment import GAME_CODE
from influence.cli.folder import DataFolder
from influence.cli.ports import Ports
from influence.cli.telnet import Telnet

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

_PORTAL, _SERVER = "evennia.server.portal.portal", "evennia.server.server"
_POLL_SECONDS = 0.05
_CONSOLE_BYTES = 1_000_000
_START_SECONDS, _STOP_SECONDS = 180, 15
# The wait after each crash in a row. A Server that has lasted a minute starts the count again.
_PAUSES_SECONDS, _STEADY_SECONDS = (0, 1, 2, 5, 10, 30), 60


class GameFailedError(Exception):
    """The game could not start or go on, through no fault in the command line."""


class Supervisor:
    def __init__(self, folder: DataFolder, ports: Ports, lock: int) -> None:
        self._folder, self._ports, self._lock = folder, ports, lock
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._is_told_to_stop = False

    @contextmanager
    def running(self) -> Iterator[None]:
        """Enters once a visitor would see the connection screen."""
        try:
            with self._deferring_signals():
                self._folder.server_pid.unlink(missing_ok=True)
                self._start(_PORTAL)
                self._start(_SERVER)
                self._wait_until_ready()
            yield
        finally:
            self._stop()

    def watch(self) -> None:
        """Returns after `@shutdown`. The Server is started again after `@reload` or a crash.

        It never gives up, since the cause may be a database or disk that will come back, and
        the Portal keeps players connected meanwhile.
        """
        portal, crashes = self._children[_PORTAL], 0
        with self._deferring_signals():
            while True:
                server, started = self._children[_SERVER], time.monotonic()
                while server.poll() is None and portal.poll() is None:
                    self._pause()
                if portal.poll() is not None:
                    break
                if server.returncode == 0 or time.monotonic() - started > _STEADY_SECONDS:
                    crashes = 0
                if server.returncode != 0:
                    self._rest_after_crash(server.returncode, crashes)
                    crashes += 1
                with suppress(OSError):  # the loop then takes the old Server's exit again
                    self._start(_SERVER)
                self._pause()
        if portal.returncode != 0:
            raise self._failure(f"The Portal crashed (status {portal.returncode})")

    def _rest_after_crash(self, status: int, earlier_crashes: int) -> None:
        seconds = _PAUSES_SECONDS[min(earlier_crashes, len(_PAUSES_SECONDS) - 1)]
        news = f"The Server crashed (status {status}); starting it again in {seconds} s."
        with suppress(OSError):  # our output may be on the disk that is full
            os.write(sys.stderr.fileno(), f"{news} See {self._folder.logs}.\n".encode())
        until = time.monotonic() + seconds
        while time.monotonic() < until and self._children[_PORTAL].poll() is None:
            self._pause()

    @contextmanager
    def _deferring_signals(self) -> Iterator[None]:
        """Stop signals take effect only in `_pause`, and on leaving.

        An exception that lands inside `Popen.poll` can leave a lock held, on which `Popen.wait`
        then blocks for ever.
        """

        def note(*_: object) -> None:
            self._is_told_to_stop = True

        heeded = [each for each in STOP_SIGNALS if signal.getsignal(each) != signal.SIG_IGN]
        usual = {number: signal.signal(number, note) for number in heeded}
        yield
        # After an exception the handlers stay, so that a second signal cannot prevent `_stop`.
        self._pause()
        for number, handler in usual.items():
            signal.signal(number, handler)

    def _pause(self) -> None:
        time.sleep(_POLL_SECONDS)
        if self._is_told_to_stop:
            raise KeyboardInterrupt

    def _start(self, module: str) -> None:
        if (previous := self._children.get(module)) and previous.stdin:
            previous.stdin.close()
        search_path = filter(None, [str(GAME_CODE), os.environ.get("PYTHONPATH")])
        with (self._folder.logs / "console.log").open("ab") as console:
            if console.tell() > _CONSOLE_BYTES:
                console.truncate(0)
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
            self._pause()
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

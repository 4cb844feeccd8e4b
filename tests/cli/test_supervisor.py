"""The launcher's loop, over children that only sleep."""

import os
import socket
import subprocess
import sys

import pytest

from influence.cli import launch
from influence.cli.folder import DataFolder
from influence.cli.ports import free_ports
from influence.cli.supervisor import GameFailedError, Supervisor
from influence.errors import Refusal

# A signal lands while `Popen.poll` holds its lock, which is rare by chance.
UNLUCKY = """
import signal, sys, threading
from pathlib import Path
from influence.cli import launch, supervisor
from influence.cli.folder import DataFolder

class Lock:
    def __init__(self):
        self.lock, self.armed = threading.Lock(), True
        self.release = self.lock.release
    def acquire(self, *arguments):
        held = self.lock.acquire(*arguments)
        if self.armed:
            self.armed = False
            signal.raise_signal(signal.SIGTERM)
        return held
    __enter__ = acquire
    def __exit__(self, *_):
        self.release()

class Sleepers(supervisor.Supervisor):
    def _start(self, module):
        self._children[module] = supervisor.subprocess.Popen(["sleep", "30"])
        self._children[module]._waitpid_lock = Lock()
    def _wait_until_ready(self):
        pass

supervisor._STOP_SECONDS = 0.5
game = Sleepers(DataFolder(Path(sys.argv[1])), None, None)
with launch.in_the_foreground(), game.running():
    game.watch()
"""


def test_a_signal_that_lands_inside_poll_still_stops_the_launcher(tmp_path):
    command = [sys.executable, "-c", UNLUCKY, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=25)
    assert (done.returncode, done.stdout) == (0, "Stopped.\n"), done.stderr


def test_only_the_newest_old_logs_are_kept(tmp_path):
    (logs := tmp_path / "logs").mkdir()
    names = [*(f"server.log.{week}" for week in range(25)), "server.log"]
    for age, name in enumerate(names):
        (logs / name).touch()
        os.utime(logs / name, (age, age))
    DataFolder(tmp_path).trim_logs()
    assert {path.name for path in logs.iterdir()} == set(names[5:])


def test_a_port_that_is_taken_during_set_up_is_named(tmp_path, monkeypatch):
    def fail(self):
        raise GameFailedError

    monkeypatch.setattr(Supervisor, "running", fail)
    ports = free_ports()
    with socket.create_server((ports.host, ports.amp)), pytest.raises(Refusal) as refusal:
        launch.run_game(DataFolder(tmp_path), ports, 0)
    assert str(ports.amp) in str(refusal.value)

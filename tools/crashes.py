"""Kills a game with SIGKILL at random moments of submitting, resolving, publishing, amending.

    .venv/bin/python -m tools.crashes [--runs 100] [--seed 1] [--postgresql ADDRESS]

Each run forks a process that types the same lines into the real commands, on the ready-made game's
database settings, and reports each reply. After the kill, every table must be exactly as it is
after the last reply or the one to come, and finishing the cycle must give the same dice.
ADDRESS must be an empty database.
"""

import argparse
import os
import random
import signal
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import connection, transaction

from influence.cli import database
from influence.cli.folder import DataFolder
from influence.storage import backups, engine
from tools import sample_game

_STEPS = (
    ("submit", "Cy", "+influence/submit"),
    ("submit", "Bob", "+influence/add Moth=surveil Ann: Follow her home."),
    ("resolve", "Owner", "+cycle/resolve now"),
    ("publish", "Owner", "+cycle/publish anyway"),
    ("preview", "Owner", "+cycle/amend Ann/Hal@4=void"),
    ("amend", "Owner", "+cycle/amend confirm"),
)
_KINDS = ("submit", "resolve", "publish", "amend")
# The next window's dice are drawn afresh each time that it opens.
_RANDOM_COLUMNS = {"action_seed", "hidden_seed", "commitment", "receipt"}


Tables = dict[str, list[dict[str, Any]]]


def _tables() -> Tables:
    """Without the record of what staff have read, which a reply adds after its change."""
    from influence.cycles.windows.services import cycles

    with transaction.atomic():
        cycles.unpublished(lock=True)  # waits out a commit that the dead process had sent
        return {
            model.__name__: [
                {column: value for column, value in row.items() if column not in _RANDOM_COLUMNS}
                for row in model._base_manager.order_by("pk").values()
                if row.get("kind") != "read"
            ]
            for model in apps.get_app_config("influence").get_models()
            if not model._meta.proxy and model.__name__ != "Peek"
        }


def _dice() -> list[tuple[str, str]]:
    return sorted((row["verdict"], row["details"]) for row in _tables()["Result"])


def _difference(one: Tables, other: Tables) -> list[tuple[str, dict[str, Any]]]:
    pairs = ((one, other), (other, one))
    return [(name, row) for a, b in pairs for name in a for row in a[name] if row not in b[name]]


class Trial:
    def __init__(self, folder: DataFolder) -> None:
        """Plays the lines once unharmed, to learn what each does and how long it takes."""
        self._folder = folder
        self._start = backups.Backup().file("start")
        self._reset()
        self._states, self._seconds = [_tables()], []
        for _, name, line in _STEPS:
            sample_game.play(name, line)
            self._states.append(_tables())
        self._dice = _dice()
        self._reset()
        child, replies = self._fork()
        for _ in _STEPS:
            began = time.monotonic()
            os.read(replies, 1)
            self._seconds.append(time.monotonic() - began)
        self._kill(child, replies)

    def crash(self, step: int, fraction: float) -> str:
        """Kills that far into a step. Returns what became of the step, or raises."""
        self._reset()
        child, replies = self._fork()
        for _ in range(step):
            os.read(replies, 1)
        time.sleep(self._seconds[step] * fraction)
        answered = step + self._kill(child, replies)

        found = _tables()
        if found not in self._states[answered : answered + 2]:
            nearest = min((_difference(found, state) for state in self._states), key=len)
            raise AssertionError(f"After {answered} replies: {nearest or 'one is lost'}")
        done = self._states.index(found)
        for _, name, line in _STEPS[done:]:
            sample_game.play(name, line)
        if _dice() != self._dice:
            raise AssertionError("The cycle came out with other dice.")
        for path in self._folder.backups.glob("*.zip"):
            with zipfile.ZipFile(path) as archive:
                if archive.testzip():
                    raise AssertionError(f"{path.name} is damaged.")
        return "answered" if answered > step else "stored" if done > step else "undone"

    def _reset(self) -> None:
        with backups.opened(self._start) as (manifest, unpacked):
            engine.in_use().replace_with(unpacked / manifest.database)

    def _fork(self) -> tuple[int, int]:
        """The child's id, and a pipe with a byte for each reply. It has begun its first line."""
        connection.close()
        replies, writer = os.pipe()
        if child := os.fork():
            os.close(writer)
            os.read(replies, 1)
            return child, replies
        try:
            backups.before_each_publish()
            connection.ensure_connection()
            os.write(writer, b".")
            for _, name, line in _STEPS:
                sample_game.play(name, line)
                os.write(writer, b".")
            time.sleep(60)
        except Exception:
            traceback.print_exc()
        os._exit(1)

    def _kill(self, child: int, replies: int) -> int:
        """How many more replies it had given."""
        os.kill(child, signal.SIGKILL)
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != -signal.SIGKILL:
            raise AssertionError("The game failed by itself.")
        with os.fdopen(replies, "rb") as rest:
            return len(rest.read())


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--postgresql", default="")
    options = parser.parse_args()
    chance, tally = random.Random(options.seed), Counter[tuple[str, str]]()
    with tempfile.TemporaryDirectory() as scratch, DataFolder(Path(scratch)).claimed():
        folder = DataFolder(Path(scratch))
        sample_game.load(folder, options.postgresql)
        if database.has_game():
            sys.exit("That database holds a game, which this would destroy. Give an empty one.")
        sample_game.found()
        trial = Trial(folder)
        for run in range(options.runs):
            kind = _KINDS[run % len(_KINDS)]
            step = chance.choice([n for n, each in enumerate(_STEPS) if each[0] == kind])
            tally[kind, trial.crash(step, chance.uniform(0, 1.1))] += 1
    for kind in _KINDS:
        fates = (f"{tally[kind, fate]} {fate}" for fate in ("undone", "stored", "answered"))
        print(f"{kind}: {', '.join(fates)}")
    print(f"{tally.total()} kills on {connection.display_name}, and nothing lost or half done.")


if __name__ == "__main__":
    main()

"""Kills a game with SIGKILL at random moments of a ledger ruleset's orders and ticks.

    .venv/bin/python -m tools.ledger_crashes RULESET [--runs 40] [--seed 1] [--postgresql ADDRESS]

Each run forks a process that plays the ruleset's tour, and then sits out five more weeks. After
the kill, every answered order must be stored, and none half stored. Playing on must then leave
every table as an unharmed game does, with each tick run once. ADDRESS must be an empty database.
"""

import argparse
import os
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction

from influence.choice import read_world
from influence.cli import database
from influence.cli.folder import DataFolder
from influence.cli.tour import Tour
from influence.core.actor import Actor, Role
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import Turn
from influence.storage import backups, engine
from influence.text.documents import read_document
from influence.text.layout import as_text
from tools import sample_game

WORLDS = Path(__file__).parents[1] / "world"

_OUTAGE = timedelta(days=35)
_MARK = "Tick of the "
_ROLES = {"Storyteller": Role.STORYTELLER, "Staff": Role.STAFF}

Tables = dict[str, list[dict[str, Any]]]


class Step(NamedTuple):
    """With no line, the scheduler catches up."""

    now: datetime
    login: str = ""
    line: str = ""

    def play(self) -> str:
        from influence.catalog import run_line
        from influence.characters.services import find
        from influence.cycles import engines

        if not self.line:
            engines.tick(self.now)
            return ""
        role = _ROLES.get(self.login, Role.PLAYER)
        screen = run_line(Actor(find(None, self.login).pk, self.login, role, self.now), self.line)
        if screen.refused:
            raise RuntimeError(f"{self.login}> {self.line}\n{as_text(screen)}")
        return as_text(screen)


class Trial:
    def __init__(self, tour: Tour) -> None:
        """Plays it once unharmed, to learn what each step does and how long it takes."""
        self._start = backups.Backup().file("start")
        self.steps: list[Step] = []
        self._states, tag = [_tables()], ""
        for step in _steps(tour):
            self.steps.append(step._replace(line=step.line.replace("{question}", tag)))
            reply = self.steps[-1].play()
            self._states.append(_tables())
            tag = [tag, *re.findall(r"(?<=answer )\?[a-z0-9]{5}", reply)][-1]
        self._reset()
        self._seconds = [_seconds_in_a_fork(step) for step in self.steps]

    def writing(self, *, orders: bool) -> list[int]:
        changed = (n for n in range(len(self.steps)) if self._states[n] != self._states[n + 1])
        return [n for n in changed if bool(self.steps[n].line) == orders]

    def crash(self, step: int, fraction: float) -> str:
        """Kills that far into a step. Returns what became of the step, or raises."""
        self._reset()
        for earlier in self.steps[:step]:
            earlier.play()
        child, replies = _fork(self.steps[step])
        time.sleep(self._seconds[step] * fraction)
        answered = _kill(child, replies)

        found, (before, after) = _tables(), self._states[step : step + 2]
        if answered and found != after:
            raise AssertionError(f"{self.steps[step]} was answered, and is not stored.")
        if self.steps[step].line and found not in (before, after):
            changed, lacking = _differing(found, before), _differing(found, after)
            raise AssertionError(
                f"{self.steps[step]} changed {changed}, and left {lacking} undone."
            )
        # The scheduler cannot know what it finished, so it always runs again.
        for later in self.steps[step + bool(self.steps[step].line and found == after) :]:
            later.play()
        _check_ticks(self.steps[-1].now)
        if wrong := _differing(_tables(), self._states[-1]):
            raise AssertionError(f"After a kill in {self.steps[step]}, {wrong} came out otherwise.")
        fate = "undone" if found == before else "stored" if found == after else "part-way"
        return "answered" if answered else fate

    def _reset(self) -> None:
        with backups.opened(self._start) as (manifest, unpacked):
            engine.in_use().replace_with(unpacked / manifest.database)


def _steps(tour: Tour) -> Iterator[Step]:
    now = sample_game.now()
    for act in tour.acts:
        now += timedelta(days=act.days_later)
        yield Step(now)
        for lines in act.lines:
            yield from (Step(now, login, line.strip()) for login, line in lines.items())
    yield Step(now + _OUTAGE)


def _seconds_in_a_fork(step: Step) -> float:
    """A fresh fork is several times slower than its parent."""
    child, replies = _fork(step)
    began = time.monotonic()
    os.read(replies, 1)
    seconds = time.monotonic() - began
    _kill(child, replies)
    return seconds


def _fork(step: Step) -> tuple[int, int]:
    """The child's id, and a pipe that gets a byte when it answers. It has begun the step."""
    connection.close()
    replies, writer = os.pipe()
    if not (child := os.fork()):
        try:
            connection.ensure_connection()
            os.write(writer, b".")
            step.play()
            os.write(writer, b".")
            time.sleep(60)
        except Exception:
            traceback.print_exc()
        os._exit(1)
    os.close(writer)
    os.read(replies, 1)
    return child, replies


def _kill(child: int, replies: int) -> bool:
    """Whether it had answered."""
    os.kill(child, signal.SIGKILL)
    if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != -signal.SIGKILL:
        raise AssertionError("The game failed by itself.")
    with os.fdopen(replies, "rb") as rest:
        return bool(rest.read())


def _tables() -> Tables:
    """Without ids, since PostgreSQL skips those of a turn that was undone."""
    from influence.cycles.ledger.models import Ledger

    with transaction.atomic():
        list(Ledger.objects.select_for_update())  # waits out a commit that the dead process sent
        return {
            model.__name__: [
                _steady(model.__name__, row) for row in model._base_manager.order_by("pk").values()
            ]
            for model in apps.get_app_config("influence").get_models()
        }


def _steady(table: str, row: dict[str, Any]) -> dict[str, Any]:
    """A turn's tag is random, so it differs between replays as ids do."""
    varying = {"id", "turn_id", *["tag"] * (table == "PastTurn")}
    return {column: bool(value) if column in varying else value for column, value in row.items()}


def _differing(found: Tables, expected: Tables) -> list[str]:
    return [name for name, rows in found.items() if rows != expected[name]]


def _mark_ticks() -> None:
    """Has each tick leave a line in the news, since a repeated one might otherwise not show."""
    from influence.core import config

    def marked(clock: str, tick: Callable[[Turn[Any]], None], turn: Turn[Any]) -> None:
        tick(turn)
        turn.news(_MARK + clock)

    clocks = config.parts(Chosen)[0].ruleset.clocks
    clocks.update({clock: partial(marked, clock, tick) for clock, tick in clocks.items()})


def _check_ticks(end: datetime) -> None:
    from influence.core import config
    from influence.cycles.ledger.clocks import next_tick
    from influence.cycles.ledger.models import JournalEntry

    for clock in config.parts(Chosen)[0].ruleset.clocks:
        expected, due = [], sample_game.now()
        while (due := next_tick(clock, due, config.zone())) <= end:
            expected.append(due)
        marks = JournalEntry.objects.filter(heading=_MARK + clock).order_by("pk")
        if [mark.at for mark in marks] != expected:
            raise AssertionError(f"The {clock} did not tick once each time, in order.")


def _found(path: Path, seed: str) -> None:
    from django.contrib.auth.hashers import make_password

    with database.new_game("Owner", sample_game.PASSWORD):
        from influence.characters.services import find, remember_role
        from influence.cli import logins
        from influence.worldfile.services import import_world

        world = read_world(path)
        for name in (*world.logins, *_ROLES):
            logins.create_login(name, make_password(sample_game.PASSWORD))
        for account, (name, role) in enumerate(_ROLES.items(), 9000):
            remember_role(find(None, name).pk, role, account)
        import_world(world, seed=seed)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("ruleset")
    parser.add_argument("--runs", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--postgresql", default="")
    options = parser.parse_args()
    world = WORLDS / f"{options.ruleset}.yaml"
    tour = read_document(world.with_suffix(".tour.yaml"), Tour)
    chance, tally = random.Random(options.seed), Counter[tuple[str, str]]()
    with tempfile.TemporaryDirectory() as scratch, DataFolder(Path(scratch)).claimed():
        folder = DataFolder(Path(scratch))
        sample_game.load(folder, options.postgresql)
        rules = Path(scratch) / "ledger-rules.yaml"
        rules.write_text(read_world(world).rules_text)
        settings.INFLUENCE_RULES_FILE = str(rules)
        if database.has_game():
            sys.exit("That database holds a game, which this would destroy. Give an empty one.")
        _found(world, tour.seed)
        _mark_ticks()
        trial = Trial(tour)
        for run in range(options.runs):
            kind = ("orders", "ticks")[run % 2]
            step = chance.choice(trial.writing(orders=kind == "orders"))
            tally[kind, trial.crash(step, chance.uniform(0, 1.3))] += 1
    for (kind, fate), count in sorted(tally.items()):
        print(f"{kind}: {count} {fate}")
    print(f"{tally.total()} kills on {connection.display_name}, and nothing lost or done twice.")


if __name__ == "__main__":
    main()

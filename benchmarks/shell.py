"""Every `influence` shell command, in the usual game and the large one. Linux only.

.venv/bin/python -m benchmarks.shell [--seed N]
"""

import resource
import secrets
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import typer
import yaml

from benchmarks import archive, live
from benchmarks.switches import LARGE, USUAL, Size, Typist, world
from influence.cli.main import app
from tests.bot import mush
from tests.e2e.harness import LiveGame

NO_OP = "--help"

_CASE = Path(__file__).parents[1] / "tests" / "cases" / "18-fortified-domain.yaml"
_QUICK_RUNS = 5
# A child's own rusage starts from its parent's peak, so it is asked to note its memory.
_MEASURED = """\
import atexit, shutil, sys
atexit.register(shutil.copyfile, "/proc/self/status", sys.argv.pop(1))
from influence.cli.main import main
main()
"""


@dataclass
class Cost:
    seconds: float = 0
    cpu: float = 0
    peak_mb: float = 0


class Shell:
    """`costs` is by row of the table: the command, then any remark after a comma."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.costs: dict[str, list[Cost]] = defaultdict(list)
        folder.mkdir()

    def run(self, row: str, *arguments: object, runs: int = 1) -> None:
        status = self.folder / "status"
        words = [*row.partition(",")[0].split(), *map(str, arguments)]
        for _ in range(runs):
            start = time.perf_counter()
            with self._counting(row) as cost:
                command = [sys.executable, "-c", _MEASURED, status, *words]
                done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
            cost.seconds = time.perf_counter() - start
            if done.returncode:
                raise SystemExit(f"influence {row} failed:\n{(done.stdout + done.stderr).decode()}")
            cost.peak_mb = int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024

    @contextmanager
    def started(self, row: str, server: LiveGame | mush.LiveBot, *ready: str) -> Iterator[None]:
        """Timed until it is ready. CPU and memory are those of all its processes until then."""
        cost, start = Cost(), time.perf_counter()
        try:
            server.start(*ready)
            cost.seconds = time.perf_counter() - start
            pid = server.process.pid
            family = [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]
            cost.cpu = sum(map(cpu_seconds, family))
            cost.peak_mb = sum(live.memory_mb(each, "VmHWM") for each in family)
            self.costs[row].append(cost)
            yield
        finally:
            server.stop(signal.SIGTERM)

    def start_and_stop(self, row: str, server: LiveGame | mush.LiveBot, *ready: str) -> None:
        with self.started(row, server, *ready):
            pass

    @contextmanager
    def _counting(self, row: str) -> Iterator[Cost]:
        cost, before = Cost(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        yield cost
        cost.cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        self.costs[row].append(cost)

    def median(self, row: str) -> Cost:
        columns = zip(*(vars(each).values() for each in self.costs[row]), strict=True)
        return Cost(*map(statistics.median, columns))


def cpu_seconds(pid: int) -> float:
    """Of a running process, with all its threads."""
    return time.clock_gettime(~pid << 3 | 2)  # the clock that clock_getcpuclockid(3) names


def without_a_game(shell: Shell) -> Path:
    """Returns the folder of the empty game that this makes."""
    shell.run(NO_OP, runs=_QUICK_RUNS)
    shell.run("adjudicate, a small file", _CASE, runs=_QUICK_RUNS)
    shell.run("bot softcode", "--server", "tinymux", runs=_QUICK_RUNS)
    shell.run("demo --tour")
    sample = LiveGame(shell.folder / "sample")
    shell.start_and_stop("demo, first start", sample)
    shell.start_and_stop("demo, second start", sample)
    empty = LiveGame(shell.folder / "empty", "serve", now=datetime.now(UTC))
    shell.start_and_stop("serve, first start", empty)
    return empty.folder


def with_a_game(shell: Shell, seed: int, size: Size, empty: Path) -> None:
    city, folder = shell.folder / "city.yaml", shell.folder / "game"
    city.write_text(yaml.dump(world(seed, size), Dumper=yaml.CSafeDumper))
    shell.run("adjudicate", city)
    game = LiveGame(folder, world=city, settings=live.PROBED, now=datetime.now(UTC))
    with shell.started("demo --world, first start", game):
        Typist(game).build_history(size)
        with archive.opened(folder) as past:
            past.refill()
    (folder / "demo.json").unlink()
    shell.start_and_stop("serve", LiveGame(folder, "serve", now=game.now))

    there = ("--dir", folder)
    exported, roster, backup = (shell.folder / name for name in ("a.yaml", "a.csv", "a.zip"))
    shell.run("doctor", *there)
    shell.run("sheets", *there)
    shell.run("export, a world file", exported, *there)
    shell.run("export, a roster", roster, *there)
    shell.run("import, that world file", exported, *there)
    shell.run("import, that roster", roster, *there)
    fresh = shutil.copytree(empty, shell.folder / "fresh")
    shell.run("import --create-logins, new game", city, "--dir", fresh)
    shell.run("backup", backup, *there)
    shell.run("restore", backup, *there)
    with mush.closed_port() as port:
        shell.start_and_stop("bot, until it dials", mush.LiveBot(folder, port), "Cannot reach")


def commands(group: Any) -> Iterator[str]:
    for name, command in getattr(group, "commands", {}).items():
        yield name
        yield from (f"{name} {inner}" for inner in commands(command))


def require_every_command(*shells: Shell) -> None:
    timed = {row.partition(",")[0].partition(" --")[0] for each in shells for row in each.costs}
    timed.add("bot setup")  # which mostly waits for a person's answers
    if missing := set(commands(typer.main.get_command(app))) - timed:
        raise SystemExit(f"Add these to benchmarks/shell.py: {', '.join(sorted(missing))}")


def show(no_op: Cost, title: str, *shells: Shell) -> None:
    typer.echo(f"\n| {title} | Seconds | CPU seconds | x no-op | Peak MB |\n|---|---|---|---|---|")
    for row in shells[0].costs:
        costs = [shell.median(row) for shell in shells]
        cells = (
            (f"{each.seconds:.2f}" for each in costs),
            (f"{each.cpu:.2f}" for each in costs),
            (f"{each.seconds / no_op.seconds:.1f}" for each in costs),
            (f"{each.peak_mb:.0f}" for each in costs),
        )
        command, comma, remark = row.partition(",")
        typer.echo(f"| `{command}`{comma}{remark} | {' | '.join(map(' / '.join, cells))} |")


def main(seed: Annotated[int | None, typer.Option(help="[default: random]")] = None) -> None:
    seed = secrets.randbelow(10**6) if seed is None else seed
    typer.echo(f"Seed {seed}. The no-op is `influence {NO_OP}`. A server is timed until Ready.")
    typer.echo("Except in the tour, passwords use the tests' quick hash.")
    with tempfile.TemporaryDirectory(prefix="influence-benchmark-") as folder:
        bare, usual, large = (Shell(Path(folder) / name) for name in ("bare", "usual", "large"))
        empty = without_a_game(bare)
        show(bare.median(NO_OP), "At any size", bare)
        with_a_game(usual, seed, USUAL, empty)
        require_every_command(bare, usual)
        with_a_game(large, seed, LARGE, empty)
        show(bare.median(NO_OP), "Usual game / large game", usual, large)


if __name__ == "__main__":
    typer.run(main)

"""The commands typed at a shell, each from its start to its end."""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import typer

from tests.e2e.harness import LiveGame, run_influence

_CASE = Path(__file__).parents[1] / "tests" / "cases" / "18-fortified-domain.yaml"
_RUNS = 5


def main() -> None:
    _show("influence --help", partial(_run, "--help"))
    _show("influence adjudicate", partial(_run, "adjudicate", _CASE))
    with tempfile.TemporaryDirectory(prefix="influence-benchmark-") as folder:
        game = LiveGame(Path(folder) / "game")
        for which in ("first", "second"):
            _show(f"influence demo, {which} start", game.start, runs=1)
            game.stop()


def _run(*arguments: object) -> None:
    done = run_influence(*arguments)
    if done.returncode:
        raise SystemExit(done.stdout + done.stderr)


def _show(what: str, job: Callable[[], object], runs: int = _RUNS) -> None:
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        job()
        seconds.append(time.perf_counter() - start)
    typer.echo(f"{what}: {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    main()

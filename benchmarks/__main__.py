"""Times the whole product against real servers: `python -m benchmarks [PART ...]`."""

import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from typing import Annotated

import typer

from benchmarks import archive, crowd, live, switches, table
from benchmarks.switches import LARGE, USUAL, Size, Typist
from tests.e2e.harness import LiveGame


class Part(StrEnum):
    COMMANDS = auto()
    CROWD = auto()
    # Each of these is a module that also runs by itself.
    SHELL = auto()
    CYCLE = auto()
    WEB = auto()
    BOT = auto()
    RULESETS = auto()


@contextmanager
def _game(seed: int, size: Size) -> Iterator[tuple[LiveGame, Typist]]:
    typer.echo(f"Building a game of {size.players} players and {size.cycles} cycles ...")
    with live.running(switches.world(seed, size), live.PROBED) as game:
        typist = Typist(game)
        typist.build_history(size)
        yield game, typist


def _commands(seed: int, rounds: int) -> None:
    with _game(seed, USUAL) as (small, usual), _game(seed, LARGE) as (big, large):
        # The games take turns at each line, so that a busy machine slows both alike.
        for number in range(rounds):
            list(zip(usual.play_round(number), large.play_round(number), strict=True))
        for name, game in (("usual", small), ("large", big)):
            now, peak = (live.memory_mb(game.server_pid, each) for each in ("VmRSS", "VmHWM"))
            typer.echo(f"The {name} game's Server holds {now:.0f} MB, at the peak {peak:.0f}.")
        typer.echo(f"One bare commit to this disk: {archive.commit_ms(small.folder):.2f} ms.")
        untimed = usual.finish() | large.finish()
    table.show(usual.costs, large.costs)
    if untimed:
        raise SystemExit(f"Add these to round.txt: {', '.join(sorted(untimed))}")


def _crowd(seed: int) -> None:
    with _game(seed, LARGE) as (game, _):
        crowd.back_to_back(game)
        crowd.submitting(game, seed)


def _run_alone(part: Part, seed: int) -> int:
    seeded = [] if part is Part.RULESETS else [f"--seed={seed}"]
    return subprocess.run([sys.executable, "-m", f"benchmarks.{part}", *seeded]).returncode


def main(
    parts: Annotated[list[Part] | None, typer.Argument(help="[default: all]")] = None,
    seed: Annotated[int | None, typer.Option(help="[default: random]")] = None,
    rounds: Annotated[int, typer.Option(min=1, max=30, help="Of every switch.")] = 9,
) -> None:
    seed = secrets.randbelow(10**6) if seed is None else seed
    typer.echo(f"Seed {seed}.")
    failed = []
    for part in parts or Part:
        typer.echo(f"\n== {part} ==")
        if part is Part.COMMANDS:
            _commands(seed, rounds)
        elif part is Part.CROWD:
            _crowd(seed)
        elif _run_alone(part, seed):
            failed.append(part)
    if failed:
        raise SystemExit(f"These parts failed: {', '.join(failed)}.")


if __name__ == "__main__":
    typer.run(main)

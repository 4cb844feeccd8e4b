"""Many players at one server, and one player who never pauses."""

import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import typer

from benchmarks import archive
from benchmarks.live import NO_OP, median, timed
from benchmarks.switches import CROWD
from influence.cli.telnet import Telnet
from tests.e2e.harness import LiveGame

_LAST_MINUTE = 60


def back_to_back(game: LiveGame) -> None:
    client = game.login("P0000")
    for line in (NO_OP, "+cycle", "+myjobs"):
        typer.echo(f"Back to back, {line}: {1000 * median(client, line, runs=200):.1f} ms")


def submitting(game: LiveGame, seed: int) -> None:
    clients = [game.login(f"P{number:04}") for number in range(CROWD)]
    rng = random.Random(seed)
    for when, seconds in (("over a minute", _LAST_MINUTE), ("at one instant", 0)):
        with archive.opened(game.folder) as past:
            past.refill()
            past.withdraw_all()
        delays = [rng.uniform(0, seconds) for _ in clients]
        with ThreadPoolExecutor(CROWD) as players:
            waits = list(players.map(_submit, clients, delays))
        with archive.opened(game.folder) as past:
            stored = past.count("submission", f"active AND cycle_id = {past.newest('cycle')}")
        typer.echo(
            f"{CROWD} players submitting {when}: {stored} stored; median "
            f"{statistics.median(waits):.0f} ms, 95% within "
            f"{statistics.quantiles(waits, n=20)[-1]:.0f} ms, slowest {max(waits):.0f} ms"
        )
        if stored != CROWD:
            raise SystemExit("Some submissions were lost.")


def _submit(client: Telnet, delay: float) -> float:
    time.sleep(delay)
    return 1000 * timed(client, "+influence/submit", "ubmitted")

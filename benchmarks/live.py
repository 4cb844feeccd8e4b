"""A generated city on a real server, and timing commands against it."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import yaml

from influence.cli.telnet import Telnet
from tests.e2e.harness import LiveGame

# Evennia's cheapest command that answers: the yardstick for every ratio.
NO_OP = "inventory"

# The harness's clock reads a file, which a real game would not.
_SETTINGS = "INFLUENCE_CLOCK = None\nINFLUENCE_POLL_SECONDS = 5\n"
_NEWS = {"publish": "is published,", "verify": "Replayed cycle"}
PROBED = 'AT_SERVER_STARTSTOP_MODULE = [AT_SERVER_STARTSTOP_MODULE, "benchmarks.probe"]\n'


@contextmanager
def running(world: dict[str, Any], settings: str = "") -> Iterator[LiveGame]:
    with tempfile.TemporaryDirectory(prefix="influence-benchmark-") as folder:
        path = Path(folder) / "world.yaml"
        path.write_text(
            yaml.dump(world, Dumper=yaml.CSafeDumper, default_flow_style=True, width=10**9)
        )
        game = LiveGame(
            Path(folder) / "game", world=path, settings=_SETTINGS + settings, now=datetime.now(UTC)
        )
        try:
            yield game.start()
        finally:
            game.stop()


def timed(client: Telnet, line: str, expected: str = "") -> float:
    """Seconds until the whole reply has come, or for a large cycle the news that it is done."""
    start = time.perf_counter()
    reply = client.send(line)
    done = next((news for word, news in _NEWS.items() if word in line), "is rolled into")
    is_promised = line.startswith("+cycle") and "You will be told when" in " ".join(reply.split())
    if is_promised and done not in reply:
        reply = client.wait_for(done)
    elapsed = time.perf_counter() - start
    if expected not in " ".join(reply.split()):
        raise SystemExit(f"{line} answered:\n{reply}")
    return elapsed


def median(client: Telnet, line: str, expected: str = "", runs: int = 50) -> float:
    return statistics.median(timed(client, line, expected) for _ in range(runs))


def thread_ms(pid: int) -> float:
    """The CPU time that a process's first thread has used, which is the game's. Linux only."""
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 10**6


def memory_mb(pid: int, measure: str) -> float:
    """`measure` is VmRSS for now, or VmHWM for the peak. Linux only."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(measure)) / 1024

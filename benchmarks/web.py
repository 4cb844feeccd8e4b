"""How long each web page takes for a 160-order cycle, over HTTP from a real server.

The city is generated: 40 players with four orders each. The desk is read while that cycle is
a draft, and a player's pages once it is published.
"""

import os
import random
import re
import statistics
import time
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.desk import city
from benchmarks.live import running
from tests.e2e.harness import LiveGame
from tests.web.reader import Reader

PLAYER = "P0000"
PAGES = {
    PLAYER: (
        "",
        "orders/new/",
        "orders/1/",
        "orders/form/",
        "reports/",
        "dossier/",
        "assets/",
        "assets/new/retainer/",
        "sheet/",
        "notes/",
        "notes/1/",
        "requests/",
        "city/",
        "rules/",
    ),
    "Staff": (
        "desk/",
        f"desk/?order={PLAYER}/1",
        f"desk/?all=1&order={PLAYER}/1",
        "desk/approvals/",
        "desk/intrigue/",
        f"desk/intrigue/?about=character:{PLAYER}",
        "desk/out-of-action/",
        f"desk/preview/?reader={PLAYER}",
        "desk/calendar/",
        "requests/",
    ),
}


def milliseconds(reader: Reader, path: str) -> float:
    start = time.perf_counter()
    reader.read(path)
    return 1000 * (time.perf_counter() - start)


def cpu_milliseconds(pid: int) -> float:
    """What a process has used so far, which other work on the machine hardly moves. Linux only."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure(game: LiveGame, name: str, runs: int) -> None:
    reader = Reader(game.port + 1, name)
    for path in (f"/influence/{address}" for address in PAGES[name]):
        reader.read(path)
        before = cpu_milliseconds(game.server_pid)
        times = [milliseconds(reader, path) for _ in range(runs)]
        cpu = (cpu_milliseconds(game.server_pid) - before) / runs
        print(f"{path:<52}{statistics.median(times):>8.1f}{max(times):>9.1f}{cpu:>12.1f}")


def main(
    players: Annotated[int, typer.Option(min=4)] = 40,
    runs: Annotated[int, typer.Option(min=1)] = 30,
) -> None:
    with running(city(random.Random(1), players)) as game:
        staff, player = game.login("Staff"), game.login(PLAYER)
        player.send("+note/edit 1=Level: 3%rArea of Influence: Underworld%rExpertise: Theft")
        print(*re.findall(r"Cycle 1: draft, \d+ orders", staff.send("+cycle/resolve now")))
        print(f"{'Page':<52}{'median':>8}{'slowest':>9}{'server CPU':>12}  (ms, of {runs})")
        measure(game, "Staff", runs)
        staff.send("+cycle/publish")
        player.send("+influence/add Informant=rumors")
        measure(game, PLAYER, runs)


if __name__ == "__main__":
    typer.run(main)

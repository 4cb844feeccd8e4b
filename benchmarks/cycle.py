"""Resolving and publishing large cycles over telnet, while another player goes on typing."""

import secrets
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import Annotated, Any

import typer

from benchmarks import archive
from benchmarks.live import memory_mb, running, thread_ms, timed
from influence.cli.telnet import Telnet
from tests.cities import city

ORDERS_EACH = 4
_GUARDS = ("counterintel", "monitor", "secure", "defend")
_STEPS = {
    "+cycle/resolve now": "draft",
    "+cycle/rule P0002/1=modifier +4": "Recounted",
    "+cycle/publish": "is published",
    "+cycle/amend P0002/1=modifier -4": "confirm",
    "+cycle/amend confirm": "P0002",
    "+cycle/verify": "yes",
}
# After a step, the same is done to other players' orders, since some reach further than others.
_REPEATED = ("+cycle/rule P0002", "+cycle/amend P0002")
_OTHERS = range(3, 28)
# A read and a write, since SQLite has only one writer at a time.
_MEANWHILE = ("+assets", "+note/set Diary=Still waiting.")
_PAUSE_SECONDS = 0.02


def _world(seed: int, orders: int) -> dict[str, Any]:
    """Every other player's guards are standing, so that closing the window has them to renew."""
    world: dict[str, Any] = city(seed, orders // ORDERS_EACH, ORDERS_EACH)
    for character in list(world["characters"].values())[3:]:
        character["npc"] = True  # until the game is up: Evennia is slow to create logins
    for given in list(world["orders"].values())[::2]:
        for order in given:
            order |= {"standing": True} if order["action"] in _GUARDS else {}
    return world


@contextmanager
def _typing(player: Telnet) -> Iterator[list[float]]:
    """Yields the list of how long each reply took."""
    waits: list[float] = []
    done = Event()

    def keep_typing() -> None:
        while not done.wait(_PAUSE_SECONDS):
            waits.append(timed(player, _MEANWHILE[len(waits) % 2]))

    with ThreadPoolExecutor() as pool:
        typist = pool.submit(keep_typing)
        try:
            yield waits
            time.sleep(1)  # for what follows the reply, such as the backup
        finally:
            done.set()
        typist.result()


def _repeat(staff: Telnet, line: str) -> None:
    """It ends with P0002 again, whose amendment the next step confirms."""
    lines = [line.replace("P0002", f"P{number:04}") for number in _OTHERS]
    ms = [1000 * timed(staff, each, _STEPS[line]) for each in lines]
    typer.echo(f"  {len(ms)} others: median {statistics.median(ms):.0f} ms, worst {max(ms):.0f}")
    timed(staff, line)


def _measure(seed: int, orders: int) -> dict[str, float]:
    typer.echo(f"Building a city with {orders:,} orders, from seed {seed} ...")
    seconds = {}
    with running(_world(seed, orders)) as game:
        with archive.opened(game.folder) as past:
            past.make_all_players()
        staff, player = game.login("Staff"), game.login("P0001")
        idle = memory_mb(game.server_pid, "VmRSS")
        typer.echo(f"{'':34}{'ms':>8}{'game thread, CPU':>18}{'longest wait':>14}")
        for line, expected in _STEPS.items():
            with _typing(player) as waits:
                cpu = -thread_ms(game.server_pid)
                seconds[line] = timed(staff, line, expected)
                cpu += thread_ms(game.server_pid)
            typer.echo(f"{line:34}{seconds[line] * 1000:8.0f}{cpu:18.0f}{max(waits) * 1000:14.0f}")
            if line.startswith(_REPEATED):
                _repeat(staff, line)
        timed(player, "+influence/report", "report for cycle 1")
        peak = memory_mb(game.server_pid, "VmHWM")
        typer.echo(f"Memory: {idle:.0f} MB idle, and at the peak {peak - idle:.0f} MB more.")
    return seconds


def main(
    orders: Annotated[int, typer.Option(min=120, help="And then ten times as many.")] = 2000,
    seed: Annotated[int | None, typer.Option(help="[default: random]")] = None,
) -> None:
    seed = secrets.randbelow(10**6) if seed is None else seed
    large, vast = _measure(seed, orders), _measure(seed, 10 * orders)
    for line in _STEPS:
        typer.echo(f"{line} takes {vast[line] / large[line]:.1f}x as long at ten times the size.")


if __name__ == "__main__":
    typer.run(main)

"""Resolving and publishing a large cycle over telnet, and the commands used most around it."""

import secrets
from typing import Annotated

import typer

from benchmarks.live import NO_OP, median, memory_mb, running, timed
from tests.cities import city

ORDERS_EACH = 4


def main(
    orders: Annotated[int, typer.Option(min=20, help="Four to a player.")] = 2000,
    seed: Annotated[int | None, typer.Option(help="[default: random]")] = None,
) -> None:
    seed = secrets.randbelow(10**6) if seed is None else seed
    typer.echo(f"Building a city with {orders:,} orders, from seed {seed} ...")
    with running(city(seed, orders // ORDERS_EACH, ORDERS_EACH)) as game:
        staff, player = game.login("Staff"), game.login("P0001")
        no_op = median(player, NO_OP, runs=200)
        typer.echo(f"{'':34}{'ms':>8}{'x no-op':>10}")

        def show(what: str, seconds: float) -> None:
            typer.echo(f"{what:34}{seconds * 1000:8.1f}{seconds / no_op:10.1f}")

        show(f"{NO_OP} (the no-op)", no_op)
        for line, expected in (
            ("+cycle", "Deadline"),
            ("+assets", "State"),
            ("+influence", "Your orders"),
            ("+influence/edit 1=: New words.", "Changed"),
            ("+notes", "notes"),
            ("+myjobs", "Submission"),
            ("+roll Wits + Stealth", "Roll"),
        ):
            show(line, median(player, line, expected))
        show("+jobs", median(staff, "+jobs", "Submission"))

        idle = memory_mb(game.server_pid, "VmRSS")
        show("+cycle/resolve now", timed(staff, "+cycle/resolve now", f"draft, {orders:,} orders"))
        show("+cycle/queue", median(staff, "+cycle/queue", "the queue", runs=10))
        show("+cycle/view P0002/1", median(staff, "+cycle/view P0002/1", "Pool"))
        show("+cycle/rule", timed(staff, "+cycle/rule P0002/1=modifier +4", "Recounted"))
        show("+cycle/publish", timed(staff, "+cycle/publish", "is published"))
        show("+influence/report", median(player, "+influence/report", "report for cycle 1"))
        peak = memory_mb(game.server_pid, "VmHWM")
        typer.echo(f"Memory: {idle:.0f} MB idle, and at the peak {peak - idle:.0f} MB more.")


if __name__ == "__main__":
    typer.run(main)

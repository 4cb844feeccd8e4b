"""Prints what each line cost in the two games, against the targets."""

import statistics
from collections.abc import Mapping

import typer

from benchmarks.switches import Cost

MOST_NO_OPS = {"read": 2.5, "write": 3.5}
MOST_GROWTH = {"": 1.2, "*": 10, "!": 12}  # by the mark in round.txt
_MARKED = {"": "single items and pages", "*": "searches and views", "!": "steps of a cycle"}


def show(usual: Mapping[str, Cost], large: Mapping[str, Cost]) -> None:
    no_op, large_no_op = _no_op_ms(usual), _no_op_ms(large)
    typer.echo(f"The no-op: {no_op:.2f} ms in the usual game, {large_no_op:.2f} in the large.")
    typer.echo("Each pair of columns is the usual game, then the large.")
    typer.echo(f"{'':42}{'ms':>12}{'CPU ms':>14}{'x no-op':>14}{'queries':>10}{'growth':>8}")
    ratios: dict[str, list[float]] = {"read": [], "write": []}
    growths: dict[str, list[float]] = {mark: [] for mark in MOST_GROWTH}
    for step, cost in usual.items():
        big, mark = large[step], step[0] if step[0] in MOST_GROWTH else ""
        kind = "write" if cost.writes else "read"
        ratio, large_ratio = cost.ms / no_op, big.ms / large_no_op
        slow = mark != "!" and ratio > MOST_NO_OPS[kind]
        grows = large_ratio / ratio > MOST_GROWTH[mark]
        growths[mark].append(large_ratio / ratio)
        if mark != "!":
            ratios[kind].append(ratio)
        typer.echo(
            f"{mark:1}{step.partition(': ')[2]:35.34}{kind:6}{cost.ms:6.1f}{big.ms:7.1f}"
            f"{cost.cpu_ms:7.1f}{big.cpu_ms:7.1f}{ratio:6.1f}{large_ratio:7.1f}"
            f"{cost.queries:5}{big.queries:5}{large_ratio / ratio:8.1f}"
            f"{' slow' * slow}{' grows' * grows}"
        )
    for kind, found in ratios.items():
        within = sum(ratio <= MOST_NO_OPS[kind] for ratio in found)
        typer.echo(
            f"{within} of {len(found)} lines that {kind} are within {MOST_NO_OPS[kind]}x the "
            f"no-op. Their median is {statistics.median(found):.1f}x, the worst {max(found):.1f}x."
        )
    for mark, found in growths.items():
        within = sum(growth <= MOST_GROWTH[mark] for growth in found)
        typer.echo(
            f"{within} of {len(found)} {_MARKED[mark]} grow at most {MOST_GROWTH[mark]}x. "
            f"Their median is {statistics.median(found):.2f}x, the worst {max(found):.1f}x."
        )


def _no_op_ms(costs: Mapping[str, Cost]) -> float:
    return 1000 * statistics.median(min(cost.no_ops) for cost in costs.values())

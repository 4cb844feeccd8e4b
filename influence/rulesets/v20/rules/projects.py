"""A project's progress, worked out afresh from the steps that count."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

MOST_NEEDED = 999
_STAGES = ("just begun", "well under way", "nearly there")


class Step(NamedTuple):
    """`successes` is below 0 for a setback. A `ruled` step is a storyteller's, after `cycle`."""

    cycle: int
    successes: int
    ruled: bool = False


def totals(steps: Iterable[Step], needed: int) -> dict[int, int]:
    """Returns the total after each cycle that has a step.

    A cycle's orders are netted, and count for nothing once the project is done.
    """
    rolled, ruled = Counter[int](), defaultdict(list)
    for step in steps:
        if step.ruled:
            ruled[step.cycle].append(step.successes)
        else:
            rolled[step.cycle] += step.successes
    total, history = 0, {}
    for cycle in sorted({*rolled, *ruled}):
        for successes in (rolled[cycle] * (total < needed), *ruled[cycle]):
            total = max(0, total + successes)
        history[cycle] = total
    return history


def in_words(total: int, needed: int) -> str:
    if total >= needed:
        return "done"
    return _STAGES[len(_STAGES) * total // needed] if total else "not begun"

"""Six-sided dice, added up and rolled under a target, so that more dice are worse."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Literal, TypeVar

T = TypeVar("T")

SIDES = 6

Grade = Literal["critical success", "success", "failure", "critical failure"]
PASSING: tuple[Grade, ...] = ("critical success", "success")


@dataclass(frozen=True, slots=True)
class SumUnder:
    dice: int
    target: int
    sixes_to_fumble: int = 3
    ones_to_excel: int = 3

    def grade(self, faces: Sequence[int]) -> Grade:
        """Enough sixes fail whatever the sum, and ones count only on a roll that passes."""
        if faces.count(SIDES) >= self.sixes_to_fumble:
            return "critical failure"
        if sum(faces) > self.target:
            return "failure"
        return "critical success" if faces.count(1) >= self.ones_to_excel else "success"

    def told(self, faces: Sequence[int]) -> str:
        """As in "3 4 5 = 12, needing 12 or less: success"."""
        shown = " ".join(map(str, sorted(faces)))
        return f"{shown} = {sum(faces)}, needing {self.target} or less: {self.grade(faces)}"

    def chance_to_pass(self) -> Fraction:
        grades = chances(self.dice, self.grade)
        return sum((grades.get(grade, Fraction(0)) for grade in PASSING), Fraction(0))


def chances(dice: int, read: Callable[[Sequence[int]], T]) -> dict[T, Fraction]:
    """The exact chance of each thing that `read` makes of a roll. It must ignore their order."""
    ways: Counter[T] = Counter()
    for faces in combinations_with_replacement(range(1, SIDES + 1), dice):
        ways[read(faces)] += factorial(dice) // prod(map(factorial, Counter(faces).values()))
    return {outcome: Fraction(count, SIDES**dice) for outcome, count in ways.items()}

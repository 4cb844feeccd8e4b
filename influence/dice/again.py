"""Chronicles of Darkness dice: 8 or more succeeds, 10s roll again, and the chance die."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache

from influence.dice.pools import SIDES
from influence.dice.throws import Draw
from influence.text import words

TARGET = 8
EXCEPTIONAL_AT = 5


class Result(Enum):
    EXCEPTIONAL = "exceptional success"
    SUCCESS = "success"
    FAILURE = "failure"
    DRAMATIC = "dramatic failure"

    @property
    def failed(self) -> bool:
        return self in (Result.FAILURE, Result.DRAMATIC)


@dataclass(frozen=True, slots=True)
class Roll:
    """`again` holds the dice that 10s earned."""

    faces: tuple[int, ...]
    again: tuple[int, ...] = ()
    chance_die: bool = False

    @property
    def successes(self) -> int:
        target = SIDES if self.chance_die else TARGET
        return sum(face >= target for face in (*self.faces, *self.again))

    @property
    def result(self) -> Result:
        if self.successes:
            return Result.EXCEPTIONAL if self.successes >= EXCEPTIONAL_AT else Result.SUCCESS
        return Result.DRAMATIC if self.chance_die and self.faces == (1,) else Result.FAILURE

    def __str__(self) -> str:
        """As in "3 8 10, again 9: 3 successes"."""
        shown = " ".join(map(str, sorted(self.faces)))
        shown += " on a chance die" if self.chance_die else ""
        shown += f", again {' '.join(map(str, self.again))}" if self.again else ""
        return f"{shown}: {words.successes(self.successes)}"


def throw(dice: int, draw: Draw) -> Roll:
    """Fewer than one die is a chance die, which never rolls again."""
    if dice < 1:
        return Roll(tuple(draw(1)), chance_die=True)
    faces = latest = tuple(draw(dice))
    again: tuple[int, ...] = ()
    while tens := latest.count(SIDES):
        latest = tuple(draw(tens))
        again += latest
    return Roll(faces, again)


def result_chances(dice: int) -> dict[Result, Fraction]:
    """Returns the exact chance of each result, best first."""
    if dice < 1:
        face = Fraction(1, SIDES)
        return {Result.SUCCESS: face, Result.FAILURE: 1 - 2 * face, Result.DRAMATIC: face}
    none, *some = success_chances(dice, EXCEPTIONAL_AT)
    success = sum(some, Fraction(0))
    return {Result.EXCEPTIONAL: 1 - none - success, Result.SUCCESS: success, Result.FAILURE: none}


@lru_cache(maxsize=128)
def success_chances(dice: int, below: int) -> tuple[Fraction, ...]:
    """The exact chance of 0 successes, of 1, and so on. There is no most, so `below` ends it."""
    miss, ten = Fraction(TARGET - 1, SIDES), Fraction(1, SIDES)
    # One die gives n successes by n - 1 tens and then a plain hit, or a last ten and a miss.
    just_one = (1 - miss - ten) + ten * miss
    die = [miss, *(just_one * ten**tens for tens in range(below - 1))]
    pool = [Fraction(total == 0) for total in range(below)]
    for _ in range(dice):
        pool = [
            sum((pool[total - hits] * die[hits] for hits in range(total + 1)), Fraction(0))
            for total in range(below)
        ]
    return tuple(pool)

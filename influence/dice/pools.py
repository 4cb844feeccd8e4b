"""Pools of d10s against a difficulty."""

from collections.abc import Sequence
from dataclasses import dataclass

SIDES = 10
BOTCH = -1


@dataclass(frozen=True, slots=True)
class Pool:
    dice: int
    difficulty: int = 6
    tens_doubled: bool = False
    ones_cancel: bool = True
    net_botch: bool = False

    def worth(self, face: int) -> int:
        if face >= self.difficulty:
            return 2 if face == SIDES and self.tens_doubled else 1
        return -1 if face == 1 and self.ones_cancel else 0

    def score(self, faces: Sequence[int]) -> int:
        """Net successes, at least 0; or BOTCH when nothing hit and a 1 shows.

        With `net_botch` it is the bare net, and any score below 0 is a botch of that depth.
        """
        if self.net_botch:
            return sum(map(self.worth, faces))
        if 1 in faces and max(faces) < self.difficulty:
            return BOTCH
        return max(0, sum(map(self.worth, faces)))


@dataclass(frozen=True, slots=True)
class Roll:
    pool: Pool
    faces: tuple[int, ...]
    score: int

    @classmethod
    def of(cls, pool: Pool, faces: Sequence[int]) -> "Roll":
        return cls(pool, tuple(faces), pool.score(faces))

    def margin_over(self, other: "Roll") -> int:
        return self.score - other.score


def shifted(difficulty: int, modifier: int, least: int, most: int) -> int:
    """A net modifier moves a difficulty no further than the bounds, and never back inside them."""
    return max(min(difficulty + modifier, max(most, difficulty)), min(least, difficulty))

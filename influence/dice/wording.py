"""Rolls in words."""

from influence.dice.pools import BOTCH, Roll
from influence.text.marks import Mark, marked
from influence.text.words import successes


def told(roll: Roll) -> str:
    """As in "2 3 6 9 at difficulty 6: 2 successes". Each die is a span, which the web draws."""
    difficulty = roll.pool.difficulty
    tens = ", 10s doubled" if roll.pool.tens_doubled else ""
    result = "a botch" if roll.score == BOTCH else successes(roll.score)
    faces = " ".join(_die(face, difficulty) for face in sorted(roll.faces))
    return f"{faces} at difficulty {difficulty}{tens}: {result}"


def _die(face: int, difficulty: int) -> str:
    mark = Mark.HIT if face >= difficulty else Mark.ONE if face == 1 else Mark.MISS
    return marked(mark, str(face))

"""Rolling a pool on dice that are drawn as they are needed."""

from collections.abc import Callable, Sequence

from influence.dice.pools import Pool, Roll

Draw = Callable[[int], Sequence[int]]


def throw(pool: Pool, draw: Draw) -> Roll:
    return Roll.of(pool, draw(pool.dice))

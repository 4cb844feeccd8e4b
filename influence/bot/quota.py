"""A server lets each connection send a burst of commands, and then so many a second."""

from collections.abc import Callable

# Our clock and the server's do not tick together.
_MARGIN = 0.95
_KEPT_FOR_REPLIES = 0.5


class Quota:
    def __init__(self, burst: int, per_second: int, timer: Callable[[], float]) -> None:
        self._most, self._rate, self._timer = burst * _MARGIN, per_second * _MARGIN, timer
        self._left, self._counted = self._most, timer()

    @property
    def left(self) -> float:
        return min(self._most, self._left + (self._timer() - self._counted) * self._rate)

    @property
    def has_spare(self) -> bool:
        """Whether work that no one is waiting for may go ahead."""
        return self.left >= self._most * _KEPT_FOR_REPLIES

    def spend(self) -> None:
        self._left, self._counted = self.left - 1, self._timer()

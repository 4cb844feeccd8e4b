"""Notices when a session's lines come fast enough for the Portal to have dropped some.

The Portal passes on MAX_COMMAND_RATE lines in a second and drops the rest, without telling the
Server. All that we can see is that nearly so many came that close together.
"""

import time
from collections import deque
from collections.abc import Callable

# The Portal also counts a client's out-of-band messages, and lines reach us a little spread out.
_SHARE_OF_LIMIT = 0.9
_WINDOW_SECONDS = 1.25


class Pace:
    def __init__(self, lines_a_second: float, timer: Callable[[], float] = time.monotonic) -> None:
        self._timer = timer
        self._suspicious_count = max(2, int(lines_a_second * _SHARE_OF_LIMIT))
        # A clock that stands still while we work: time in our queue is not the player's pause.
        self._waited = 0.0
        self._arrivals: deque[float] = deque(maxlen=self._suspicious_count)
        self._idle_since = timer()
        self.last_pause = 0.0

    def line_arrived(self) -> None:
        self.last_pause = self._timer() - self._idle_since
        self._waited += self.last_pause
        self._arrivals.append(self._waited)

    def line_handled(self) -> None:
        self._idle_since = self._timer()

    @property
    def may_have_lost_lines(self) -> bool:
        return (
            len(self._arrivals) == self._suspicious_count
            and self._arrivals[-1] - self._arrivals[0] <= _WINDOW_SECONDS
        )

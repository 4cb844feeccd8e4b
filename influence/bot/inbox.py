"""The relay's queue as the bot sees it: what has come, what is done, and when it was typed."""

from collections import deque
from collections.abc import Callable
from datetime import datetime, timedelta

from influence.bot import wire
from influence.core import clock


class Inbox:
    def __init__(self, hello: wire.Hello, timer: Callable[[], float]) -> None:
        self.handled = self._answered = self._received = self._pulled_after = hello.acknowledged
        self._last_late = hello.newest
        self._may_be_more = hello.newest > hello.acknowledged
        self._is_pulling = False
        self._timer = timer
        self._waiting: dict[int, tuple[wire.Request, datetime]] = {}
        self._owed: deque[tuple[int, int]] = deque()  # a request's number, and its last letter
        self._game_clock_at_zero: float | None = None  # by our timer

    def add(self, request: wire.Request) -> None:
        self._received = max(self._received, request.number)
        age: float = request.age
        if self._game_clock_at_zero is not None:
            # It may have lain in the socket while we were busy. Its stamp is rounded down.
            age = max(age, self._timer() - self._game_clock_at_zero - request.stamp - 1)
        if request.number > self.handled and request.number not in self._waiting:
            late_by = timedelta(seconds=0 if request.kind == "damaged" else age)
            self._waiting[request.number] = request, clock.now() - late_by

    def take_pong(self, pong: wire.Pong, pinged_at: float) -> None:
        self._game_clock_at_zero = pinged_at - pong.stamp
        self._may_be_more |= pong.newest > self.handled
        self._is_pulling = False  # in case its answer was lost

    def ring(self) -> None:
        self._may_be_more = True

    def end_pull(self, newest: int) -> None:
        """A pull that brought nothing is not repeated before the next heartbeat."""
        self._may_be_more |= self._pulled_after < self._received < newest
        self._is_pulling = False

    def next_up(self) -> tuple[wire.Request, datetime] | None:
        return self._waiting.get(self.handled + 1)

    def was_queued(self, request: wire.Request) -> bool:
        return request.number <= self._last_late

    def done(self, last_letter: int) -> None:
        self.handled += 1
        del self._waiting[self.handled]
        self._owed.append((self.handled, last_letter))

    def answered(self, letters_sent: int) -> int:
        """Returns the number up to which the relay may forget requests.

        A line counts against its player's share of the queue until its reply has gone, so that
        no one can heap up replies ahead of everyone else's.
        """
        while self._owed and self._owed[0][1] <= letters_sent:
            self._answered = self._owed.popleft()[0]
        return self._answered

    def wants_pull(self) -> bool:
        return self._may_be_more and not self._is_pulling and self.next_up() is None

    def pull(self, answered: int) -> str:
        self._may_be_more, self._is_pulling, self._pulled_after = False, True, self.handled
        return wire.pull(answered, self.handled)

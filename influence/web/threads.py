"""Handing work from a web request's thread to the game's."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import current_thread, main_thread
from typing import Any, TypeVar

from twisted.internet import reactor

T = TypeVar("T")

_PATIENCE_SECONDS = 15


class GameBusyError(Exception):
    """The work was never started."""


def in_the_game(work: Callable[[], T]) -> T:
    """Evennia's objects, and the hooks and signals that services call, belong to the reactor.

    Not `blockingCallFromThread`, which waits for ever on a reactor that is stopping, while the
    reactor waits for this thread.
    """
    if current_thread() is main_thread():
        return work()
    future: Future[T] = Future()
    running_reactor: Any = reactor
    running_reactor.callFromThread(_carry_out, work, future)
    wait([future], _PATIENCE_SECONDS)
    if future.cancel():
        raise GameBusyError
    return future.result()


def _carry_out(work: Callable[[], T], future: Future[T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

"""Handing work between the game's thread and others: a web request's, or a long job's."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread, current_thread, main_thread
from typing import Any, TypeVar

from django.db import connection
from twisted.internet import reactor

from influence.core.commits import durably

T = TypeVar("T")

_PATIENCE_SECONDS = 15

_reactor: Any = reactor


class GameBusyError(Exception):
    """The game's thread did not answer in time, so the work was never started."""


def in_the_game(work: Callable[[], T]) -> T:
    """Evennia's objects, and the hooks and signals that services call, belong to the reactor.

    Not `blockingCallFromThread`, which waits for ever on a reactor that is stopping, while the
    reactor waits for this thread.
    """
    if current_thread() is main_thread():
        return work()
    future: Future[T] = Future()
    _reactor.callFromThread(_carry_out, work, future)
    wait([future], _PATIENCE_SECONDS)
    if future.cancel():
        raise GameBusyError
    return future.result()


def _carry_out(work: Callable[[], T], future: Future[T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            with durably():
                result = work()
        except Exception as error:
            future.set_exception(error)
        else:
            future.set_result(result)


def has_players() -> bool:
    """Whether a game is running. In a shell command there is no one to keep waiting."""
    return bool(_reactor.running)


def start_job(job: Callable[[], None]) -> None:
    """Runs a job on another thread. It may read the database, but writes through `in_the_game`."""

    def run() -> None:
        try:
            job()
        finally:
            connection.close()

    Thread(target=run, name="influence-job", daemon=True).start()

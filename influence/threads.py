"""Handing work between the game's thread and others: a web request's, or a long job's."""

import gc
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from threading import Thread, current_thread, main_thread
from typing import Any, TypeVar

from django.db import connection
from twisted.internet import reactor

from influence.commits import durably

T = TypeVar("T")

_PATIENCE_SECONDS = 15
# Each row that the game reads lets go of the GIL, and a job keeps that for 5 ms by default.
_TURN_SECONDS = 0.0002

_reactor: Any = reactor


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
    """False in a shell command, where there is no one to keep waiting."""
    return bool(_reactor.running)


def start_job(job: Callable[[], None]) -> None:
    """It may read the database, but writes through `in_the_game`. A stop abandons it."""

    def run() -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_TURN_SECONDS)
        try:
            job()
        finally:
            sys.setswitchinterval(usual)
            connection.close()

    Thread(target=run, name="influence-job", daemon=True).start()


@contextmanager
def collecting_no_garbage() -> Iterator[None]:
    """Making many objects sets off full collections, each of which stops every thread."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()

"""Storing a change safely, and work that must wait until it is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVarTuple

from django.db import connection, transaction

Arguments = TypeVarTuple("Arguments")


def afterwards(call: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
    """Runs once the transaction commits. An error in it is logged, and undoes nothing."""
    # Not a `partial`, whose lack of a name would break Django's logging of that error.
    transaction.on_commit(lambda: call(*arguments), robust=True)


def reconnect() -> None:
    """Drops a connection that has broken, so that the next query opens another.

    Django does this by itself only around web requests.
    """
    if connection.connection and not connection.in_atomic_block and not connection.is_usable():
        connection.close()


@contextmanager
def durably() -> Iterator[None]:
    """Wraps each piece of our work: it has a live connection, and its commits reach the disk.

    Stock Evennia tells SQLite not to wait for the disk.
    """
    reconnect()
    is_hasty = (
        connection.vendor == "sqlite"
        and not connection.in_atomic_block
        and not _pragma("synchronous")
    )
    if is_hasty:
        _pragma("synchronous=FULL")
    try:
        yield
    finally:
        if is_hasty:
            _pragma("synchronous=OFF")


def _pragma(text: str) -> object:
    connection.ensure_connection()
    row = connection.connection.execute(f"PRAGMA {text}").fetchone()
    return row and row[0]

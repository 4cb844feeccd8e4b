"""Work that must wait until a change is safely stored."""

from collections.abc import Callable
from typing import TypeVarTuple

from django.db import transaction

Arguments = TypeVarTuple("Arguments")


def afterwards(call: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
    """Runs once the transaction commits. An error in it is logged, and undoes nothing."""
    # Not a `partial`, whose lack of a name would break Django's logging of that error.
    transaction.on_commit(lambda: call(*arguments), robust=True)

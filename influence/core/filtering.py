"""Reading rows of which some must be left out by a rule that SQL cannot apply."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

Filter = Callable[[list[M]], list[M]]


def filtered(rows: QuerySet[M], keep: Filter[M], wanted: int) -> Iterator[M]:
    """Reads only as far as it is asked to, so that the filter need not know the whole table."""
    start, end = 0, wanted
    while True:
        batch = list(rows[start:end])
        yield from keep(batch) if batch else ()
        if len(batch) < end - start:
            return
        start, end = end, 2 * end

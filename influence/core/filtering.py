"""Choosing rows where plain SQL falls short."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from django.db.models import Model, Q, QuerySet

M = TypeVar("M", bound=Model)

Filter = Callable[[list[M]], list[M]]


def holding(word: str, *columns: str) -> Q:
    """Matches in either case. LIKE is quicker, but a database may know only the cases of ASCII."""
    cases = ("|".join(map(re.escape, {each.lower(), each.upper(), each})) for each in word)
    pattern = "".join(f"(?:{each})" for each in cases)
    lookup, wanted = ("icontains", word) if word.isascii() else ("regex", pattern)
    return Q(*((f"{column}__{lookup}", wanted) for column in columns), _connector=Q.OR)


def filtered(rows: QuerySet[M], keep: Filter[M], wanted: int) -> Iterator[M]:
    """Reads only as far as it is asked to, so that the filter need not know the whole table."""
    start, end = 0, wanted
    while True:
        batch = list(rows[start:end])
        yield from keep(batch) if batch else ()
        if len(batch) < end - start:
            return
        start, end = end, 2 * end

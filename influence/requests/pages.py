"""Pages of a long list, fetched without counting the rest."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet

from influence.errors import Refusal

M = TypeVar("M", bound=Model)

Sieve = Callable[[list[M]], list[M]]

SIZE = 20
_SPARE = 5
_PAGE = re.compile(r"(?:^|\s)page ?([0-9]{1,6})$", re.IGNORECASE)


@dataclass(frozen=True)
class Page(Generic[M]):
    rows: list[M]
    number: int
    more: bool


def split(arguments: str) -> tuple[str, int]:
    """Takes "page 2" off the end of a line."""
    match = _PAGE.search(arguments)
    return (arguments[: match.start()].strip(), int(match[1])) if match else (arguments, 1)


def fetch(rows: QuerySet[M], number: int, sift: Sieve[M] | None = None) -> Page[M]:
    start, end = (number - 1) * SIZE, number * SIZE + 1
    if number < 1:
        found = []
    else:
        found = list(islice(sifted(rows, sift), start, end) if sift else rows[start:end])
    if not found and number != 1:
        raise Refusal(f"There is no page {number}. Leave the page out to start from the first.")
    return Page(found[:SIZE], number, len(found) > SIZE)


def sifted(rows: QuerySet[M], sift: Sieve[M], wanted: int = SIZE + _SPARE) -> Iterator[M]:
    """Reads only as far as it is asked to, so that the sieve need not know the whole table."""
    start, end = 0, wanted
    while True:
        batch = list(rows[start:end])
        yield from sift(batch) if batch else ()
        if len(batch) < end - start:
            return
        start, end = end, 2 * end

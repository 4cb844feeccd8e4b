"""Pages of a long list, fetched without counting the rest."""

import re
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet

from influence.core.filtering import Filter, filtered
from influence.errors import Refusal

M = TypeVar("M", bound=Model)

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


def fetch(rows: QuerySet[M], number: int, keep: Filter[M] | None = None) -> Page[M]:
    start, end = (number - 1) * SIZE, number * SIZE + 1
    if number < 1:
        found = []
    else:
        found = list(
            islice(filtered(rows, keep, SIZE + _SPARE), start, end) if keep else rows[start:end]
        )
    if not found and number != 1:
        raise Refusal(f"There is no page {number}. Leave the page out to start from the first.")
    return Page(found[:SIZE], number, len(found) > SIZE)

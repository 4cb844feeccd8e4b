"""What a file calls each row. Names in a file are unique, and a game's history repeats them."""

from collections.abc import Iterable

from influence.characters.models import Character
from influence.text.names import fold


def of_characters(rows: Iterable[Character]) -> dict[int, str]:
    """Someone in play keeps the plain name, and a retired namesake becomes "Bob (2)"."""
    ranked = sorted(rows, key=lambda row: (row.status == Character.Status.RETIRED, row.pk))
    return distinct((row.pk, row.name) for row in ranked)


def distinct(ranked: Iterable[tuple[int, str]]) -> dict[int, str]:
    labels, taken = {}, set()
    for pk, name in ranked:
        label, copies = name, 1
        while fold(label) in taken:
            copies += 1
            label = f"{name} ({copies})"
        taken.add(fold(label))
        labels[pk] = label
    return labels

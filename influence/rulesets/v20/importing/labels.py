"""What a file calls each row. Names in a file are unique, and a game's history repeats them."""

from collections import defaultdict
from collections.abc import Iterable

from influence.characters.models import Character
from influence.rulesets.v20.models import AssetDB, Harm
from influence.text.names import fold


def of_characters(rows: Iterable[Character]) -> dict[int, str]:
    """Someone in play keeps the plain name, and a retired namesake becomes "Bob (2)"."""
    ranked = sorted(rows, key=lambda row: (row.status == Character.Status.RETIRED, row.pk))
    return _distinct((row.pk, row.name) for row in ranked)


def of_assets(rows: Iterable[AssetDB]) -> dict[int, str]:
    """Unique within each owner's."""
    ruined = Harm.in_force().filter(destroyed=True, reversed=False)
    destroyed = set(ruined.values_list("asset_id", flat=True))

    def rank(row: AssetDB) -> tuple[bool, int]:
        return row.db_status == AssetDB.GONE or row.pk in destroyed, -row.pk

    by_owner = defaultdict(list)
    for row in sorted(rows, key=rank):
        by_owner[row.db_owner_id].append((row.pk, row.db_key))
    return {pk: name for held in by_owner.values() for pk, name in _distinct(held).items()}


def _distinct(ranked: Iterable[tuple[int, str]]) -> dict[int, str]:
    labels, taken = {}, set()
    for pk, name in ranked:
        label, copies = name, 1
        while fold(label) in taken:
            copies += 1
            label = f"{name} ({copies})"
        taken.add(fold(label))
        labels[pk] = label
    return labels

"""Sheet adapters for games that keep a character's ratings in one Evennia Attribute."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast
from evennia.objects.models import ObjectDB
from evennia.utils.picklefield import dbsafe_decode

from influence.characters.sheets import Person
from influence.text.names import fold

_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,6}(?:\.0)?")


def stored(key: str, category: str | None, object_ids: Collection[int]) -> dict[int, str]:
    """One Attribute of many objects, still pickled: one query, and no object loaded."""
    links = ObjectDB.db_attributes.through.objects.filter(
        objectdb_id__in=object_ids,
        attribute__db_key=key,
        attribute__db_category=category,
        attribute__db_attrtype=None,
        attribute__db_value__isnull=False,
    )
    return dict(links.values_list("objectdb_id", Cast("attribute__db_value", TextField())))


class AttributeSheets:
    """Subclass this for another layout: name the Attribute, and write `ratings`."""

    attribute = "stats"
    category: str | None = None

    def __init__(self) -> None:
        # By object, the hash of the pickle last read and what it said. Unpickling is the slow part.
        self._last_read: dict[int, tuple[int, dict[str, int]]] = {}

    def ratings(self, value: Any) -> Iterable[tuple[str, Any]]:
        """Returns (trait, rating) pairs. Repeats are added up, and non-numbers ignored."""
        raise NotImplementedError

    def read(self, people: Sequence[Person]) -> Mapping[int, Mapping[str, int]]:
        ids = {person.object_id: person.id for person in people if person.object_id}
        pickles = stored(self.attribute, self.category, ids)
        return {ids[owner]: self._sheet(owner, pickle) for owner, pickle in pickles.items()}

    def _sheet(self, object_id: int, pickle: str) -> dict[str, int]:
        known = self._last_read.get(object_id)
        if known is None or known[0] != hash(pickle):
            totals: Counter[str] = Counter()
            for trait, rating in self.ratings(dbsafe_decode(pickle)):
                if _WHOLE_NUMBER.fullmatch(str(rating)):
                    totals[fold(trait)] += int(float(rating))
            known = self._last_read[object_id] = (hash(pickle), dict(totals))
        return known[1]


class TraitsContrib(AttributeSheets):
    """`evennia.contrib.rpg.traits`. A trait's `base` counts, and its passing modifiers do not."""

    attribute = "traits"
    category = "traits"

    def ratings(self, value: Any) -> Iterator[tuple[str, Any]]:
        for key, trait in _items(value):
            rating = _get(trait, "value" if _get(trait, "trait_type") == "trait" else "base")
            for name in {fold(key), fold(str(_get(trait, "name") or key))}:
                yield name, rating


class DiesIrae(AttributeSheets):
    """`db.stats[category][type][name]["perm"]`. `Allies(Police)` counts towards Allies."""

    categories = (
        "attributes",
        "abilities",
        "secondary_abilities",
        "backgrounds",
        "merits",
        "virtues",
        "pools",
    )

    def ratings(self, value: Any) -> Iterator[tuple[str, Any]]:
        groups = [group for name in self.categories for _, group in _items(_get(value, name))]
        # The game has been known to store one trait twice, in two spellings or two groups.
        entries = {
            fold(name): entry
            for group in (*groups, _get(value, "powers", "discipline"))
            for name, entry in _items(group)
        }
        for name, entry in entries.items():
            trait = name.partition("(")[0]
            for _, instance in _items(_get(entry, "instances")) or [("", entry)]:
                rating = _get(instance, "perm") if isinstance(instance, Mapping) else instance
                # Dots of the background, where our rules want the generation itself.
                is_dots = trait == "generation" and isinstance(rating, int)
                yield trait, 13 - rating if is_dots else rating


class PyReach(AttributeSheets):
    """`db.stats[group][name]`, and a merit's `dots`. `allies:police` counts towards Allies."""

    our_names = {"presence": "Charisma", "weaponry": "Melee", "retainer": "Retainers"}

    def ratings(self, value: Any) -> Iterator[tuple[str, Any]]:
        found = [*_items(_get(value, "attributes")), *_items(_get(value, "skills"))]
        for key, merit in _items(_get(value, "merits")):
            found.append((key.removeprefix("merit:").partition(":")[0], _get(merit, "dots")))
        for name, rating in found:
            yield self.our_names.get(name, name), rating


def _get(value: Any, *path: str) -> Any:
    """A host's sheet can hold None, or anything else, where a mapping belongs."""
    for key in path:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def _items(value: Any) -> list[tuple[str, Any]]:
    return [(str(key), each) for key, each in value.items()] if isinstance(value, Mapping) else []

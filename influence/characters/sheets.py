"""Reading a game's own character sheets, which we never write to.

INFLUENCE_SHEETS names the adapter. Without one, and for any trait that it does not give, our own
sheet counts: `Character.traits`.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple, Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from influence.core import threads
from influence.text.names import fold

_MOST_AT_ONCE = 200  # an adapter runs on the game's thread, even for a roll in the background


class Person(NamedTuple):
    id: int  # in our character table
    name: str
    object_id: int | None  # in Evennia's; None for an NPC, and negative on a softcode game


class SheetAdapter(Protocol):
    def read(self, people: Sequence[Person]) -> Mapping[int, Mapping[str, int]]:
        """By `Person.id`, each trait's permanent rating. Leave out whatever the game lacks.

        `people` may be hundreds, so read them all at once.
        """


def adapter() -> SheetAdapter | None:
    path = getattr(settings, "INFLUENCE_SHEETS", None)
    return _adapter(path) if path else None


def require_at_hand() -> None:
    """Raises if the adapter has yet to fetch the sheets. Call it before a job that reads them."""
    if source := adapter():
        source.read([])


def host_ratings(people: Sequence[Person], traits: Collection[str]) -> dict[int, dict[str, int]]:
    """Reads these traits from the game's sheets, and returns them in our spelling."""
    source = adapter()
    if source is None or not people:
        return {}
    renamed = getattr(settings, "INFLUENCE_TRAIT_NAMES", {})
    theirs = {trait: fold(name) for trait in traits if (name := renamed.get(trait, trait))}
    found = {}
    for start in range(0, len(people), _MOST_AT_ONCE):
        some = people[start : start + _MOST_AT_ONCE]
        for pk, sheet in threads.in_the_game(partial(source.read, some)).items():
            held = {fold(name): rating for name, rating in sheet.items()}
            found[pk] = {trait: held[name] for trait, name in theirs.items() if name in held}
    return found


@cache
def _adapter(path: str) -> SheetAdapter:
    made: SheetAdapter = import_string(path)()
    return made

"""Which characters a person may name. Every look-up by a typed name starts here.

A secret NPC is left out for a player who has not learned of it, so its name gets the same answer
as a made-up one.
"""

from collections.abc import Collection

from django.db.models import QuerySet

from influence.characters.models import Character
from influence.core import config
from influence.core.actor import Actor


class Discoveries:
    """The part that records what each character has learned of others."""

    def characters_known_to(self, reader: int) -> Collection[int]:
        raise NotImplementedError


def nameable(actor: Actor | None) -> QuerySet[Character]:
    """Everyone whom the actor may know of. With no actor, the game itself is asking."""
    return Character.objects.exclude(pk__in=unknown_to(actor))


def unknown_to(actor: Actor | None) -> set[int]:
    return set() if actor is None or actor.is_storyteller else unknown_to_player(actor.id)


def unknown_to_player(reader: int) -> set[int]:
    """NPCs know every name, since storytellers run them."""
    secret = set(Character.objects.filter(secret=True).values_list("pk", flat=True))
    if not secret or Character.objects.filter(pk=reader, npc=True).exists():
        return set()
    return secret.difference(*(p.characters_known_to(reader) for p in config.parts(Discoveries)))

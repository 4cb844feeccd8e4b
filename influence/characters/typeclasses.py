"""An optional mixin for a game's Character typeclass. The commands work without it."""

from typing import TYPE_CHECKING

from influence.characters.models import Character
from influence.core.actor import Actor
from influence.host import locks, roster
from influence.text.screens import Screen

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject


class InfluenceHandler:
    """`character.influence`: the way from a game's own code into the plugin."""

    def __init__(self, puppet: "DefaultObject") -> None:
        self._puppet = puppet

    @property
    def record(self) -> Character:
        """Our row for this character, read afresh."""
        return Character.objects.get(pk=roster.record_id(self._puppet))

    @property
    def actor(self) -> Actor:
        """This character as the services know it, in the role of whoever plays it now."""
        return roster.actor_for(self._puppet)

    def run(self, line: str) -> Screen:
        """Carries out a line such as "+assets", and returns the reply without showing it."""
        return locks.run_silently(self._puppet, line)


class InfluenceCharacterMixin:
    """Use as `class Character(InfluenceCharacterMixin, DefaultCharacter)`."""

    @property
    def influence(self) -> InfluenceHandler:
        return InfluenceHandler(self)

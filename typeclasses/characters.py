"""The ready-made game's characters."""

from evennia.objects.objects import DefaultCharacter

from influence.characters.typeclasses import InfluenceCharacterMixin


class InfluenceCharacter(InfluenceCharacterMixin, DefaultCharacter):
    """A character with an `influence` handler."""

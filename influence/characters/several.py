"""Finding the people in a typed list of names."""

from influence.characters import services
from influence.characters.models import Character
from influence.core.actor import Actor
from influence.errors import Refusal
from influence.text.arguments import UsageError, items


def find_several(actor: Actor, typed: str, most: int) -> list[Character]:
    """Commas separate names. So do spaces, where the words together are no one's name."""
    found: dict[int, Character] = {}
    for item in _at_most(items(typed), most):
        found |= {character.pk: character for character in _named(actor, item, most)}
    if not found:
        raise UsageError("Name at least one character.")
    _at_most([character.name for character in found.values()], most)
    return list(found.values())


def _named(actor: Actor, item: str, most: int) -> list[Character]:
    try:
        return [services.addressee(actor, item)]
    except Refusal as refusal:
        if " " not in item or refusal.code == "secret":
            raise
    return [services.addressee(actor, word) for word in _at_most(item.split(), most)]


def _at_most(names: list[str], most: int) -> list[str]:
    if len(names) > most:
        raise Refusal(f"Name up to {most} characters at a time. Split the list.")
    return names

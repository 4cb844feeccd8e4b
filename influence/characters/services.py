"""Keeping our character table in step with the game, and finding people in it."""

from collections.abc import Collection

from django.db.models import QuerySet

from influence.actor import Actor, Role
from influence.characters.models import Character
from influence.errors import Refusal
from influence.prepared import prepared
from influence.text import names


def register(object_id: int, name: str) -> Character:
    """Our record of a game object, made or renamed as needed."""
    character, _ = Character.objects.get_or_create(
        object_id=object_id, defaults={"name": name, "key": names.fold(name)}
    )
    if character.name != name:
        rename(object_id, name)
        character.name, character.key = name, names.fold(name)
    return character


def rename(object_id: int, name: str) -> None:
    Character.objects.filter(object_id=object_id).update(name=name, key=names.fold(name))


def retire(object_id: int) -> None:
    """The game's object is gone. A new character of the same name inherits nothing."""
    Character.objects.filter(object_id=object_id).update(
        object_id=None, status=Character.Status.RETIRED, last_role=Role.PLAYER
    )


def remember_role(character_id: int, role: Role, account_id: int | None) -> None:
    """Notes who plays this character, for staff notices. Pass the role without quelling."""
    Character.objects.filter(pk=character_id).update(last_role=role, account_id=account_id)


def find(typed: str, *, retired: bool = False) -> Character:
    """A character by name or unique prefix. Names are public.

    With `retired`, an exact name also finds someone who has left, if no one else has it now.
    """
    namesakes = called(names.fold(typed))
    present = [each for each in namesakes if each.status != Character.Status.RETIRED]
    if len(present) > 1:
        raise Refusal(f"Several characters are called {present[0].name}. Staff must rename one.")
    if present or (retired and namesakes):
        return (present or namesakes)[0]
    everyone = Character.objects.exclude(status=Character.Status.RETIRED)
    ids = dict(everyone.values_list("name", "pk"))
    fix = "Check the spelling."
    return Character.objects.get(pk=names.pick(typed, ids, "There is no character called", fix))


def names_of(character_ids: Collection[int]) -> dict[int, str]:
    return dict(Character.objects.filter(pk__in=character_ids).values_list("pk", "name"))


def own(actor: Actor) -> Character:
    return numbered(actor.id)[0]


def subject(actor: Actor, typed: str) -> Character:
    """Whose secrets a command is about: the actor's own, or anyone's for a storyteller."""
    if not typed or names.fold(typed) in ("me", names.fold(actor.name)):
        return own(actor)
    actor.require(Role.STORYTELLER)
    return find(typed, retired=True)


@prepared
def called(key: str) -> QuerySet[Character]:
    """Everyone who has had this folded name, newest first."""
    return Character.objects.filter(key=key).order_by("-pk")


@prepared
def numbered(character_id: int) -> QuerySet[Character]:
    return Character.objects.filter(pk=character_id)

"""Keeping our character table in step with the game, and finding people in it."""

from collections.abc import Collection

from django.db import transaction

from influence.characters import events, secrecy
from influence.characters.models import Character
from influence.core.actor import Actor, Role
from influence.errors import Refusal
from influence.text import names
from influence.text.escapes import printable
from influence.text.marks import mention


def register(object_id: int, name: str) -> Character:
    """Our record of a game object, made or renamed as needed."""
    name = printable(name)
    character, _ = Character.objects.get_or_create(
        object_id=object_id, defaults={"name": name, "key": names.fold(name)}
    )
    if character.name != name:
        rename(object_id, name)
        character.name, character.key = name, names.fold(name)
    return character


def rename(object_id: int, name: str) -> None:
    character = Character.objects.filter(object_id=object_id).exclude(name=name).first()
    if character is None:
        return
    old, is_sole = character.name, len(called(character.key)) == 1
    character.name, character.key = name, names.fold(name)
    with transaction.atomic():
        character.save(update_fields=["name", "key"])
        events.renamed.send(character, old=old, byline=old if is_sole else None)


def retire(object_id: int) -> None:
    """Records that the game's object is gone. A new character of the same name inherits nothing."""
    for character in Character.objects.filter(object_id=object_id):
        with transaction.atomic():
            remember_role(character.pk, Role.PLAYER, character.account_id)
            Character.objects.filter(pk=character.pk).update(object_id=None)
            set_status(character, Character.Status.RETIRED)


def set_status(character: Character, status: Character.Status) -> None:
    is_leaving = status == Character.Status.RETIRED != character.status
    character.status = status
    character.save(update_fields=["status"])
    if is_leaving:
        events.left.send(character)


@transaction.atomic
def remember_role(character_id: int, role: Role, account_id: int | None) -> None:
    """Notes who plays this character, for staff notices. Pass the role without quelling."""
    row = Character.objects.filter(pk=character_id)
    demoted = None if role else row.filter(last_role__gte=Role.STORYTELLER).first()
    row.update(last_role=role, account_id=account_id)
    if demoted:
        events.demoted.send(demoted)


def find(actor: Actor | None, typed: str, *, retired: bool = False) -> Character:
    """Finds a character whom the actor may know of, by name or unique prefix.

    With `retired`, an exact name also finds someone who has left, if no one else has it now.
    """
    known = secrecy.nameable(actor)
    namesakes = list(known.filter(key=names.fold(typed)).order_by("-pk"))
    present = [each for each in namesakes if each.status != Character.Status.RETIRED]
    if len(present) > 1:
        raise Refusal(
            f"Several characters are called {present[0].name}. Staff must rename one.",
            code="ambiguous",
        )
    if present or (retired and namesakes):
        return (present or namesakes)[0]
    everyone = known.exclude(status=Character.Status.RETIRED)
    ids = dict(everyone.values_list("name", "pk"))
    fix = "Check the spelling."
    return Character.objects.get(pk=names.pick(typed, ids, "There is no character called", fix))


def addressee(actor: Actor, typed: str) -> Character:
    """Finds someone who is about to be sent something in the actor's name."""
    to = find(actor, typed)
    if not to.last_role and actor.id in secrecy.unknown_to_player(to.pk):
        raise Refusal(
            f"That would tell {to.name} of {actor.name}, who is secret.",
            hint=f"To do that, first type {mention(f'+npc/reveal {actor.name}={to.name}')}.",
            code="secret",
        )
    return to


def in_play(actor: Actor) -> list[str]:
    """The names that the actor may know, for a list to choose from."""
    present = secrecy.nameable(actor).exclude(status=Character.Status.RETIRED)
    return list(present.order_by("key").values_list("name", flat=True))


def names_of(character_ids: Collection[int]) -> dict[int, str]:
    return dict(Character.objects.filter(pk__in=character_ids).values_list("pk", "name"))


def own(actor: Actor) -> Character:
    return numbered(actor.id)[0]


def subject(actor: Actor, typed: str) -> Character:
    """Whose secrets a command is about: the actor's own, or anyone's for a storyteller."""
    if not typed or names.fold(typed) in ("me", names.fold(actor.name)):
        return own(actor)
    actor.require(Role.STORYTELLER)
    return find(actor, typed, retired=True)


def called(key: str) -> list[Character]:
    """Everyone who has had this folded name, newest first. It includes secret NPCs."""
    return list(Character.objects.filter(key=key).order_by("-pk"))


def numbered(character_id: int) -> list[Character]:
    return list(Character.objects.filter(pk=character_id))

"""Keeps our character table in step with a softcode game's players.

Their `object_id` and `account_id` are negative, so neither can be mistaken for one of Evennia's.
"""

import hashlib
from datetime import datetime

from django.db import transaction

from influence.bot import wire
from influence.bot.models import SoftcodePlayer
from influence.characters import services
from influence.characters.models import Character
from influence.core.actor import Actor, Role
from influence.text import names
from influence.text.escapes import printable
from influence.web import links

# Any other word, such as an error from the game's function, grants nothing.
_ROLES = {"storyteller": Role.STORYTELLER, "staff": Role.STAFF, "owner": Role.STAFF}


def find(objid: str) -> SoftcodePlayer | None:
    present = SoftcodePlayer.objects.filter(objid=objid, dbref__isnull=False)
    return present.select_related("character").first()


def at(dbrefs: frozenset[int] | set[int]) -> list[SoftcodePlayer]:
    return list(SoftcodePlayer.objects.filter(dbref__in=dbrefs).select_related("character"))


def dbref_of(character_id: int) -> int | None:
    return SoftcodePlayer.objects.filter(pk=character_id).values_list("dbref", flat=True).first()


def known_dbrefs() -> set[int]:
    return set(filter(None, SoftcodePlayer.objects.values_list("dbref", flat=True)))


def actor(player: SoftcodePlayer, role: str, now: datetime) -> Actor:
    who = player.character
    return Actor(who.pk, who.name, _ROLES.get(role, Role.PLAYER), now, is_owner=role == "owner")


def reader(player: SoftcodePlayer, now: datetime) -> Actor:
    """For notices. The relay checks a storyteller's role again as it delivers."""
    who = player.character
    return Actor(who.pk, who.name, Role(who.last_role), now)


def owner(player: SoftcodePlayer, now: datetime) -> Actor:
    """For what is done on a player's behalf, with none of a storyteller's rights."""
    return Actor(player.pk, player.character.name, Role.PLAYER, now)


def number_for(key: str) -> int:
    return -int.from_bytes(hashlib.sha256(key.encode()).digest()[:7])


@transaction.atomic
def take_in(profile: wire.Profile) -> None:
    dbref, name = wire.dbref(profile.objid), printable(profile.name)
    player = SoftcodePlayer.objects.filter(objid=profile.objid).first()
    if player is None or player.dbref is None:
        forget(dbref)
        if player is None and profile.role == "none":
            return
        player = _enrol(player, profile.objid, name)
    services.rename(-player.pk, name)
    if profile.role == "none":
        links.revoke(player.pk)
    # An error is the same text for everyone, and must not make them one person.
    account = "" if profile.account.startswith("#-") else profile.account
    role = _ROLES.get(profile.role, Role.PLAYER)
    services.remember_role(player.pk, role, number_for(account or f"#{profile.objid}"))


@transaction.atomic
def forget(dbref: int) -> None:
    for player in SoftcodePlayer.objects.filter(dbref=dbref):
        services.retire(-player.pk)
        player.dbref = None
        player.save()


def _enrol(player: SoftcodePlayer | None, objid: str, name: str) -> SoftcodePlayer:
    """A destroyed player comes back if the game returns to an earlier dump."""
    if player is None:
        character = Character.objects.create(name=name, key=names.fold(name))
        player = SoftcodePlayer(character=character, objid=objid)
    Character.objects.filter(pk=player.pk).update(
        object_id=-player.pk, status=Character.Status.ACTIVE
    )
    player.dbref = wire.dbref(objid)
    player.save()
    return player

"""Short-lived, single-use links, for characters who have no Evennia login."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import TypedDict

from django.conf import settings
from django.db import transaction

from influence.characters import services as characters
from influence.characters.models import Character
from influence.core.actor import Actor, Role
from influence.errors import Refusal
from influence.text.marks import mention
from influence.web.models import WebLink

LINK_LASTS = timedelta(minutes=10)
PASS_LASTS = timedelta(hours=12)


class Pass(TypedDict):
    """What a used link leaves in the browser's session."""

    character: int
    role: int
    is_owner: bool
    until: float


def portal_address() -> str:
    if not (getattr(settings, "INFLUENCE_WEB", True) and settings.WEBSERVER_ENABLED):
        raise Refusal("This game has its web pages turned off. Ask staff about that.")
    local = f"http://{settings.SERVER_HOSTNAME}:{settings.WEBSERVER_PORTS[0][0]}"
    return f"{getattr(settings, 'INFLUENCE_WEB_ADDRESS', local).rstrip('/')}/influence/"


def issue(actor: Actor) -> str | None:
    """Returns a token that replaces any earlier one, or None if the character has a login."""
    character = characters.own(actor)
    if character.npc:  # a link would let a storyteller who plays act for it unchecked
        raise Refusal("An NPC has no login. Sign in as yourself, and act as it from its page.")
    if (character.object_id or 0) > 0:  # the bot numbers its players from -1 down
        return None
    token = secrets.token_hex(16)
    link = {"digest": _digest(token), "role": actor.role, "is_owner": actor.is_owner}
    WebLink.objects.update_or_create(
        character_id=actor.id, defaults={**link, "expires": actor.now + LINK_LASTS}
    )
    return token


@transaction.atomic
def redeem(token: str, now: datetime) -> Pass:
    link = WebLink.objects.select_for_update().filter(digest=_digest(token)).first()
    if link is None or link.expires <= now:
        raise Refusal(
            "That link has been used, or is too old. For a new one, type "
            f"{mention('+influence/web')} in the game."
        )
    until = (now + PASS_LASTS).timestamp()
    granted = Pass(character=link.pk, role=link.role, is_owner=link.is_owner, until=until)
    link.digest = f"used by {link.pk}"  # the row stays, so that `revoke` has something to take
    link.save()
    return granted


def revoke(character_id: int) -> None:
    """Ends the link and every browser's pass of a character whom the game has shut out."""
    WebLink.objects.filter(pk=character_id).delete()


def bearer(held: Pass, now: datetime) -> Actor | None:
    """A pass never gains a role, and loses one as soon as the game has seen it taken away."""
    character = next(iter(_welcome(held["character"])), None)
    if character is None or held["until"] <= now.timestamp():
        return None
    role = Role(min(held["role"], character.last_role))
    return Actor(character.pk, character.name, role, now, held["is_owner"] and role is Role.STAFF)


def _welcome(character: int) -> list[Character]:
    linked = Character.objects.filter(pk=character, pk__in=WebLink.objects.values("pk"))
    return list(linked.exclude(status=Character.Status.RETIRED))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()

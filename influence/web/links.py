"""Short-lived, single-use links, for characters who have no Evennia login."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import TypedDict

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from influence.actor import Actor, Role
from influence.characters import services as characters
from influence.characters.models import Character
from influence.errors import Refusal
from influence.prepared import prepared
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
    """A token that replaces any earlier one; or None, for a character who has a login."""
    if (characters.own(actor).object_id or 0) > 0:  # the bot numbers its players from -1 down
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
            "That link has been used, or is too old. For a new one, type +influence/web in the "
            "game."
        )
    until = (now + PASS_LASTS).timestamp()
    granted = Pass(character=link.pk, role=link.role, is_owner=link.is_owner, until=until)
    link.digest = f"used by {link.pk}"  # the row stays, so that `revoke` has something to take
    link.save()
    return granted


def revoke(character_id: int) -> None:
    """For one whom the game has shut out: ends their link, and every browser's pass."""
    WebLink.objects.filter(pk=character_id).delete()


def bearer(held: Pass, now: datetime) -> Actor | None:
    """A pass never gains a role, and loses one as soon as the game has seen it taken away."""
    character = next(iter(_welcome(held["character"])), None)
    if character is None or held["until"] <= now.timestamp():
        return None
    role = Role(min(held["role"], character.last_role))
    return Actor(character.pk, character.name, role, now, held["is_owner"] and role is Role.STAFF)


@prepared
def _welcome(character: int) -> QuerySet[Character]:
    linked = Character.objects.filter(pk=character, pk__in=WebLink.objects.values("pk"))
    return linked.exclude(status=Character.Status.RETIRED)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()

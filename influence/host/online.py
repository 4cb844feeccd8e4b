"""Who is online, and where they stand."""

from typing import TYPE_CHECKING

import evennia
from evennia.utils.ansi import strip_ansi

from influence.core.actor import Actor
from influence.core.wayin import Room
from influence.host import roster
from influence.text.escapes import printable

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject


def locate(actor: Actor) -> Room | None:
    puppets = {roster.record_id(puppet): puppet for puppet in characters()}
    room = puppets[actor.id].location if actor.id in puppets else None
    if room is None:
        return None
    present = frozenset(pk for pk, puppet in puppets.items() if puppet.location == room)
    return Room(room.pk, printable(strip_ansi(room.key)), present)


def characters() -> list["DefaultObject"]:
    puppets = {session.puppet for session in evennia.SESSION_HANDLER.values()}
    return [puppet for puppet in puppets if puppet and roster.is_character(puppet)]

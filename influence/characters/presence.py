"""Where a character stands, and who is with them."""

from influence.core import wayin
from influence.core.actor import Actor
from influence.core.wayin import Room


def room_of(actor: Actor) -> Room | None:
    return wayin.current.locate(actor)


def company(actor: Actor) -> frozenset[int]:
    room = room_of(actor)
    return room.present - {actor.id} if room else frozenset()

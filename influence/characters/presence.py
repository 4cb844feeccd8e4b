"""Where a character stands. A way in that has rooms adds a function to `locators`."""

from collections.abc import Callable
from dataclasses import dataclass

from influence.actor import Actor


@dataclass(frozen=True)
class Room:
    id: int
    name: str
    present: frozenset[int]  # the characters there who are online


locators: list[Callable[[Actor], Room | None]] = []


def room_of(actor: Actor) -> Room | None:
    return next(filter(None, (locate(actor) for locate in locators)), None)


def company(actor: Actor) -> frozenset[int]:
    room = room_of(actor)
    return room.present - {actor.id} if room else frozenset()

"""Who typed a line, in what role, and when."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from typing import Any

from influence.errors import Refusal
from influence.text.marks import advice, mention


class Role(IntEnum):
    PLAYER = 0
    STORYTELLER = 1
    STAFF = 2

    def require(self, needed: "Role") -> None:
        if self < needed:
            who = "staff" if needed is Role.STAFF else "storytellers"
            ask = advice(f" To ask them, use {mention('+request <title>=<text>')}.")
            if self is Role.STORYTELLER:
                ask = " That means the game's owner or an admin, and not a storyteller."
            raise Refusal(f"Only {who} can do that.{ask}", code="forbidden")


@dataclass(frozen=True, slots=True)
class Actor:
    """`id` is a row of our character table. `now` is when the line was typed."""

    id: int
    name: str
    role: Role
    now: datetime
    is_owner: bool = False  # of the game: the storyteller of last resort
    # Look-ups that several services need while one line is carried out.
    memo: dict[str, Any] = field(default_factory=dict, compare=False, repr=False, init=False)

    @property
    def is_storyteller(self) -> bool:
        return self.role >= Role.STORYTELLER

    def require(self, role: Role) -> None:
        """Call this before any look-up, so that a refusal says nothing of what exists."""
        self.role.require(role)


# Who is being answered, so that times can be shown in their zone. See characters/zones.py.
READER = ContextVar[Actor]("reader")


@contextmanager
def answering(actor: Actor) -> Iterator[None]:
    """A storyteller who acts as an NPC remains the reader."""
    before = READER.set(READER.get(actor))
    try:
        yield
    finally:
        READER.reset(before)

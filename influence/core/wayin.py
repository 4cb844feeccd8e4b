"""What the features ask of the way in that this process runs: Evennia's Server, or the bot."""

from dataclasses import dataclass
from datetime import datetime

from influence.core.actor import Actor
from influence.core.dispatch import Command


@dataclass(frozen=True)
class Room:
    id: int
    name: str
    present: frozenset[int]  # the characters there who are online


class WayIn:
    """The defaults are for a process to which no one is connected, such as a shell command."""

    host_names: frozenset[str] = frozenset()  # the names of the game's own commands
    renamed: tuple[tuple[str, str], ...] = ()  # our commands, with what it calls them
    commands: tuple[Command, ...] = ()  # switches that only it offers
    has_jobs = False  # the game's own jobs system gives each submission its number
    is_evennia = True  # a softcode game has its own logins and permissions
    has_notes = False  # the game's own notes are the assets

    def locate(self, actor: Actor) -> Room | None:
        return None

    def post_is_waiting(self, readers: set[int]) -> None:
        """Called after a commit that left notices for these characters."""

    def check_roles(self) -> None:
        """Looks again at who is a storyteller, since one who is demoted may never log in."""

    def heard_until(self, now: datetime) -> datetime:
        """The moment up to which it has handed over every line that was typed."""
        return now


current = WayIn()


def attach(way_in: WayIn) -> None:
    global current
    current = way_in

"""What a game's own code may call. `character` is always an Evennia character.

Call these on the Server's main thread, as from a command or a script. See also
`influence.signals`.
"""

from typing import TYPE_CHECKING

from evennia.objects.models import ObjectDB

from influence.characters.models import Character
from influence.core import config, limits
from influence.core.actor import Actor
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.services import cycles
from influence.cycles.windows.submissions import Submissions
from influence.host import locks, output, replies, roster
from influence.rulesets.v20.models import AssetDB
from influence.rulesets.v20.services import ratings as sheet_ratings
from influence.rulesets.v20.services import rows
from influence.text.escapes import expand
from influence.text.layout import as_text
from influence.text.screens import Screen

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject
    from evennia.server.serversession import ServerSession

__all__ = [
    "as_text",
    "assets",
    "character_of",
    "open_cycle",
    "ratings",
    "run",
    "show",
    "submit_form",
]


def submit_form(
    character: "DefaultObject", title: str, text: str, session: "ServerSession | None" = None
) -> bool:
    """Takes a request if it is an influence submission, and answers the player.

    True means that it was ours, even if it had faults: file nothing and say nothing. `title`
    and `text` are as typed, with %r or real line breaks.
    """
    title, text = expand(title).strip(), expand(text).strip()
    if not roster.is_character(character):
        return False
    if not config.parts(Submissions)[0].claims(roster.actor_for(character), title, text):
        return False

    def file(actor: Actor) -> Screen:
        locks.require(character, actor, "+influence")
        limits.within(text, limits.LINE_LENGTH, "That form")
        return config.parts(Submissions)[0].file(actor, title, text)

    replies.answer(character, session, file)
    return True


def run(character: "DefaultObject", line: str) -> Screen:
    """Carries out a line such as "+assets" with that character's role and locks. Shows nothing."""
    return locks.run_silently(character, line)


def show(character: "DefaultObject", screen: Screen) -> None:
    """Unlike `msg`, this lets no markup act on what players wrote."""
    output.show(screen, character.sessions.all())


def ratings(character: "DefaultObject") -> dict[str, int]:
    """A character's ratings as the rules read them: the game's own sheet overrides ours."""
    return sheet_ratings.of(Character.objects.get(pk=roster.record_id(character)))


def assets(character: "DefaultObject") -> list[AssetDB]:
    """Approved assets and current hires, each as its typeclass. They are the owner's secret."""
    cycle = open_cycle()
    present = rows.present_assets(cycle.number if cycle else 0)
    theirs = present.filter(db_owner_id=roster.record_id(character), db_status=AssetDB.APPROVED)
    return list(theirs.order_by("pk"))


def open_cycle() -> Cycle | None:
    """The window that is taking orders, with its `number` and `deadline`."""
    return cycles.open_or_none()


def character_of(character_id: int) -> "DefaultObject | None":
    """The Evennia character behind an id in a signal or on an asset. An NPC has none."""
    record = Character.objects.filter(pk=character_id)
    return ObjectDB.objects.filter(pk__in=record.values("object_id")).first()

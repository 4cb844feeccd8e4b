"""The one path from a typed line to its answer, for commands and pasted lines alike."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from evennia.utils import logger

from influence.core.actor import Actor
from influence.core.commits import durably
from influence.errors import Refusal
from influence.host import courier, output, roster
from influence.text.screens import Screen, refusal_screen

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject
    from evennia.server.serversession import ServerSession

APOLOGY = Refusal(
    "Sorry, something went wrong on our side. It has been logged.",
    hint="Check whether that took effect before you try again, and tell staff if it recurs.",
)


def answer(
    puppet: "DefaultObject",
    session: "ServerSession | None",
    carry_out: Callable[[Actor], Screen | None],
) -> None:
    """With no session, as when code runs the command, all of the character's sessions see it."""
    sessions = [session] if session else puppet.sessions.all()
    with courier.after_the_reply():
        try:
            with durably():
                screen = carry_out(roster.actor_for(puppet))
            if screen is not None:
                if screen.paste:
                    puppet.ndb.influence_pasting = True
                output.show(screen, sessions)
        except Refusal as refusal:
            output.show(refusal_screen(refusal), sessions)
        except Exception:
            # Not the line itself: logs have more readers than players' secrets should.
            logger.log_trace(f"Influence: a command from {puppet.dbref} failed.")
            output.show(refusal_screen(APOLOGY), sessions)

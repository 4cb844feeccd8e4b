"""+request, +myjobs, +jobs and +bug. Importing the switches fills the shared tables."""

from influence.core.actor import Actor
from influence.core.dispatch import Command
from influence.requests import screens
from influence.requests.commands import (
    correcting,  # noqa: F401
    lists,  # noqa: F401
    staff,  # noqa: F401
)
from influence.requests.commands.player import title_and_text
from influence.requests.commands.tables import JOBS, MYJOBS, REQUEST
from influence.requests.services import filing
from influence.text.screens import Screen

BUG = Command("+bug", "Tells the staff that something is broken.")
COMMANDS: tuple[Command, ...] = (REQUEST, MYJOBS, JOBS, BUG)


@BUG.switch("")
def report_bug(actor: Actor, arguments: str) -> Screen:
    """+bug <title>=<text>

    Files a request in the BUG bucket. Say what you typed, what happened and what you expected.

    Example: +bug Pawn shop exit=Going north from the shop leads nowhere.
    """
    return screens.filed(actor, filing.file(actor, "BUG", *title_and_text(arguments)))

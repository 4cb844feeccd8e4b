"""+request, +myjobs, +jobs and +bug. Importing the switches fills the shared tables."""

from influence.actor import Actor
from influence.dispatch import Command
from influence.requests import list_switches, screens, services, staff_switches  # noqa: F401
from influence.requests.player_switches import title_and_text
from influence.requests.tables import JOBS, MYJOBS, REQUEST
from influence.text.screens import Screen

BUG = Command("+bug", "Tells the staff that something is broken.")
COMMANDS: tuple[Command, ...] = (REQUEST, MYJOBS, JOBS, BUG)


@BUG.switch("")
def report_bug(actor: Actor, arguments: str) -> Screen:
    """+bug <title>=<text>

    Files a request in the BUG bucket. Say what you typed, what happened and what you expected.

    Example: +bug Pawn shop exit=Going north from the shop leads nowhere.
    """
    return screens.filed(services.file(actor, "BUG", *title_and_text(arguments)))

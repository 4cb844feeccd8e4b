"""The game in which every help example is run."""

from contextlib import contextmanager
from pathlib import Path

from django.db import transaction

from influence.catalog import commands
from influence.characters import presence

FORM = "Resource Name: Jace%rAction: Gather Information on Gina%rExpected Dice: 8"
BROKERING_FORM = (
    "Power Brokering Used: Y%rExplanation: 1 die to Law Enforcement%r"
    "Resource Name: Captain Reyes%rAction: Get a warrant.%rExpected Dice: 7"
)

_SETTING_UP = [
    ("Mack", "+note/add Haven=A basement."),
    ("Staff", "+note/approve Mack/Haven"),
    ("Mack", "+note/add Plan=Wait."),
    ("Staff", "+influence/set Mack=Resources 5, Manipulation 4, Domain 2, Backup 1"),
    ("Mack", "+note/add Backup/Crew=Level: 1"),
    ("Staff", "+note/approve Mack/Crew"),
    ("Staff", "+domain/add The Garage"),
    ("Staff", "+domain/owner The Garage/Mack=2"),
    ("Staff", "+domain/found The Chantry=Gina"),
    ("Staff", "+npc/add The Sheriff"),
    ("Staff", "+influence/grant Mack=Gina/Resources"),
    ("Staff", "+cycle/rumor Media=The paper is for sale."),
    ("Mack", f"+influence/submit {FORM}"),
    ("Mack", "+influence/add Crew=secure The Garage"),
    ("Staff", "+cycle/tell Gina=A knock at the door."),
    ("Staff", "+cycle/answer Mack/1=A man in grey."),
]


def every_switch():
    return [(command, switch) for command in commands() for switch in command.switches]


def label(command, switch):
    return f"{command.name}/{switch.names[0]}".rstrip("/")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def stages(game, monkeypatch):
    """Takes the game through a cycle, pausing at each state in which some command applies."""
    room = presence.Room(1, "The Bar", frozenset())
    monkeypatch.setattr(presence, "locators", [lambda actor: room])
    mack, staff = game["Mack"], game.staff
    mack.does("+request Rent=Is it due?")
    mack.does("+request Keys=Lost them.")
    staff.does("+job/close 2")
    yield "before the first window"
    game.load(Path(__file__).parent / "forms" / "world.yaml")
    for who, line in _SETTING_UP:
        game[who].does(line)
    yield "open"
    mack.does("+influence/hire Lefty=spy 1")
    mack.does(f"+influence/submit {BROKERING_FORM}")
    yield "with a hire, and a form to confirm"
    staff.does("+cycle/close")
    with undone():
        mack.does("+influence/add Owl=scout Port Houston")
        yield "closed"
    staff.does("+cycle/resolve")
    yield "draft"
    staff.does("+cycle/publish")
    yield "published"


def screens(person, lines):
    seen = {"notices": person.notices()}
    for line in lines:
        with undone():
            seen[line] = person.sees(line)
    return seen

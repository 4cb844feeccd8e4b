"""The game in which every help example is run."""

import re
from contextlib import contextmanager
from pathlib import Path

from django.db import transaction

from influence.catalog import commands
from influence.core import wayin
from influence.core.wayin import Room
from tests import ids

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
    ("Staff", "+influence/set The Sheriff=Backup 1"),
    ("Staff", "+npc/add The Bishop=secret"),
    ("Staff", "+influence/set The Bishop=Spies 1"),
    ("Staff", "+note/add The Bishop/Spies/Rats=Level: 1"),
    ("Staff", "+influence/grant Mack=Gina/Resources"),
    ("Staff", "+cycle/rumor Media=The paper is for sale."),
    ("Mack", f"+influence/submit {FORM}"),
    ("Mack", "+influence/add Crew=secure The Garage"),
    ("Staff", "+cycle/tell Gina=A knock at the door."),
    ("Staff", "+cycle/answer Mack/1=A man in grey."),
]
_WORKING_TOGETHER = [
    ("Staff", "+project/start Mack/Museum Board=12"),
    ("Staff", "+project/start Gina/Casino=10"),
    ("Staff", "+project/reveal Casino=Mack"),
    ("Gina", "+project/share Casino=Mack"),
    ("Mack", "+project/work Museum Board=1"),
    ("Mack", "+assets/share Jace=Gina"),
    ("Gina", "+influence/accept Mack"),
]


def every_switch():
    return [(command, switch) for command in commands() for switch in command.switches]


def label(command, switch):
    return f"{command.name}/{switch.names[0]}".rstrip("/")


@contextmanager
def undone():
    rewind_ids = ids.as_they_are()
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    rewind_ids()


def stages(game, monkeypatch):
    """Takes the game through a cycle, pausing at each state in which some command applies."""
    room = Room(1, "The Bar", frozenset())
    monkeypatch.setattr(wayin.current, "locate", lambda actor: room)
    mack, staff = game["Mack"], game.staff
    mack.does("+request Rent=Is it due?")
    mack.does("+request Keys=Lost them.")
    staff.does("+job/close 2")
    with undone():
        mack.does("+myjob/add 1=Any night after Tuesday.")
        mack.does("+request Rent=Or is it not?")
        staff.does("+job/discuss 1=It is.")
        staff.does("+job/reply 1=Soon.")
        yield "with a conversation"
    yield "before the first window"
    game.load(Path(__file__).parent / "forms" / "world.yaml")
    for who, line in _SETTING_UP:
        game[who].does(line)
    yield "open"
    with undone():
        mack.does("+influence/remove 2")
        mack.does("+influence/edit 1=Crew=teach Gina a lesson that she will not forget")
        yield "with a question"
    with undone():
        for who, line in _WORKING_TOGETHER:
            game[who].does(line)
        yield "with projects"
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
        if line == "+cycle/undo":  # the tags of turns are random
            seen[line] = re.sub(r"!\w+", "!", seen[line])
    return seen

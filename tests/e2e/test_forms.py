"""Forms pasted over real telnet."""

import re

import pytest

from influence.text.escapes import as_typed
from tests.forms.reading import FORMS

FORM = (FORMS / "ok-plain-us-dates.txt").read_text().replace("WINDOW", "03/01/2027 – 03/21/2027")


@pytest.fixture(scope="module")
def live(module_games):
    return module_games.start(world=FORMS / "world.yaml")


def test_a_form_of_three_hundred_lines_arrives_whole(live):
    detail = [f"Ask {n} |r of them." for n in range(300 - FORM.count("\n"))]
    form = FORM.replace("meeting?", "\n".join(["meeting?", *detail]))
    mack = live.login("Mack")
    assert "Submitted 2 orders" in mack.send(f"+influence/paste\n{form}.")
    shown = live.login("Storyteller").send("+cycle/view Mack/1")
    assert [line for line in detail if line not in shown] == []


def test_a_form_is_pasted_across_a_reload(live):
    first, second = FORM.replace("Expected Dice: 8", "Expected Dice: 9").split("Action 2:")
    mack = live.login("Mack")
    mack.send(f"+influence/paste\n{first}Action 2:")
    live.reload(live.login("Staff"))
    reply = mack.send(f"{second}.")
    assert "Submitted 2 orders" in reply
    assert "Owl scouts Port Houston: 9 dice" in reply
    assert "Traceback" not in live.logs


RAMBLING = """\
Hey all! Sorry, long week, so this one is a bit of a mess.

Things have been too quiet, so I would like Abuela Rosa to find out who Odessa has been \
meeting. Tinno should find out who is on Beaumont's payroll, with both of my Influence dice.

As for the Night Shift, Cole needs to be taught a lesson.

Thanks for running this!"""


def test_a_rambling_form_needs_one_answer_and_no_ruling(games):
    game = games.start("demo")
    marisol, staff = game.login("Marisol"), game.login("Staff")
    reply = " ".join(marisol.send("+request stuff for January=" + as_typed(RAMBLING)).split())
    for said in (
        "Submitted 3 orders",
        "1. Abuela Rosa gathers information on Odessa",
        "2. Tino uncovers the assets of Beaumont: 8 dice (6 base + 2 Influence)",
        '"Tinno" is read as Tino',
        "1) Night Shift attacks Cole",
        "Thanks for running this!",
    ):
        assert said in reply
    (answer,) = re.findall(r"\+influence/pick \d=1", reply)
    assert "3. Night Shift attacks Cole" in marisol.send(answer)
    staff.send("+cycle/resolve now")
    assert not re.search(r"(Read|Call) +Marisol", staff.send("+cycle/queue"))
    assert "published" in staff.send("+cycle/publish")
    report = marisol.send("+influence/report")
    assert all(asset in report for asset in ("Abuela Rosa", "Tino", "Night Shift"))
    assert "lapsed" not in report.lower()

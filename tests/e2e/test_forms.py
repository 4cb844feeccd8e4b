"""Forms pasted over real telnet."""

import pytest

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

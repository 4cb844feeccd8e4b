import pytest
from django.db import transaction

from influence.core.actor import Role
from influence.requests.commands.tables import JOBS
from influence.requests.services import pages

NAMES = ("+request", "+myjob", "+job")


def transcript(person, lines):
    """What the person would see from each line alone, leaving the game as it was."""
    seen = []
    for line in lines:
        with transaction.atomic():
            seen.append((person.sees(line), person.notices()))
            transaction.set_rollback(True)
    return seen


def every_switch(*arguments):
    return [
        f"+job/{switch.names[0]} {typed}".replace("/ ", " ")
        for switch in JOBS.switches
        for typed in arguments
    ]


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    ("who", "role"), [("Mack", Role.PLAYER), ("Mack", Role.STORYTELLER), ("Gina", Role.PLAYER)]
)
def test_a_private_remark_changes_nothing_that_a_party_sees(game, who, role, closed, monkeypatch):
    monkeypatch.setattr(pages, "SIZE", 3)
    mack, _ = game.join("Mack", role), game["Gina"]
    mack.does("+request Haven=May I?")
    mack.does("+request Car=And this?")
    mack.does("+myjob/cc 1=Gina")
    if closed:
        game.staff.does("+job/deny 1")
    game[who].does("+myjobs/catchup")
    game.wait(hours=3)
    lines = [*every_switch("", "1", "1 page 2", "sheriff"), "+myjobs", "+myjobs/search sheriff"]
    before = transcript(game[who], lines)
    for line in ("+job/add", "+job/comment", "+job/discuss", "+myjob/add"):
        assert "Only storytellers can see it" in game.staff.does(f"{line} 1=The Sheriff knows.")
    assert transcript(game[who], lines) == before
    assert "The Sheriff knows." in game.storyteller.does("+job 1")
    assert "Haven" in game.storyteller.does("+jobs/search sheriff")


def test_anothers_request_answers_like_a_missing_one(game):
    mack, gina = game["Mack"], game["Gina"]
    lines = [*every_switch("", "1", "1=Mack", "Gina", "docks"), *(f"{name} 1" for name in NAMES)]
    before = transcript(mack, lines)
    gina.does("+request Plan=Burn the docks.")
    game.staff.does("+job/reply 1=Which docks?")
    assert transcript(mack, lines) == before


def test_on_their_own_request_a_storyteller_is_just_the_player(game):
    teller = game.storyteller
    teller.does("+request XP=Please.")
    for line in ("approve 1", "deny 1", "claim 1", "discuss 1=x", "due 1=3d", "status 1=hold"):
        assert "is your own" in teller.cannot(f"+job/{line}")
    assert "Replied to" in teller.does("+job/add 1=Pretty please.")
    assert "it is their own" in game.staff.cannot("+job/assign 1=Storyteller")
    assert "Withdrew" in teller.does("+job/close 1")

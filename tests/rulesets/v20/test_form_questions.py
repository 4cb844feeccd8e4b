"""Orders in plain words, and the questions that they leave open."""

import pytest

from influence.cycles.windows.models import Order
from tests.forms.reading import action
from tests.forms.sending import VAGUE, mack, stored, submit

__all__ = ["mack"]


def actions():
    return [given.get("action") for _, given, _ in stored()]


def test_a_question_is_settled_by_one_pick(mack):
    assert "1) Dock Boys attacks Gina" in mack.does(submit(VAGUE))
    assert "+influence/pick 1=1" in mack.does("+influence")
    assert "Action Type: unclear" in mack.does("+influence/form")
    mack.pastes("+influence/paste", mack.sees("+influence/form"))
    assert actions() == [None]
    mack.cannot("+influence/pick 1=9")
    mack.does("+influence/pick 1=1")
    mack.cannot("+influence/pick 1=1", "no-question")
    assert "Action Type: attack" in mack.does("+influence/form")
    mack.does(submit(VAGUE))
    assert actions() == ["attack"]


def test_an_open_question_reaches_the_desk_and_repeats_as_it_was_settled(game, mack):
    mack.does(submit(VAGUE))
    game.staff.does("+cycle/resolve now")
    assert "1) Dock Boys attacks Gina" in game.storyteller.does("+cycle/next")
    game.storyteller.does("+cycle/rule =pick 1")
    assert Order.objects.get().result
    game.staff.does("+cycle/publish anyway")
    mack.does("+influence/repeat")
    assert Order.objects.get(cycle=2).given["action"] == "attack"
    mack.cannot("+influence/repeat")
    mack.does("+influence/remove 1")
    assert "repeats" in mack.does(submit("Dock Boys: same as last month"))
    assert Order.objects.get(cycle=2).given["action"] == "attack"


def test_repeating_does_not_give_away_a_storytellers_secret_aim(game, mack):
    mack.does(submit(action("Owl", "Do that thing we talked about.", "Action Type: unclear")))
    game.storyteller.does("+cycle/rule Mack/Owl=action surveil Gina/Whisper")
    game.play_cycle()
    mack.does("+influence/repeat")
    assert Order.objects.get(cycle=2).unread


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Owl=Follow Gina, but stay out of Port Houston +1", "Owl surveils Gina: 9 dice"),
        ("Reyes=find out who is on Gina's payroll", "Captain Reyes uncovers the assets of Gina"),
        ("Jace=I want to know where Bo sleeps", "Jace gathers information on Bo"),
        ("Boys=teach Gina a lesson that she will not forget", "1) Dock Boys attacks Gina"),
    ],
)
def test_plain_words_after_add_are_read_as_prose(mack, line, said):
    assert said in mack.does(f"+influence/add {line}")
    assert stored()[0][2] == line.partition("=")[2]


def test_yes_takes_the_only_reading(mack):
    mack.does(submit(VAGUE))
    order = Order.objects.get()
    order.given["choices"] = order.given["choices"][:1]
    order.save()
    mack.does("+influence/pick 1=yes")
    assert actions() == ["attack"]


def test_a_guard_that_is_ruled_to_be_on_its_owner_says_so(game, mack):
    mack.does("+influence/add Boys=beat up Remy")
    mack.does("+influence/submit")
    game.staff.does("+cycle/resolve now")
    game.staff.does("+cycle/rule Mack/Dock Boys=action defend Mack")
    game.staff.does("+cycle/publish anyway")
    assert "defends Mack" in mack.does("+influence/report")

"""Power Brokering and hires, as a form asks for them."""

import pytest

from tests.forms.reading import action
from tests.forms.sending import BROKERING, held, mack, numbers, submit

__all__ = ["mack"]


def roll(monkeypatch, face):
    monkeypatch.setattr("influence.dice.streams.faces", lambda _, __, dice: (face,) * dice)


@pytest.mark.parametrize(
    "explanation",
    [
        "Converting two Influence from Underworld to Law Enforcement.",
        "I have 3 Influence and am moving 2 dice to the police.",
        "",
    ],
)
def test_brokering_waits_to_be_confirmed(mack, monkeypatch, explanation):
    roll(monkeypatch, 9)
    assert "brokers 2 dice to Law Enforcement" in mack.does(submit(BROKERING.format(explanation)))
    assert (numbers(), list(held())) == ([2], [1])
    reply = mack.does("+influence/confirm")
    assert (numbers(), held()) == ([1, 2], {})
    assert "Success" in reply
    assert "8 dice (6 base + 2 Influence)" in reply
    assert "No form of yours is waiting" in mack.cannot("+influence/confirm")
    assert "Submitted 2 orders" in mack.does(submit(BROKERING.format(explanation)))


def test_failed_brokering_returns_the_orders_that_needed_it(mack, monkeypatch):
    roll(monkeypatch, 2)
    mack.does(submit(BROKERING.format("2 dice to Law Enforcement")))
    reply = mack.does("+influence/confirm")
    assert "Failure" in reply
    assert numbers() == [2]
    assert "outside Mack's areas" in held()[1]
    mack.does(submit(BROKERING.format("Again!")))
    mack.cannot("+influence/confirm")
    assert "Submitted 2 orders" in mack.does("+influence/mend 1/Influence Dice=0")


def test_a_faulty_form_spends_no_brokering(mack):
    assert "to spare, not 4" in mack.does(submit(BROKERING.format("4 dice to Law Enforcement")))
    mack.cannot("+influence/confirm")
    mended = mack.does("+influence/mend Brokering Explanation=2 dice to Law Enforcement")
    assert "+influence/confirm" in mended


@pytest.mark.parametrize(
    ("explanation", "actions", "hired"),
    [
        (
            "Hiring a level 3 Underworld ally.",
            action("Knuckles", "Steal it.", "Expertise: Theft", "Dice: 8"),
            ["Knuckles takes an action: 8 dice (6 base + 2 Theft)"],
        ),
        (
            "I pay a stringer.",
            action("Pip", "Gather on Bo", "Type: Contact", "Area: Media")
            + action("Jace", "Gather"),
            ["Pip gathers information on Bo", "Jace gathers"],
        ),
        (
            "A spy named Moth and a Media contact called Pip.",
            action("Moth", "Tail Bo") + action("Pip", "Listen for rumors"),
            ["Moth surveils Bo: 6 dice", "Pip listens"],
        ),
        (
            "Buying a level 3 spy.",
            action("Hired spy", "Tail Bo", "Dice: 8"),
            ["Hired spy surveils Bo: 8 dice"],
        ),
    ],
)
def test_hires(mack, explanation, actions, hired):
    form = submit(f"Resources Used: Yes\nExplanation: {explanation}\n{actions}")
    reply = mack.does(form)
    assert [each for each in ["Hired:", *hired] if each not in reply] == []
    assert "Hired:" not in mack.does(form)


@pytest.mark.parametrize(
    ("actions", "fault"),
    [
        (action("Moth", "Tail Bo", "Type: Level 5 Spy"), "Hiring Moth:"),
        (action("Moth", "Tail Bo"), "Give its Type of Resource"),
        (action("Moth", "Attack Bo", "Type: Spy"), "Moth cannot attack"),
        (action("Jayce", "Gather", "Type: Contact", "Area: Media"), "is read as Jace"),
    ],
)
def test_a_faulty_form_hires_no_one(mack, actions, fault):
    before = mack.sees("+assets")
    reply = mack.does(submit(f"Resources Used: Y\n{actions}"))
    assert fault in reply
    assert 'no asset called "Moth"' not in reply
    assert mack.sees("+assets") == before


def test_brokering_and_a_hire_need_no_labels(mack):
    form = (
        "I'm using Power Brokering to move 2 dice to Law Enforcement.\n"
        "I am also hiring a level 1 spy named Moth.\n"
        "Reyes: uncover Gina's assets, 8 dice\nMoth: tail Bo"
    )
    assert "Hired: Moth" in mack.does(submit(form))
    assert (numbers(), list(held())) == ([2], [1])
    mack.does("+influence/confirm")

"""Mending a form's faulty actions, and undoing a form."""

import re

import pytest

from tests.forms.reading import action
from tests.forms.sending import (
    JACES_POOL,
    held,
    mack,
    numbers,
    sample,
    stored,
    submit,
)

__all__ = ["mack"]


def test_faults_are_mended_one_at_a_time(mack):
    mack.does(submit(sample("bad-three-faults")))
    mack.does("+influence/edit 1=gather Bo")
    mack.does("+influence/mend Action 2=drop")
    assert list(held()) == [3]
    assert "3. Captain Reyes takes an action: 6 dice" in mack.does("+influence/mend 3/dice=6")
    assert (numbers(), held()) == ([1, 3], {})
    assert stored()[0][1]["target"]["label"] == "Bo"


def test_a_mend_does_not_touch_an_order_that_has_taken_its_number(mack):
    mack.does(submit(action("Owl", "Tail Bo")))
    mack.does("+influence/remove 1")
    mack.does("+influence/add Jace=rumors")
    before = stored()
    mack.cannot("+influence/mend 1/Dice=9")
    assert stored() == before


def test_a_faulty_action_can_be_edited_or_removed(mack):
    mack.does(submit(action("Zed", "Tail Bo, gently.") + action("Owl", "Attack Bo") * 2))
    assert (numbers(), list(held())) == ([], [1, 2, 3])
    assert "4. Jace" in mack.does("+influence/add Jace=rumors")
    assert "needs an asset" in mack.cannot("+influence/edit 1=surveil Bo")
    mack.does("+influence/edit 1=Manny=surveil Bo")
    mack.does("+influence/edit 2=scout Port Houston")
    mack.does("+influence/remove 3")
    assert (numbers(), held()) == ([1, 2, 4], {})
    assert stored()[0][2] == "Tail Bo, gently."


def test_an_asset_keeps_its_order_if_its_new_action_is_faulty(mack):
    mack.does(submit(action("Owl", "Tail Bo")))
    before = stored()
    mack.does(submit(action("Owl", "Attack Bo")))
    assert (stored(), list(held())) == (before, [2])
    mack.does("+influence/mend 2/Action=Scout Port Houston")
    assert ([given["action"] for _, given, _ in stored()], held()) == (["scout"], {})


def test_the_offered_mend_of_a_window_works(mack):
    offered = re.search(
        r"\+influence/mend window=\S+ - \S+", mack.cannot(submit(sample("bad-old-window")))
    )
    assert JACES_POOL in mack.does(offered[0])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("9/Action=x", "no action 9"),
        ("1/Colour=red", "Say which field"),
        ("1=", "Say which field"),
        ("Dice=8", "put its number first"),
        ("1/Action", "an equals sign"),
    ],
)
def test_a_bad_mend_says_why(mack, line, reason):
    assert "no form yet" in mack.cannot("+influence/mend 1=drop")
    mack.does(submit(action("Owl", "Tail Bo")))
    assert reason in mack.cannot(f"+influence/mend {line}")


def test_a_form_replaces_only_what_it_names_and_undo_brings_that_back(mack):
    mack.cannot("+influence/undo", "nothing-to-undo")
    mack.does("+influence/add Boys=secure Blue Room standing")
    mack.does(submit(action("Owl", "Tail Bo", "Dice: 11") + action("Jace", "Gather on Bo")))
    jace, guard, owl = first = sorted(stored(), key=lambda row: row[1]["action"])
    assert "Owl surveils Bo" in mack.does(submit(action("Owl", "Scout Port Houston")))
    second = stored()
    assert [row in second for row in (guard, owl, jace)] == [True, False, True]
    mack.does("+influence/undo")
    assert stored() == sorted(first)
    mack.does("+influence/undo")
    assert stored() == second
    mack.does("+influence/remove all")
    mack.does("+influence/undo")
    assert stored() == second

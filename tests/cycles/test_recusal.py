"""A storyteller who also plays: Sam runs the desk, and Bob is on the same account."""

import pytest

from influence.actor import Role
from influence.characters import services as characters


@pytest.fixture
def sam(feud):
    sam = feud.join("Sam", Role.STORYTELLER, account=900)
    characters.remember_role(feud["Bob"].character.pk, Role.STORYTELLER, 900)
    return sam


def test_orders_by_and_against_their_character_leave_no_gap(feud, sam):
    feud["Ann"].does("+influence/add Mob=attack Cat")
    shown = sam.does("+cycle/view")
    assert "1 order" in shown
    assert "Ann/1 Mob attacks Cat" in shown
    sam.does("+cycle/rule Ann/1=difficulty 8")
    assert "difficulty 8" in feud.staff.does("+cycle/view Ann/3")
    assert "Gus" not in sam.does("+job 1") + sam.does("+cycle/log")


def test_a_submission_with_nothing_for_them_is_not_there(feud, sam):
    assert "Influence Submission" not in sam.does("+jobs")
    assert sam.cannot("+job 1") == sam.cannot("+job 77").replace("77", "1")
    assert sam.cannot("+cycle/view Ann") == sam.cannot("+cycle/view Cat").replace("Cat", "Ann")


@pytest.mark.parametrize(
    ("bobs", "cats"),
    [
        ("Ida=counterintel Ann", "Eli=gather Ann"),
        ("Ida=scout Cafe", "Eli=gather at Docks"),
        ("Ida=scout Cafe", "Eli=rumors Chantry"),
        ("Ida=scout Cafe", "Eli=rumors: Anything on Bob?"),
    ],
)
def test_so_is_whatever_meets_their_guards_places_or_name(feud, sam, bobs, cats):
    feud["Cat"].does(f"+influence/add {cats}")
    feud["Cat"].does("+influence/submit")
    feud["Bob"].does(f"+influence/add {bobs}")
    assert "No orders were submitted" in sam.does("+cycle/view")


def test_and_a_guard_that_their_own_order_will_meet(feud):
    characters.remember_role(feud["Ann"].character.pk, Role.STORYTELLER, 900)
    assert "no submitted orders" in feud.join("Sam", Role.STORYTELLER, 900).cannot(
        "+cycle/view Bob"
    )


def test_a_declared_alt_counts_and_cannot_be_undeclared_by_its_player(feud):
    assert "Ann/1" in feud.staff.does("+cycle/view")
    feud.staff.does("+cycle/alt Bob")
    assert "Ann/1" not in feud.staff.does("+cycle/view")
    assert "another storyteller" in feud.staff.cannot("+cycle/alt Bob=none")


def test_they_can_still_resolve_and_publish(feud):
    feud.staff.does("+cycle/alt Bob")
    summary = feud.staff.does("+cycle/resolve now")
    assert "0 orders" in summary
    assert "Gus" not in summary
    assert "Gus" not in feud.staff.does("+cycle/preview Ann")
    assert "your own" in feud.staff.cannot("+cycle/preview Bob")
    assert "to follow" not in feud.staff.does("+cycle/publish")
    assert "disabled" in feud["Bob"].does("+assets")


def test_a_ruling_cannot_turn_an_order_on_their_character(feud, sam):
    feud["Cat"].does("+influence/submit Resource Name: Eli%rAction: Gather on Ann")
    assert "your own character" in sam.cannot("+cycle/rule Cat/1=target Bob")
    assert "on Ann" in feud.staff.does("+cycle/view Cat/1")


def test_the_owner_gets_what_no_one_else_may_and_that_is_logged(feud):
    feud.staff.is_owner = True
    feud.staff.does("+cycle/alt Bob")
    feud.staff.cannot("+cycle/view Ann/1")
    feud.storyteller.does("+cycle/alt Ann")
    feud.staff.does("+cycle/rule Ann/1=difficulty 7")
    assert "as the owner, since no other storyteller may" in feud.staff.does("+cycle/log rulings")


def test_changing_orders_after_reading_others_is_flagged(feud, sam):
    feud["Bob"].does("+influence/edit 1=+1")
    assert "Nothing is logged" in feud.staff.does("+cycle/log flags")
    sam.does("+cycle/view")
    feud["Bob"].does("+influence/edit 1=+0")
    assert "Bob changed their own orders for cycle 1" in feud.staff.does("+cycle/log flags")


@pytest.mark.parametrize(
    "line",
    [
        "+influence/set Bob/Wits=5",
        "+influence/grant Bob=Ann/Dee",
        "+note/approve Bob/Plan",
        "+cycle/tell Bob=Hello",
        "+cycle/plot Bob",
        "+cycle/plot Docks",
        "+domain/set Docks=secret yes",
        "+domain/scene Docks=Ann",
    ],
)
def test_they_cannot_judge_their_own(feud, sam, line):
    feud["Bob"].does("+note/add Plan=Wait.")
    assert "own" in sam.cannot(line)
    feud.staff.does(line)

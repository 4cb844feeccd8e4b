"""What newcomers type, which the help does not show."""

import pytest

from influence.core.actor import Role
from influence.cycles.windows.models import Order


def answers():
    return list(Order.objects.exclude(answer="").values_list("answer", flat=True))


def test_an_answer_may_hold_an_equals_sign_but_a_misspelt_name_is_no_answer(draft):
    teller, words = draft.storyteller, "Well, the licence is pulled. No booze = no customers."
    teller.does("+cycle/claim Ann/Dee")
    teller.cannot("+cycle/answer Bbo=His own secret.", "not-found")
    teller.cannot("+cycle/answer No booze = no customers.", "not-found")
    assert answers() == []
    teller.does(f"+cycle/answer {words}")
    assert answers() == [words]
    assert "+cycle/unanswer" in teller.cannot("+cycle/undo", "usage")


@pytest.mark.parametrize(
    ("text", "warned"),
    [("Ida saw it.", True), ("Gus and Hal saw it.", False), ("In Idaho.", False)],
)
def test_an_answer_that_names_an_unknown_asset_gets_a_warning(draft, text, warned):
    assert ("names Bob/" in draft.storyteller.does(f"+cycle/answer Ann/Dee={text}")) == warned


def test_one_who_also_plays_cannot_fish_for_assets_with_an_answer(draft):
    sam = draft.join("Sam", Role.STORYTELLER, account=900)
    draft.staff.does("+cycle/alt Cat=Sam")
    assert "names Bob/" not in sam.does("+cycle/answer Ann/Dee=Ida saw it.")


def test_each_half_of_a_ruling_is_judged_alone(draft):
    teller = draft.storyteller
    assert "modifier +1" in teller.cannot("+cycle/rule Ann/Dee=difficulty 7, +1 influence")
    assert '"hard"' in teller.cannot("+cycle/rule Ann/Dee=difficulty 7, hard")
    assert "modifier +2" in teller.does("+cycle/rule Ann/Dee=difficulty 7, +2 dice")


def test_an_order_needs_no_equals_sign(feud):
    feud["Bob"].does("+influence/add ida surveil Ann: Where does she go?")
    order = Order.objects.get(asset_name="Ida")
    assert (order.given["action"], order.text) == ("surveil", "Where does she go?")
    feud["Bob"].cannot("+influence/add surveil Ann", "usage")


def test_a_name_is_found_without_its_apostrophe(feud):
    feud["O'Rourke"]
    assert "O'Rourke" in feud.storyteller.does("+influence/sheet oro")


def test_an_order_with_no_target_recalls_only_its_own_assets_answers(draft):
    draft.staff.does("+cycle/answer Ann/Dee=A priest.")
    draft.staff.does("+cycle/publish anyway")
    for line in ("add Dee=gather: More.", "add Hal=act: Bribes.", "submit"):
        draft["Ann"].does(f"+influence/{line}")
    assert "A priest." in draft.staff.does("+cycle/view Ann/Dee")
    assert "A priest." not in draft.staff.does("+cycle/view Ann/Hal")

"""A tab that was left open acts on what it showed or on nothing, and what was typed is not lost."""

import pytest

from influence import threads
from influence.characters import notices
from tests.cycles.test_resolving import everything
from tests.rulesets.tokens.conftest import cast  # noqa: F401
from tests.rulesets.tokens.test_contests import CRITICAL, PASS, fight, war  # noqa: F401
from tests.sample import BROKERING_FORM, undone
from tests.web.portal import Visitor, hidden_fields, text_of

WORDS = "An hour's writing."
TYPED = {
    "text": WORDS,
    "asset": "Owl",
    "action": "counterintel",
    "names": "Gina",
    "entry": "1",
    "to": "Gina",
    "difficulty": "7",
}
NEXT_WINDOW = [
    "Staff: +cycle/close",
    "Mack: +influence/add Jace=gather Gina: Is it due?",
    "Mack: +influence/submit",
]
ANOTHER_ORDER = ["Mack: +influence/remove 1", "Mack: +influence/add Captain Reyes=act: A warrant."]
ANOTHER_NOTE = ["Mack: +note/delete 5", "Mack: +note/add Plan=Burn it all."]
ANOTHER_ENTRY = [
    "Staff: +influence/grant Mack=Gina/Resources",
    "Staff: +influence/revoke Mack=Gina/Shade",
]
REWRITTEN = ["Mack: +note/edit 4=A fortress.", "Staff: +note Mack/4"]
DESK = "desk/?order=Mack/1@2"
# The page, its button, and what happens between drawing the one and pressing the other.
CASES = [
    ("", "remove", ANOTHER_ORDER),
    ("", "remove", NEXT_WINDOW),
    ("", "withdraw", NEXT_WINDOW),
    ("orders/1/", "save", ANOTHER_ORDER),
    ("orders/1/", "save", NEXT_WINDOW),
    ("orders/new/", "save", NEXT_WINDOW),
    ("notes/4/", "edit", ["Mack: +note/append 4=It has two ways out."]),
    ("notes/5/", "show", ANOTHER_NOTE),
    ("notes/5/", "delete", ANOTHER_NOTE),
    ("dossier/", "give", ANOTHER_ENTRY),
    ("desk/approvals/", "approve", REWRITTEN),
    ("desk/approvals/", "deny", REWRITTEN),
    (DESK, "answer", ANOTHER_ORDER),
    (DESK, "answer", ["Storyteller: +cycle/answer Mack/1@2=Mine."]),
    (DESK, "answer", ["Staff: +cycle/resolve now"]),
    (DESK, "rule", ANOTHER_ORDER),
    (DESK, "void", ANOTHER_ORDER),
]


def pressed_twice(visitor, address, button, meanwhile, **typed):
    """Works as drawn; and after `meanwhile`, is refused and changes nothing."""
    sent = {**typed, **hidden_fields(visitor.get(address), button)}
    with undone():
        visitor.does(address, button, **sent)
    meanwhile()
    before = everything()
    refused = visitor.cannot(address, button, **sent)
    assert "changed after this page was drawn" in refused
    before.pop("NoteReading")
    assert before.items() <= everything().items()
    return refused


@pytest.mark.parametrize(("address", "button", "steps"), CASES)
def test_a_button_never_reaches_something_else(city, address, button, steps):
    people = {"Mack": city["Mack"], "Staff": city.staff, "Storyteller": city.storyteller}
    city["Mack"].does("+note/add Errands=Buy rope.")

    def meanwhile():
        for name, line in (step.split(": ", 1) for step in steps):
            people[name].does(line)

    visitor = Visitor(people["Staff" if address.startswith("desk/") else "Mack"])
    refused = pressed_twice(visitor, address, button, meanwhile, **TYPED)
    assert WORDS in refused or button not in ("save", "edit", "deny", "answer")


def test_a_form_is_submitted_and_brokered_only_as_it_was_seen(city):
    mack, form = Visitor(city["Mack"]), BROKERING_FORM.replace("%r", "\n")
    pressed_twice(
        mack, "orders/form/", "submit", lambda: city.staff.does("+cycle/close"), text=form
    )
    mack.does("orders/form/", "submit", text=form)

    def send_another():
        mack.does("orders/form/", "submit", text=form.replace("warrant", "permit"))

    pressed_twice(mack, "orders/form/?confirm=1", "confirm", send_another)


def test_updating_the_builder_s_lists_does_not_excuse_a_stale_page(city):
    mack = Visitor(city["Mack"])
    first = hidden_fields(mack.get("orders/1/"), "save")
    city["Mack"].does("+influence/edit 1=rumors")
    updated = hidden_fields(mack.post("orders/1/", "update", **TYPED, **first), "save")
    refused = mack.post("orders/1/", "save", **TYPED, **updated)
    assert refused.status_code == 422
    assert "Changed" in mack.does("orders/1/", "save", **TYPED, **hidden_fields(refused, "save"))


def test_a_second_tab_cannot_dismiss_notices_that_it_never_showed(city):
    city["Mack"].notices()
    city.staff.does("+influence/grant Mack=Gina/Resources")

    def another_comes():
        city["Mack"].notices()
        city.staff.does("+influence/revoke Mack=Gina/Resources")

    pressed_twice(Visitor(city["Mack"]), "", "dismiss", another_comes)


def test_a_choice_goes_only_to_the_question_that_was_shown(game, war):  # noqa: F811
    _, bob = war()
    fight(game, CRITICAL, PASS)
    assert any(" See +" in each.text for each in notices.waiting(bob.actor))
    assert " See +" not in Visitor(bob).sees("")
    pressed_twice(
        Visitor(bob), "", "choose", lambda: bob.does("+influence/choose steal"), choice="strip"
    )


def test_text_comes_back_when_its_form_cannot(city, monkeypatch):
    mack = Visitor(city["Mack"])
    city.staff.does("+cycle/close")
    assert WORDS in text_of(mack.post("orders/1/", "save", **TYPED), 404)
    assert WORDS in text_of(Visitor().post("notes/", "add", **TYPED), 403)

    def busy(work):
        raise threads.GameBusyError

    monkeypatch.setattr(threads, "in_the_game", busy)
    assert WORDS in text_of(mack.post("notes/", "add", **TYPED), 503)

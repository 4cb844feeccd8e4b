"""A tab that was left open acts on what it showed or on nothing, and what was typed is not lost."""

from pathlib import Path

import pytest

from influence.core import config, threads
from influence.cycles.ledger import questions
from influence.cycles.ledger import turns as ledger
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.windows.models import Order
from influence.rulesets.v20.models import Allowance
from tests.cycles.test_resolving import everything
from tests.ledger import question
from tests.rulesets.tokens.conftest import cast  # noqa: F401
from tests.rulesets.tokens.test_contests import CRITICAL, PASS, fight, war  # noqa: F401
from tests.sample import BROKERING_FORM, undone
from tests.web.markup import form_with
from tests.web.portal import Visitor, text_of

WORLDS = Path(__file__).parents[2] / "world"
WORDS = "An hour's writing."
TYPED = {
    "text": WORDS,
    "asset": "Owl",
    "action": "counterintel",
    "names": "Gina",
    "entry": "1",
    "day": "2027-04-12",
    "to": "Gina",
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
    ("desk/?order=Mack/1@1", "answer", ["Storyteller: +cycle/answer Mack/1@1=Mine."]),
    ("desk/calendar/", "deadline", ["Staff: +cycle/resolve/publish now"]),
    ("desk/calendar/", "close", ["Staff: +cycle/resolve/publish now"]),
    ("desk/news/", "news", ["Staff: +cycle/resolve/publish now"]),
    ("requests/1/", "close", ["Staff: +job/reply 1=One more thing."]),
]

WORLDS = Path(__file__).parents[2] / "world"


def pressed_twice(visitor, address, button, meanwhile, **typed):
    """Works as drawn; and after `meanwhile`, is refused and changes nothing."""
    form = visitor.form(address, button)
    with undone():
        text_of(visitor.send(form, button, **typed), 200)
    meanwhile()
    before = everything()
    refused = visitor.send(form, button, **typed)
    assert "changed after this page was drawn" in text_of(refused, 422)
    del before["NoteReading"], before["RequestReader"]  # which a look changes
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
    typed = {"difficulty": "7"} if button == "rule" else TYPED
    refused = pressed_twice(visitor, address, button, meanwhile, **typed)
    assert WORDS in text_of(refused, 422) or button not in ("save", "edit", "deny", "answer")


def test_a_form_is_submitted_and_brokered_only_as_it_was_seen(city):
    mack, form = Visitor(city["Mack"]), BROKERING_FORM.replace("%r", "\n")
    pressed_twice(
        mack, "orders/form/", "submit", lambda: city.staff.does("+cycle/close"), text=form
    )
    mack.does("orders/form/", "submit", text=form)

    def send_another():
        mack.does("orders/form/", "submit", text=form.replace("warrant", "permit"))

    pressed_twice(mack, "orders/form/", "confirm", send_another)
    edited = mack.does("orders/form/", "confirm", text=form.replace("warrant", "pardon"))
    assert "pardon" in edited and not Allowance.objects.filter(brokering_tried=True)
    mack.does("orders/form/", "confirm")
    assert Allowance.objects.filter(brokering_tried=True)
    assert "warrant" not in str(list(Order.objects.filter(cycle_id=3).values("text")))


def test_updating_the_builder_s_lists_does_not_excuse_a_stale_page(city):
    mack = Visitor(city["Mack"])
    first = mack.form("orders/1/", "save")
    city["Mack"].does("+influence/edit 1=rumors")
    updated = form_with(mack.send(first, "update", **TYPED).content.decode(), "save")
    refused = mack.send(updated, "save", **TYPED)
    assert refused.status_code == 422
    again = form_with(refused.content.decode(), "save")
    assert "Changed" in text_of(mack.send(again, "save", **TYPED), 200)


def test_the_builder_picks_no_other_asset_in_place_of_one_that_has_been_used(city):
    mack = Visitor(city["Mack"])
    form = mack.form("orders/new/", "save")
    city["Mack"].does("+influence/add Owl=counterintel")
    redrawn = form_with(mack.send(form, "save", **TYPED).content.decode(), "save").values
    assert (redrawn.get("asset"), redrawn.get("action"), redrawn["text"]) == (None, None, WORDS)


def test_an_answer_never_lands_in_the_next_player_s_box(game):
    game.load(WORLDS / "tokens.yaml")
    turns = [(game["Ann"], "Ann's question."), (game["Bob"], "Bob's question.")]
    for person, brief in turns:
        with ledger.taking(config.parts(Chosen)[0], game.staff.actor) as turn:
            turn.narrate(person.character.pk, "Word", brief)
    staff = Visitor(game.staff)
    tag = questions.on_the_desk(game.staff.actor)[-2].tag
    answered = pressed_twice(
        staff,
        f"desk/questions/?tag={tag}",
        "answer",
        lambda: game.storyteller.does(f"+cycle/answer ?{tag}=Mine."),
        text=WORDS,
    )
    assert WORDS in text_of(answered, 422)
    assert form_with(answered.content.decode(), "answer") is None


def test_a_form_from_before_a_new_sign_in_comes_back_with_its_words(city):
    mack = Visitor(city["Mack"], enforce_csrf_checks=True)
    form = mack.form("notes/", "add")
    mack.client.cookies.pop("csrftoken")  # as signing in changes it
    refused = mack.send(form, "add", title="Plan", text=WORDS)
    assert "signed in again" in text_of(refused, 403)
    assert WORDS in text_of(mack.send(form_with(refused.content.decode(), "add"), "add"), 200)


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
    pressed_twice(Visitor(bob), "", "strip", lambda: bob.does("+influence/choose steal"))


def test_text_comes_back_when_its_form_cannot(city, monkeypatch):
    mack = Visitor(city["Mack"])
    city.staff.does("+cycle/close")
    assert WORDS in text_of(mack.post("orders/1/", "save", **TYPED), 404)
    assert WORDS in text_of(Visitor().post("notes/", "add", **TYPED), 403)

    def busy(work):
        raise threads.GameBusyError

    monkeypatch.setattr(threads, "in_the_game", busy)
    assert WORDS in text_of(mack.post("notes/", "add", **TYPED), 503)


def test_a_question_that_has_changed_since_it_was_listed_leads_to_the_list(game):
    tamsin = game.load(WORLDS / "backing.yaml")["Tamsin"]
    tamsin.does("+influence/add requisition Manse 1: A house.")
    staff, here = Visitor(game.staff), f"desk/questions/?tag={question(game.staff)[1:]}"
    form = staff.form(here, "common")
    tamsin.does("+influence/add cancel")
    tamsin.does("+influence/add requisition Manse 2: A palace.")
    assert "A palace" in staff.sees(here) and staff.form(here, "common") is None
    assert staff.send(form, "common").status_code == 422
    assert question(game.staff, "A palace")


def test_the_builder_picks_no_asset_when_it_is_redrawn_with_none(city):
    page = Visitor(city["Mack"]).post("orders/new/", "update", asset="", action="cripple")
    assert "asset" not in form_with(page.content.decode(), "save").values


def test_an_order_saved_after_its_deadline_says_so_and_keeps_its_text(city):
    mack = Visitor(city["Mack"])
    form = mack.form("orders/1/", "save")
    city.staff.does("+cycle/close")
    told = text_of(mack.send(form, "save", text="Too late."), 404)
    assert "deadline" in told and "Too late." in told

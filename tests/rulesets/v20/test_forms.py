"""Filing a form, through each command that takes one."""

import re

import pytest

from influence.cycles.windows.models import Order, Submission
from influence.text.escapes import as_typed
from tests.forms.reading import FORMS, action
from tests.forms.sending import (
    JACE,
    JACES_POOL,
    OWL,
    held,
    mack,
    numbers,
    sample,
    stored,
    submit,
)

__all__ = ["mack"]


def one_line(text):
    return text.replace("\n", "%r")


@pytest.fixture(params=["request", "submit", "paste"])
def send(request, game):
    mack = game.load(FORMS / "world.yaml")["Mack"]

    def by(text):
        if request.param == "paste":
            return mack.pastes("+influence/paste", text)
        lead = {"request": "+request Mack Influence Submission=", "submit": "+influence/submit "}
        return " ".join(mack.sees(lead[request.param] + one_line(text)).split())

    return by


@pytest.mark.parametrize("name", sorted(path.stem for path in FORMS.glob("ok-*.txt")))
def test_a_good_form_is_submitted_and_said_back(game, send, name):
    reply = send(sample(name))
    assert reply.startswith("Submitted 2 orders")
    assert re.search(f"{JACE}:? {re.escape(f'{JACES_POOL} {OWL}')} (You can|These words)", reply)
    assert "Mack Influence Submission" in game.storyteller.does("+jobs")
    assert "Jace" in game.storyteller.does("+job 1")


def test_an_unclear_form_is_accepted_for_a_storyteller_to_read(game, send):
    reply = send(sample("unclear"))
    assert reply.startswith("Submitted 1 order")
    assert Order.objects.get().unread
    assert "Keep an eye on things" in game.storyteller.does("+cycle/view Mack/1")
    assert "Owl scouts" in game["Mack"].does("+influence/edit 1=scout Port Houston")


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("bad-other-character", "Gina's, and Mack cannot submit for anyone else"),
        ("bad-old-window", "is not the open one, which is 03/01/2027 - 03/21/2027"),
    ],
)
def test_a_form_that_is_not_theirs_or_not_for_now_changes_nothing(game, send, name, fault):
    send(sample("ok-plain-us-dates"))
    before = stored()
    assert fault in send(sample(name))
    assert stored() == before
    assert Submission.objects.get().active
    assert sample(name).strip() in game["Mack"].sees("+influence/mend")


def test_a_form_is_filed_as_far_as_it_goes(game, send):
    reply = send(sample("bad-three-faults"))
    assert numbers() == [1]
    assert list(held()) == [2, 3]
    assert '"Jayce" is read as Jace' in reply
    faults = ["Owl cannot attack", "Captain Reyes rolls 6 dice, not 12.", "outside Mack's areas"]
    for shown in (reply, game["Mack"].does("+influence"), game.storyteller.does("+job 1")):
        assert [each for each in [*faults, "get a warrant"] if each not in shown] == []
    assert "Mack (+job 1)" in game.storyteller.does("+cycle/queue")


def test_text_with_no_action_in_it_still_reaches_the_storytellers(game, mack):
    mack.cannot(submit("Please have my people do what they did for me in February."), "no-actions")
    assert "in February" in game.storyteller.does("+job 1")


def test_a_question_changes_nothing_until_its_writer_says_so(mack):
    mack.does(submit(action("Owl", "Tail Bo")))
    before = stored()
    asked = as_typed("Would this work?\n" + action("Owl", "Scout Port Houston"))
    assert "+influence/submit 2" in mack.does(f"+request Influence Submission={asked}")
    assert "Filed request 3" in mack.does("+request Influence Submission=When is it due?")
    assert stored() == before
    mack.cannot("+influence/submit 3", "no-actions")
    mack.does("+influence/submit 2")
    assert stored()[0][1]["action"] == "scout"


def test_an_action_added_to_a_submission_is_read(mack):
    mack.does(submit("Hello!\n" + action("Owl", "Tail Bo")))
    mack.does("+myjob/add 1=Forgot one: have Jace ask around about Gina, 8 dice.")
    mack.does("+myjob/add 1=Thanks for approving Manny.")
    assert [given["action"] for _, given, _ in stored()] == ["surveil", "gather"]
    request = mack.does("+myjob 1")
    assert "Hello!" in request
    assert "approving Manny" in request


def test_an_order_never_counts_against_its_own_allowance(mack):
    mack.does(submit(action("Owl", "Tail Bo", "Dice: 11")))
    mack.does("+influence/edit 1=surveil Gina +3")
    mack.does("+influence/withdraw")
    assert "11 dice" in mack.does("+influence/submit")
    assert "0 of 3 dice left" in mack.does("+influence")


def test_greetings_reach_the_storytellers(game, mack):
    mack.does(submit(sample("ok-word-processor-long-dates")))
    request = game.storyteller.does("+job 1")
    assert "sorry it’s late" in request
    assert "9:30 is when she leaves" in request


@pytest.mark.parametrize(
    ("title", "is_form"),
    [
        ("mack influence submission", True),
        ("Mack’s Influence Submission 3/21", True),
        ("Influence Submission - Mack", True),
        ("INFLUENCE/Mack Influence Submission", True),
        ("January downtime", True),
        ("PLOT/stuff", True),
        ("Is this influence submission right?", False),
    ],
)
def test_which_requests_are_forms(mack, title, is_form):
    mack.does(f"+request {title}={as_typed(sample('ok-plain-us-dates'))}")
    assert len(stored()) == 2 * is_form


def test_a_request_that_names_no_asset_loads_little(mack, django_assert_max_num_queries):
    with django_assert_max_num_queries(14):
        mack.does("+request March downtime=May Mack rent the flat over the pawn shop?")


def test_same_as_last_time_repeats_a_named_asset_and_never_passes_in_silence(game, mack):
    mack.does(submit(action("Owl", "Tail Bo") + action("Jace", "Ask about Gina")))
    game.staff.does("+cycle/resolve/publish now anyway")
    now = Order.objects.filter(cycle=2).values_list("summary", flat=True)
    assert "+influence/repeat" in mack.does("+request Downtime=same as last time")
    told = mack.does("+request orders=Same as last time please, but Owl follows Gina instead.")
    assert "did not repeat Jace" in told
    mack.does("+influence/add Jace=same as last time")
    assert list(now.order_by("number")) == ["Owl surveils Gina", "Jace gathers information on Gina"]
    mack.does("+influence/remove all")
    mack.does("+request Downtime=Owl: same as last time.")
    assert list(now.all()) == ["Owl surveils Bo"]


def test_no_one_files_under_anothers_title(mack):
    line = f"+request Gina Influence Submission={as_typed(action('Owl', 'Tail Bo'))}"
    assert "cannot submit for anyone else" in mack.cannot(line)
    assert "Owl surveils Bo" in mack.does("+influence/mend title=Mack Influence Submission")


def test_the_printed_form_reads_back(mack):
    assert "Resource Name:" in mack.does("+influence/form")
    mack.does("+influence/add Boys=attack Shade at Port Houston +1 lethal: Ask Bo.%rTarget: Bo")
    mack.does("+influence/add Owl=counterintel standing")
    mack.does("+influence/add Lola=act the mayor +2: Expected Dice: 12")
    mack.does("+influence/hire Rat=contact 1, Media")
    mack.does("+influence/add Rat=rumors")
    before = stored()
    assert "Submitted 4 orders" in mack.pastes("+influence/paste", mack.sees("+influence/form"))
    assert stored() == before


def test_colour_copied_from_a_terminal_is_ignored(send):
    coloured = sample("ok-plain-us-dates").replace("Gather Information", "\x1b[1;31mGather\x1b[0m")
    assert JACES_POOL in send(coloured)


def test_an_npcs_orders_need_no_submitting(game, mack):
    for line in (
        "+npc/add Sheriff",
        "+influence/set Sheriff=Resources 3",
        "+npc Sheriff=+influence/hire Rook=spy 1",
        "+npc Sheriff=+influence/add Rook=surveil Mack",
    ):
        game.staff.does(line)
    assert Submission.objects.get().active

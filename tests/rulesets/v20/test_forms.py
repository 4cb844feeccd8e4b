"""Forms, through each command that takes one."""

import re

import pytest

from influence.cycles.windows.models import Order, Submission
from influence.text.escapes import as_typed
from tests.forms.reading import FORMS, TOWN, action

JACE = "1. Jace gathers information on Gina"
JACES_POOL = "9 dice (6 base + 2 Information Gathering + 1 Influence)"
OWL = "2. Owl scouts Port Houston: 8 dice (8 base)"
DATES = {
    "iso": "2027-03-01 to 2027-03-21",
    "long": "March 1, 2027 – March 21, 2027",
    "us": "03/01/2027 – 03/21/2027",
}


def sample(name):
    dates = next((typed for style, typed in DATES.items() if style in name), DATES["us"])
    return (FORMS / f"{name}.txt").read_text().replace("WINDOW", dates)


def one_line(text):
    return text.replace("\n", "%r")


def stored():
    return list(Order.objects.order_by("number").values_list("number", "given", "text"))


def held():
    return {each[0]: " ".join(each[2]) for each in Submission.objects.get().held}


def numbers():
    return [number for number, *_ in stored()]


@pytest.fixture(params=["request", "submit", "paste"])
def send(request, game):
    mack = game.load(FORMS / "world.yaml")["Mack"]

    def by(text):
        if request.param == "paste":
            return mack.pastes("+influence/paste", text)
        lead = {"request": "+request Mack Influence Submission=", "submit": "+influence/submit "}
        return " ".join(mack.sees(lead[request.param] + one_line(text)).split())

    return by


@pytest.fixture
def mack(game):
    return game.load(TOWN)["Mack"]


def submit(text):
    return f"+influence/submit {as_typed(text)}"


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


def test_text_with_no_action_in_it_still_reaches_the_storytellers(game, mack):
    mack.cannot(submit("Please have my people do what they did for me in February."), "no-actions")
    assert "in February" in game.storyteller.does("+job 1")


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


BROKERING = (
    "Power Brokering Used: Y/N? Y\nExplanation: {}\n"
    + action("Captain Reyes", "Get a warrant.", "Expected Dice: 8")
    + action("Owl", "Tail Bo", "Expected Dice: 9")
)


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


def test_colour_copied_from_a_terminal_is_ignored(send):
    coloured = sample("ok-plain-us-dates").replace("Gather Information", "\x1b[1;31mGather\x1b[0m")
    assert JACES_POOL in send(coloured)


VAGUE = action("Boys", "Teach Gina a lesson that she will not forget.")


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


def test_brokering_and_a_hire_need_no_labels(mack):
    form = (
        "I'm using Power Brokering to move 2 dice to Law Enforcement.\n"
        "I am also hiring a level 1 spy named Moth.\n"
        "Reyes: uncover Gina's assets, 8 dice\nMoth: tail Bo"
    )
    assert "Hired: Moth" in mack.does(submit(form))
    assert (numbers(), list(held())) == ([2], [1])
    mack.does("+influence/confirm")


def test_an_npcs_orders_need_no_submitting(game, mack):
    for line in (
        "+npc/add Sheriff",
        "+influence/set Sheriff=Resources 3",
        "+npc Sheriff=+influence/hire Rook=spy 1",
        "+npc Sheriff=+influence/add Rook=surveil Mack",
    ):
        game.staff.does(line)
    assert Submission.objects.get().active

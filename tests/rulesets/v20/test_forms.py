"""Forms, through each command that takes one."""

import re

import pytest

from influence.cycles.models import Order, Submission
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
    assert re.search(f"{JACE}:? {re.escape(f'{JACES_POOL} {OWL}')} You can change", reply)
    assert "Mack Influence Submission" in game.storyteller.does("+jobs")
    assert "Jace" in game.storyteller.does("+job 1")


def test_an_unclear_form_is_accepted_for_a_storyteller_to_read(game, send):
    reply = send(sample("unclear"))
    assert reply.startswith("Submitted 1 order")
    assert "Action 1: This is unclear" in reply
    assert "Keep an eye on things" in game.storyteller.does("+cycle/view Mack/1")
    assert "Owl scouts" in game["Mack"].does("+influence/edit 1=scout Port Houston")


@pytest.mark.parametrize(
    ("name", "faults"),
    [
        (
            "bad-three-faults",
            [
                'Action 1: You have no asset called "Jayce". Did you mean Jace?',
                "Action 2: Owl cannot attack",
                "Action 3: Captain Reyes rolls 6 dice, not 12.",
                "outside Mack's areas",
            ],
        ),
        ("bad-other-character", ["Gina's, and Mack cannot submit for anyone else"]),
        ("bad-old-window", ["is not the open one, which is 03/01/2027 - 03/21/2027"]),
    ],
)
def test_a_bad_form_names_every_fault_and_changes_nothing(game, send, name, faults):
    send(sample("ok-plain-us-dates"))
    before = stored()
    reply = send(sample(name))
    assert [fault for fault in faults if fault not in reply] == []
    assert stored() == before
    assert Submission.objects.get().active
    assert sample(name).strip() in game["Mack"].sees("+influence/mend")


def test_faults_are_mended_one_at_a_time(mack):
    mack.cannot(submit(sample("bad-three-faults")))
    assert "Action 1" not in mack.cannot("+influence/mend 1/name=Jace")
    assert "Action 2" not in mack.cannot("+influence/mend Action 2=drop")
    reply = mack.does("+influence/mend 3/expected dice=6")
    assert JACES_POOL in reply
    assert "3. Captain Reyes takes an action: 6 dice" in reply
    assert "Who has she been meeting?" in mack.does("+influence")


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


def test_a_second_form_replaces_the_first_and_says_what_went(mack):
    mack.does(submit(action("Owl", "Tail Bo", "Dice: 11") + action("Jace", "Gather on Bo")))
    reply = mack.does(submit(action("Owl", "Tail Bo", "Dice: 11")))
    assert "as request 1" in reply
    assert "To keep one, type: +influence/add Jace=gather Bo" in reply
    assert len(stored()) == 1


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
    assert stored() == []
    reply = mack.does("+influence/confirm")
    assert "Success" in reply
    assert "8 dice (6 base + 2 Influence)" in reply
    assert "No form of yours is waiting" in mack.cannot("+influence/confirm")
    assert "Submitted 2 orders" in mack.does(submit(BROKERING.format(explanation)))


def test_failed_brokering_returns_the_orders_that_needed_it(mack, monkeypatch):
    roll(monkeypatch, 2)
    mack.does(submit(BROKERING.format("2 dice to Law Enforcement")))
    reply = mack.does("+influence/confirm")
    assert "Failure" in reply
    assert "Action 1 needed the brokered dice" in reply
    assert [number for number, *_ in stored()] == [2]
    assert "outside Mack's areas" in mack.cannot(submit(BROKERING.format("Again!")))
    assert "Submitted 2 orders" in mack.does("+influence/mend 1/Influence Dice=0")


def test_a_faulty_form_spends_no_brokering(mack):
    assert "to spare, not 4" in mack.cannot(submit(BROKERING.format("4 dice to Law Enforcement")))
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
        (action("Jayce", "Gather", "Type: Contact", "Area: Media"), "Did you mean Jace?"),
    ],
)
def test_a_faulty_form_hires_no_one(mack, actions, fault):
    before = mack.sees("+assets")
    reply = mack.cannot(submit(f"Resources Used: Y\n{actions}"))
    assert fault in reply
    assert 'no asset called "Moth"' not in reply
    assert mack.sees("+assets") == before


def test_colour_copied_from_a_terminal_is_ignored(send):
    coloured = sample("ok-plain-us-dates").replace("Gather Information", "\x1b[1;31mGather\x1b[0m")
    assert JACES_POOL in send(coloured)

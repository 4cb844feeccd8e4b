"""Sending a form as Mack, and seeing what is then on file."""

import pytest

from influence.cycles.windows.models import Order, Submission
from influence.text.escapes import as_typed
from tests.forms.reading import FORMS, TOWN, action

JACE = "1. Jace gathers information on Gina"
JACES_POOL = "9 dice (6 base + 2 Information Gathering + 1 Influence)"
OWL = "2. Owl scouts Port Houston: 8 dice"
DATES = {
    "iso": "2027-03-01 to 2027-03-21",
    "long": "March 1, 2027 – March 21, 2027",
    "us": "03/01/2027 – 03/21/2027",
}


@pytest.fixture
def mack(game):
    return game.load(TOWN)["Mack"]


def sample(name):
    dates = next((typed for style, typed in DATES.items() if style in name), DATES["us"])
    return (FORMS / f"{name}.txt").read_text().replace("WINDOW", dates)


def stored():
    return list(Order.objects.order_by("number").values_list("number", "given", "text"))


def held():
    return {each[0]: " ".join(each[2]) for each in Submission.objects.get().held}


def numbers():
    return [number for number, *_ in stored()]


def submit(text):
    return f"+influence/submit {as_typed(text)}"


BROKERING = (
    "Power Brokering Used: Y/N? Y\nExplanation: {}\n"
    + action("Captain Reyes", "Get a warrant.", "Expected Dice: 8")
    + action("Owl", "Tail Bo", "Expected Dice: 9")
)


VAGUE = action("Boys", "Teach Gina a lesson that she will not forget.")

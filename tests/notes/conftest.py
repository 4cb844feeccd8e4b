import pytest

from influence.errors import Refusal
from influence.notes.services import kinds
from influence.text.screens import Text
from tests.game import only_part


class Pets:
    """A kind that takes no dragons, and approves no wolves."""

    category = "Pets"
    synonyms = ("Pet", "Animals")

    def __init__(self):
        self.calls = []

    def resembles(self, note, text):
        return "barks" in text

    def read_as(self, actor, note, text):
        return []

    def faults(self, actor, note, text):
        return ["No room for a wolf."] * ("wolf" in text)

    def written(self, actor, note, text):
        self.calls.append(("written", text))
        if "dragon" in text:
            raise Refusal("No dragons.")
        return [Text("Read as a pet.")]

    def approved(self, actor, note, text):
        self.calls.append(("approved", text))
        if "wolf" in text:
            raise Refusal("No room for a wolf.")
        return [Text("The pet is usable.")]

    def unapproved(self, actor, note):
        self.calls.append(("unapproved", note.title))
        return []

    def deleting(self, actor, note):
        self.calls.append(("deleting", note.title))
        return [Text("Its basket is free.")]

    def is_spent(self, actor, note):
        return "dead" in note.approved_text


@pytest.fixture
def pets(monkeypatch):
    kind = Pets()
    only_part(monkeypatch, kinds.NoteKind, kind)
    return kind


@pytest.fixture
def mack(game):
    """Has Plan, which awaits approval, and Haven, which is approved."""
    mack = game["Mack"]
    mack.does("+note/add Plan=Wait a week.")
    mack.does("+note/add Haven=A cellar. It has one door.")
    game.storyteller.does("+note/approve Mack/Haven")
    mack.notices()
    game.storyteller.notices()
    return mack

"""The public API, the signals and subclassed assets, as a game's own code meets them."""

import pytest

from influence import api, signals
from influence.rulesets.v20.typeclasses import Contact
from tests.host.conftest import create_character, host_has, play

__all__ = ["create_character", "host_has", "play"]

TITLE = "Ann Influence Submission"
FORM = (
    "Action 1:%rResource Name: Jace%rType of Resource: Contact%r"
    "Action: Gather Information. Who runs the docks?%rExpected Dice: 6"
)
heard_by_hooks = []


class StreetContact(Contact):
    __applabel__ = "mygame"

    def at_approved(self):
        heard_by_hooks.append(f"{self.key} approved")

    def at_disabled(self, until):
        heard_by_hooks.append(f"{self.key} disabled")


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def sam(play):
    return play("Sam", "Admin")


@pytest.fixture
def ann(play, sam, settings, committed):
    """Has a contact, and an open window."""
    settings.INFLUENCE_TYPECLASSES = {"contact": StreetContact.path}
    heard_by_hooks.clear()
    ann = play("Ann")
    sam.types("+cycle/open")
    sam.types("+influence/set Ann/Contacts=2")
    ann.types("+note/add Contacts/Jace=Level: 1%rArea of Influence: Underworld")
    ann.types("+note/add Contacts/Kit=Level: 2%rArea of Influence: Underworld")
    with committed():
        sam.types("+note/approve Ann/Jace")
    return ann


@pytest.fixture
def heard():
    heard = []
    names = {getattr(signals, n): n for n in ("submitted", "resolved", "published", "harmed")}

    def receiver(signal, sender, **details):
        heard.append((names[signal], details))

    for signal in names:
        signal.connect(receiver)
    yield heard
    for signal in names:
        signal.disconnect(receiver)


def test_a_hosts_request_hands_us_a_form(ann):
    assert api.submit_form(ann.puppet, TITLE, FORM)
    assert "Submitted 1 order for cycle 1" in ann.heard()
    assert "Who runs the docks?" in ann.types("+myjob 1")


def test_any_other_request_is_left_to_the_host(ann):
    assert not api.submit_form(ann.puppet, "A new haven", "May I build one?")
    assert ann.read() == []


def test_a_faulty_form_is_still_ours_and_the_player_is_told(ann, host_has):
    host_has("+assets")
    assert api.submit_form(ann.puppet, TITLE, FORM.replace("Jace", "Zebedee"))
    assert "+influence/assets lists yours" in ann.heard()


def test_locks_hold_for_the_api(ann, settings):
    settings.INFLUENCE_LOCKS = {"influence": "false()"}
    assert api.submit_form(ann.puppet, TITLE, FORM)
    assert "not open to you" in ann.heard()
    assert api.run(ann.puppet, "+assets").refused


def test_a_line_is_run_in_the_characters_role_and_shown_only_when_asked(ann):
    assert api.run(ann.puppet, "+cycle/resolve now").refused
    screen = api.run(ann.puppet, "+assets")
    assert ann.read() == []
    api.show(ann.puppet, screen)
    assert ann.read() == [api.as_text(screen)]


def test_look_ups(ann):
    (jace,) = api.assets(ann.puppet)
    assert (type(jace), jace.key, jace.level) == (StreetContact, "Jace", 1)
    assert api.character_of(jace.owner.pk) == ann.puppet
    assert api.character_of(999) is None
    assert api.ratings(ann.puppet) == {"Contacts": 2}
    assert api.open_cycle().number == 1


def test_each_step_of_a_cycle_is_signalled_once_it_is_committed(ann, sam, heard, committed):
    with committed():
        api.submit_form(ann.puppet, TITLE, FORM)
        sam.types("+cycle/resolve now")
        sam.types("+cycle/publish")
        assert heard == []
    assert [(name, details["cycle"].number) for name, details in heard] == [
        ("submitted", 1),
        ("resolved", 1),
        ("published", 1),
    ]
    assert api.character_of(heard[0][1]["character_id"]) == ann.puppet


def test_harm_reaches_the_subclass_and_the_signal(ann, sam, heard, committed):
    with committed():
        sam.types("+assets/state Ann/Jace=disabled")
    ((name, details),) = heard
    assert (name, details["asset"].key, details["destroyed"]) == ("harmed", "Jace", False)
    assert heard_by_hooks == ["Jace approved", "Jace disabled"]

"""A world file whose records are out of joint is refused, with a sentence for each fault."""

import pytest
import yaml

from influence.cycles.ledger.models import LedgerRecord
from influence.errors import Refusal
from tests.ledger import latest
from tests.rulesets.periphery.conftest import running, week, world

BOOST = running("Ann", "boost", "Media", 2)
ATTACK = running("Bob", "attack", "Media", 2, target="Ann")
GROW = running("Ann", "cultivate", "Media", 2)
FAVOUR = running("Ann", "utility", "Media", 2, state="spent", aim="big")
PLOT = {"scope": "secret", "number": 1, "title": "The Coup"}
LEAD = {"character": "Ann", "number": 1, "event": "secret 1"}
REVIEW = {"event": "review", "details": {"character": "Ann", "number": 1}, "question": "Well?"}
ENDING = {"event": "ending", "details": {"event": "public 7"}, "question": "Well?"}


def with_more(waiting=None, **records):
    document = yaml.safe_load(world())
    state = document["state"]["periphery"]
    for kind, record in records.items():
        state["records"].setdefault(kind, []).append(record)
    state["waiting"] = [waiting] if waiting else []
    return yaml.safe_dump(document)


def refused(game, text):
    with pytest.raises(Refusal) as refusal:
        game.load(text)
    assert not LedgerRecord.objects.exists()
    return refusal.value.faults


@pytest.mark.parametrize(
    ("action", "fault"),
    [
        (BOOST | {"event": "public 7"}, 'is on "public 7", which is no Event'),
        (BOOST | {"event": "Public 1"}, "as in event: public 1"),
        (BOOST | {"event": ""}, "names no Event"),
        (BOOST | {"sphere": "media"}, "Did you mean Media?"),
        (BOOST | {"character": "Dee"}, "Add it to their standing"),
        (BOOST | {"wanted": 5}, "Media in use to 5, and they hold 4"),
        (BOOST | {"mobilised": 3}, "has 3 mobilised, and wants 2"),
        (BOOST | {"source": 9, "moving": 1}, "retasks from action 9"),
        (BOOST | {"source": 1, "moving": 1}, "no other action of theirs"),
        (BOOST | {"pool": ["Luck"]}, 'unknown trait "Luck"'),
        (BOOST | {"state": "waiting"}, "would wait for ever"),
        (BOOST | {"new_frame": "Pride."}, "would wait for ever"),
        (BOOST | {"state": "paused"}, "cannot be paused"),
        (ATTACK | {"target": None}, "Give it a target"),
        (ATTACK | {"target": "Bob"}, "attacks no one else"),
        (ATTACK | {"defence": "Brawl"}, "Choose Subterfuge, Etiquette or Politics"),
        (ATTACK | {"event": "public 1"}, "not their attack"),
        (ATTACK | {"complex": False}, "always complex"),
        (GROW | {"aim": ""}, "has no sphere as its aim"),
        (GROW | {"aim": "Occult"}, "or add a sphere record"),
        (GROW | {"target": "Bob"}, "only an attack can have"),
        (GROW | {"event": "public 1"}, "Remove its event"),
        (FAVOUR | {"aim": "huge"}, "Choose basic, moderate or big"),
        (FAVOUR | {"state": "running"}, "Make its state waiting or spent"),
    ],
)
def test_an_action(game, action, fault):
    (found,) = refused(game, world(action))
    assert f"{action['character']}'s action 1 " in found
    assert fault in found


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ({"standing": {"character": "Dee", "points": {"Labour": 1}}}, "Did you mean Labor?"),
        ({"standing": {"character": "Dee", "pools": {"nap": ["Wits"]}}}, 'unknown roll "nap"'),
        ({"standing": {"character": "Dee", "pools": {"trace": ["Luck"]}}}, "unknown trait"),
        ({"event": PLOT | {"title": ""}}, "Event secret 1 has no title"),
        ({"event": PLOT | {"target": "Ann"}}, "Give it a mover"),
        ({"event": PLOT | {"nature": "default"}}, "Give it weeks_left"),
        ({"event": PLOT | {"state": "due"}}, "would wait for ever"),
        ({"event": PLOT | {"state": "over"}}, "only an attack is kept"),
        ({"event": PLOT | {"circle": ["Ann"]}}, "Ann in its circle, who has no lead"),
        ({"event": PLOT, "lead": LEAD}, "Add them to its circle"),
        ({"lead": LEAD}, 'lead 1 is on "secret 1", which is no Event'),
        ({"lead": LEAD | {"event": "public 1"}}, "which everyone knows of"),
        ({"waiting": REVIEW}, "Ann's review 1 is of no action"),
        ({"waiting": ENDING}, 'An ending waits for "public 7"'),
    ],
)
def test_another_record(game, more, fault):
    (found,) = refused(game, with_more(**more))
    assert fault in found


def test_every_fault_is_named_at_once(game):
    assert len(refused(game, world(BOOST | {"event": "", "wanted": 9}, ATTACK | {"aim": "X"}))) == 3


def test_an_imported_action_follows_its_event_into_the_open(game):
    ann = game.load(with_more(event=PLOT, action=BOOST | {"event": "secret 1"}))["Ann"]
    game.staff.does("+influence/staff reveal Coup to everyone")
    week(game, [9, 9])
    assert "Event: 2 of 10" in latest(ann)

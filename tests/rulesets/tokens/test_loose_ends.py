"""World files that refer to what is missing, and characters who are deleted in a war."""

import pytest
import yaml

from influence.characters import services
from influence.cycles.ledger.models import Awaited, LedgerRecord
from influence.errors import Refusal
from influence.worldfile.services import export_world
from tests.ledger import settle
from tests.rulesets.tokens.conftest import add, count, heard, rule

PASS, FAIL, CRITICAL, FUMBLE = [2, 2, 2], [5, 5, 6], [1, 1, 1], [6, 6, 6]


@pytest.fixture
def war(game, cast):
    """Ann's lock #1, with Cat's help, against Bob, 3 to 3. The war is #2 to both."""
    ann, bob, cat = cast(
        Ann="Government/overt 8", Bob="Criminal/covert 8", Cat="Military/overt 4", target=14
    )
    add(ann, "lock social 2: An inquiry.")
    add(ann, "invite 1 Cat")
    add(cat, "support 1 1: Soldiers.")
    settle(game.storyteller, "Soldiers", "yes")
    add(bob, "trace Ann")
    add(bob, "oppose 1 3: Bribes.")
    return ann, bob, cat


def reload(game, exported):
    LedgerRecord.objects.all().delete()
    Awaited.objects.all().delete()
    game.load(yaml.dump({**exported, "rules": {"rulesets": ["tokens"]}}))


def delete(person):
    services.retire(person.character.object_id)


@pytest.mark.parametrize(
    ("kind", "whose", "change", "faults"),
    [
        ("pool", "Cat", None, ["Cat's support draws on Military/overt"]),
        ("pool", "Bob", {"sphere": "Crime"}, ["in no sphere", "Bob's side #2 draws on Criminal"]),
        ("side", "Ann", None, ["Bob's side #2 fights Ann's side #2, which is missing"]),
        ("side", "Bob", None, ["A waiting bids_close is about Bob's", "fights Bob's side #2"]),
        ("side", "Bob", {"foe_number": 7}, ["which fights another", "Ann's side #7"]),
        ("side", "Ann", {"defends": 7}, ["defends Ann's effect #7, which is missing"]),
        ("side", "Bob", {"defends": 1}, ["Of Ann's side #2", "Of Bob's side #2", "defends Bob's"]),
        ("side", "Bob", {"closed": True}, ["Add its showdown"]),
        ("support", "Cat", None, ["has help of 1, and the support of its owner and helpers"]),
        ("lead", "Bob", {"target": 2}, ["no standing lock"]),
        ("lead", "Bob", {"number": 2}, ["Bob has 2 effects, sides or leads #2"]),
        ("effect", "Ann", {"watchers": []}, ["Add them to its watchers"]),
        ("effect", "Ann", {"helpers": []}, ["weighs 0", "support is for", "invites them to"]),
        (
            "effect",
            "Ann",
            None,
            ["waiting ready", "defends", "support is", "Bob's lead", "Cat's lead"],
        ),
    ],
)
def test_a_file_is_refused_with_a_sentence_for_each_fault(game, war, kind, whose, change, faults):
    exported = export_world()[0]
    records = exported["state"]["tokens"]["records"][kind]
    [record] = [each for each in records if each["character"] == whose]
    records.remove(record)
    records += [{**record, **change}] if change else []
    with pytest.raises(Refusal) as refusal:
        reload(game, exported)
    said = refusal.value.faults
    assert len(said) == len(faults), said
    assert all(fault in sentence for fault, sentence in zip(faults, said, strict=True)), said
    assert not LedgerRecord.objects.exists()


def test_a_file_without_its_timers_is_refused(game, war):
    exported = export_world()[0]
    del exported["state"]["tokens"]["waiting"]
    with pytest.raises(Refusal) as refusal:
        reload(game, exported)
    effect, side = refusal.value.faults
    assert "Ann's effect #1 would wait for ever. Add its ready" in effect
    assert "Bob's side #2 would wait for ever. Add its bids_close" in side


def test_a_deleted_challenger_stays_unseen_and_the_war_is_settled(game, war):
    ann, bob, _ = war
    before = ann.sees("+influence")
    delete(bob)
    assert ann.sees("+influence") == before
    assert "4 to their 3" in add(ann, "raise 1")
    game.script([*FUMBLE, 1], PASS)
    game.wait(days=9)
    assert "Someone unseen, who failed Tokens: 4 to their 3" in heard(ann)
    assert count(ann) == {"available": 5, "locked": 2, "burned": 1}
    settle(game.storyteller, "Choose for Bob", "unmask")
    assert "Behind it: Bob" in heard(ann)


def test_a_deleted_defender_can_be_beaten_and_a_namesake_inherits_nothing(game, war):
    ann, bob, cat = war
    delete(ann)
    namesake = game.join("Ann")
    game.script(CRITICAL, FAIL)
    game.wait(days=8)
    bob.does("+influence/choose steal")
    assert count(bob) == {"available": 5, "burned": 3, "bonus": 1}
    assert count(cat) == {"available": 3, "burned": 1}
    assert "#" not in namesake.does("+influence") + heard(namesake)
    assert "Nothing is under way" in rule(game, "effects Government")


def test_a_deleted_helper_s_tokens_still_count(game, war):
    ann, _, cat = war
    delete(cat)
    game.script(FAIL, PASS)
    game.wait(days=8)
    assert "Tokens: 3 to their 3" in heard(ann)
    assert "Released" in add(ann, "release 1")


def test_a_storyteller_can_end_a_deleted_character_s_effect(game, war):
    ann, bob, cat = war
    delete(ann)
    assert "is ended" in rule(game, "end Ann/#1")
    assert (count(bob), count(cat)) == ({"available": 8}, {"available": 4})


def test_a_war_with_a_deleted_side_survives_a_world_file(game, war):
    ann, bob, _ = war
    delete(bob)
    before = ann.sees("+influence")
    reload(game, export_world()[0])
    assert ann.sees("+influence") == before
    game.script(PASS, FAIL)
    game.wait(days=8)
    assert "Result: Lost." in heard(ann)

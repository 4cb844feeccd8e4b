from datetime import timedelta

import pytest
import yaml

from influence.cycles.ledger.models import Awaited, LedgerRecord
from influence.errors import Refusal
from influence.worldfile.services import export_world
from tests.game import START
from tests.ledger import settle

ANN = {"character": "Ann", "organisation": "Guild"}
LOAN = ANN | {"number": 1, "what": "Artifact", "dots": 2}
RULING = {"organisation": "Guild", "what": "Manse", "rarity": "rare"}
CALL = {"event": "rarity_call", "details": {"organisation": "Guild", "what": "Manse"}}
DUE = {"event": "loan_due", "details": {"character": "Ann", "number": 4}}


def world(waiting=None, rules=None, **records):
    records = {"standing": ANN | {"backing": 5}} | records
    state = {"records": {kind: [each] for kind, each in records.items()}}
    return yaml.safe_dump(
        {
            "rules": {"rulesets": {"backing": rules or {}}},
            "characters": {"Ann": {"stats": {"Manipulation": 3}}},
            "state": {"backing": state | {"waiting": [waiting] if waiting else []}},
        }
    )


@pytest.mark.parametrize(
    ("wrong", "fault"),
    [
        ({"standing": ANN | {"organisation": "guild"}}, '"guild". Did you mean Guild?'),
        ({"standing": ANN | {"organisation": "Cabal"}}, "or add its organisation record"),
        ({"standing": ANN | {"next_pool": ["Luck"]}}, 'standing names the unknown trait "Luck"'),
        ({"loan": LOAN | {"organisation": "Cabal"}}, "loan 1 names the unknown organisation"),
        ({"loan": LOAN | {"what": "Artefact"}}, "Did you mean Artifact?"),
        ({"ruling": RULING | {"rarity": "mythic"}}, "Choose common, uncommon or rare."),
        ({"ruling": RULING | {"what": "Yacht:Red"}}, 'unknown background "Yacht"'),
        ({"request": ANN | {"what": "Manse", "dots": 1}}, "would wait for ever"),
        ({"waiting": CALL | {"question": "How rare?"}}, "Guild/Manse has no request"),
        ({"waiting": DUE | {"due": START + timedelta(days=1)}}, "Ann's loan 4, which is missing"),
    ],
)
def test_a_record_out_of_joint_refuses_the_file(game, wrong, fault):
    with pytest.raises(Refusal) as refusal:
        game.load(world(**wrong))
    (found,) = refusal.value.faults
    assert fault in found
    assert not LedgerRecord.objects.exists()


def test_a_rarity_that_no_request_could_use_is_refused(game):
    with pytest.raises(Refusal) as refusal:
        game.load(world(rules={"organisations": {"Guild": {"rarities": {"Mentor": "rare"}}}}))
    assert '"Mentor:<trait>"' in " ".join([refusal.value.message, *refusal.value.faults])


def test_a_new_loan_leaves_an_imported_one_standing(game):
    ann = game.load(world(loan=LOAN))["Ann"]
    ann.does("+influence/add requisition Artifact 1: A lamp.")
    assert "Loan 1: Guild/Artifact 2 - Loan 2: Guild/Artifact 1" in ann.does("+influence")


def test_a_campaign_goes_out_and_comes_back_the_same(game):
    ann = game.load(world())["Ann"]
    for order in ("organisation Cabal", "background Familiar loan", "rate Ann/Cabal 2"):
        game.staff.does(f"+influence/staff {order}")
    game.staff.does("+influence/staff rarity Cabal/Familiar common")
    for what in ("Cabal/Familiar 1", "Guild/Mentor:Lore 1"):
        ann.does(f"+influence/add requisition {what}: For the road.")
    sheet, exported = ann.sees("+influence"), export_world()[0]

    LedgerRecord.objects.all().delete()
    Awaited.objects.exclude(kind=Awaited.CLOCK).delete()
    game.load(yaml.dump({**exported, "rules": {"rulesets": ["backing"]}}))
    assert ann.sees("+influence") == sheet
    assert "common from now on" in settle(game.staff, "How rare", "common")


@pytest.mark.parametrize(("days", "reminders"), [(2, 1), (-2, 0)])
def test_an_imported_loan_is_reminded_of_unless_it_was_already_overdue(game, days, reminders):
    ann = game.load(world(loan=LOAN | {"due": START + timedelta(days=days)}))["Ann"]
    game.wait(days=3)
    assert ann.does("+influence/report").count("Due back") == reminders

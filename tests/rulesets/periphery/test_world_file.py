import yaml

from influence.cycles.ledger.models import Awaited, LedgerRecord
from influence.worldfile.services import export_world
from tests.ledger import settle
from tests.rulesets.periphery.conftest import STATS, approved, running, week, world


def test_a_campaign_goes_out_and_comes_back_the_same(game):
    game.load(world(running("Bob", "attack", "Media", 3, target="Ann"), event={"weeks_left": 1}))
    game.staff.does("+influence/staff sphere Occult")
    game.staff.does("+influence/staff pool Ann/trace: Perception")
    week(game, [9, 9, 9], [2] * 5)
    game.script([9, 9])
    game["Ann"].does("+influence/add trace A")
    approved(game, "Cat", "event A Strike 2", "secret unstoppable weeks:3")
    game["Ann"].does("+influence/add block A Politics 2: Lies.")
    sheets, exported = [game[name].sees("+influence") for name in STATS], export_world()[0]
    assert {"sphere", "trace", "lead", "action"} <= exported["state"]["periphery"]["records"].keys()

    LedgerRecord.objects.all().delete()
    Awaited.objects.exclude(kind=Awaited.CLOCK).delete()
    game.load(yaml.dump({**exported, "rules": {"rulesets": ["periphery"]}}))
    assert export_world()[0] == exported
    assert [game[name].sees("+influence") for name in STATS] == sheets
    assert "Approved" in settle(game.staff, "Lies", "approve")
    assert "Harbor Bill fails" in settle(game.staff, "By the numbers", "fails")

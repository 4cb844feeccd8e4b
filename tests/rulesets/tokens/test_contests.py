"""Clashes, bidding wars and criticals. A name that starts a_ is a numbered case."""

import pytest
import yaml

from influence.cycles.ledger.models import Awaited, LedgerRecord
from influence.worldfile.services import export_world
from tests.ledger import settle
from tests.rulesets.tokens.conftest import add, count, heard, refused, rule, world

PASS, FAIL, CRITICAL, FUMBLE = [2, 2, 2], [5, 5, 6], [1, 1, 1], [6, 6, 6]


@pytest.fixture
def war(game, cast):
    """Ann's lock is her #1, and the war is #2 to both."""

    def war(lock="social 2", bid=2, mode="covert", **options):
        ann, bob, *_ = cast(
            Ann="Government/overt 10", Bob=f"Criminal/{mode} 10", target=14, **options
        )
        add(ann, f"lock {lock}: An inquiry.")
        game.wait(days=7)
        add(bob, "trace Ann")
        add(bob, f"oppose 1 {bid}: Bribes.")
        return ann, bob

    return war


def fight(game, bob, ann):
    left = game.script(bob, ann)
    game.wait(days=6)
    game.tick()
    assert not left


def test_a_s5_the_side_that_is_behind_rolls_more_dice(game, war):
    ann, bob = war("social 6", 8)
    add(ann, "raise 2 4")
    add(bob, "stand")
    assert "10 to their 8 You roll: 3D" in add(ann, "stand 2")
    assert "8 to their 10 You roll: 5D" in bob.does("+influence")
    refused(bob, "raise 1")
    left = game.script([3] * 5, [3] * 3)
    game.wait(days=17, hours=23)
    assert count(ann) == {"locked": 6, "staked": 4}
    game.wait(hours=1)
    assert count(ann) == {"locked": 6, "burned": 4}
    assert count(bob) == {"available": 2, "burned": 8}
    assert "Result: Won." in heard(ann)
    assert not left


def test_a_2_a_clash(game, cast):
    x, y = cast(Xan="Criminal/covert 2", Yul="Military/overt 2", target=12)
    rule(game, "curse Yul/Bumbling Schemer")
    for each in (x, y):
        add(each, "burn info 2: The same ledger.")
    game.script([3, 4, 5], [6, 6, 1])
    assert "2 tokens to 2: won" in rule(game, "clash Xan/1 with Yul/1")
    assert count(x) == count(y) == {"burned": 2}
    assert "#1" in x.does("+influence")
    assert "Your effects" not in y.does("+influence")
    assert "choose 1=burn|rank" in y.does("+influence")


@pytest.mark.parametrize(
    ("bob_rolls", "ann_rolls", "anns"),
    [
        (PASS, FAIL, "burned"),
        (FAIL, PASS, "locked"),
        (PASS, PASS, "locked"),
        (FAIL, FAIL, "locked"),
    ],
)
def test_only_a_clear_win_ends_a_standing_effect(game, war, bob_rolls, ann_rolls, anns):
    ann, bob = war()
    fight(game, bob_rolls, ann_rolls)
    assert (count(ann), count(bob)) == ({"available": 8, anns: 2}, {"available": 8, "burned": 2})
    assert "choose" not in ann.does("+influence")


def test_after_two_passes_a_storyteller_may_lower_the_tier(game, war):
    ann, _ = war()
    fight(game, PASS, PASS)
    settle(game.storyteller, "lose a tier", "lower")
    assert "minor arrests" in ann.does("+influence")


def test_an_advantage_point_passes_a_war_s_roll_unseen(game, war):
    ann, bob = war(bid=8)
    rule(game, "ap Ann/2")
    before = bob.sees("+influence")
    assert "leaving 1" in add(ann, "assure")
    refused(ann, "assure")
    assert bob.sees("+influence") == before
    game.script(FAIL)
    game.wait(days=12)
    assert count(ann) == {"available": 8, "locked": 2}
    assert "an AP passes it Result: Won." in heard(ann)


def test_a_raise_undoes_a_stand_and_restarts_the_clock(game, war):
    ann, bob = war()
    add(bob, "stand")
    game.wait(hours=47)
    add(ann, "raise 1")
    assert "Bids close" in add(ann, "stand")
    game.wait(hours=47)
    add(bob, "raise 1")
    game.wait(hours=48)
    assert "no war that is open" in refused(ann, "raise 1")


def test_help_that_is_approved_late_reopens_the_bidding(game, war):
    ann, bob = war(Cat="Military/overt 2")
    add(ann, "invite 2 Cat")
    add(game["Cat"], "support 1 2: Soldiers.")
    game.wait(days=3)
    settle(game.storyteller, "Soldiers", "yes")
    assert "Helped by: Cat" in heard(bob)
    assert "3 to their 4" in add(bob, "raise 1")


def test_a_war_cannot_be_dodged_or_used_to_write_off_a_loan(game, war):
    ann, _ = war("money 2")
    assert "fought over" in refused(ann, "release 1")
    fight(game, PASS, FAIL)
    assert count(ann) == {"available": 8, "stuck": 2}


def test_a_second_war_is_called_off_when_the_first_is_won(game, war):
    war(Cat="Military/overt 6")
    cat = game["Cat"]
    add(cat, "trace Ann")
    add(cat, "oppose 1 6: Soldiers.")
    rule(game, "ap Cat/1")
    add(cat, "assure")
    assert "already fighting" in refused(cat, "oppose 1 1: Again.")
    fight(game, PASS, FAIL)
    assert count(cat) == {"available": 6}
    assert "Advantage Points: 1" in cat.does("+influence")


@pytest.mark.parametrize(
    ("mode", "roll", "choice", "bobs", "anns"),
    [
        ("overt", CRITICAL, "refund", {"available": 10}, {"available": 8}),
        ("overt", FUMBLE, "burn", {"burned": 10}, {"available": 8}),
        ("overt", FUMBLE, "rank", {"available": 8, "burned": 1}, {"available": 8}),
        (
            "covert",
            CRITICAL,
            "steal",
            {"available": 8, "burned": 2, "bonus": 1},
            {"available": 7, "burned": 1},
        ),
    ],
)
def test_a_critical_s_choices(game, war, mode, roll, choice, bobs, anns):
    ann, bob = war(mode=mode)
    fight(game, roll, PASS)
    bob.does(f"+influence/choose {choice}")
    assert (count(bob), count(ann)) == (bobs, {**anns, "locked": 2})


def test_a_stolen_token_is_spent_first_and_once(game, war):
    _, bob = war()
    fight(game, CRITICAL, PASS)
    bob.does("+influence/choose steal")
    refused(bob, "lock helpers 6 count:7: Too many.")
    add(bob, "burn info 2: News.")
    assert count(bob) == {"available": 7, "burned": 3}


@pytest.mark.parametrize(("answer", "available", "bobs"), [("strip", 7, 8), ("spare", 8, 10)])
def test_stripping_a_player_s_rank_waits_for_a_storyteller(game, war, answer, available, bobs):
    ann, bob = war(mode="overt")
    fight(game, CRITICAL, PASS)
    bob.does("+influence/choose strip")
    assert count(ann)["available"] == 8
    settle(game.storyteller, "for good", answer)
    assert (count(ann)["available"], count(bob)["available"]) == (available, bobs)


def test_silence_never_costs_a_rank_or_a_name(game, war):
    ann, bob = war()
    fight(game, FUMBLE, FUMBLE)
    game.wait(days=2)
    assert sum(count(ann).values()) == sum(count(bob).values()) == 10
    assert count(ann)["burned"] == 8
    assert "Bob" not in heard(ann)
    settle(game.storyteller, "Choose for Bob", "unmask")
    assert "Behind it: Bob" in heard(ann)


def test_a_war_outlasts_a_frozen_character(game, war):
    ann, _ = war()
    game.staff.does("+influence/freeze Bob")
    fight(game, FUMBLE, PASS)
    assert "Result: Won." in heard(ann)
    assert "Choose for Bob" in game.storyteller.does("+cycle/queue")


def test_a_storyteller_bids_for_an_npc_and_for_no_one_else(game, cast):
    [ann] = cast(Ann="Criminal/covert 4", Watch="Government/overt 5", npcs=["Watch"])
    assert "Watch: Ordered: #1" in rule(game, "for Watch/lock check 2: Guards.")
    assert "not an NPC" in game.storyteller.cannot("+influence/staff for Ann/burn info: Gossip.")
    add(ann, "trace Watch")
    add(ann, "oppose 1 3: Bribes.")
    assert any("Watch has a bid to answer" in notice for notice in game.storyteller.notices())
    assert "3 to their 3" in rule(game, "for Watch/raise 1")
    game.script(CRITICAL, FUMBLE)
    game.wait(days=8)
    game.tick()
    assert "Against: Watch, who failed" in heard(ann)
    ann.does("+influence/choose strip")
    assert "Government 4" in add(ann, "trace Watch")


def test_a_campaign_survives_a_world_file(game, war):
    ann, bob = war(Cat="Military/overt 4")
    add(ann, "invite 2 Cat")
    add(game["Cat"], "support 1 1: Soldiers.")
    settle(game.storyteller, "Soldiers", "yes")
    add(game["Cat"], "support 1 1: More soldiers.")
    add(bob, "burn check: A job.")
    game.script([*FUMBLE, 1], PASS)
    rule(game, "clash Bob/3 Ann/1")

    def seen():
        return [each.sees("+influence") for each in (ann, bob, game["Cat"])]

    exported, before = export_world()[0], seen()
    LedgerRecord.objects.all().delete()
    Awaited.objects.all().delete()
    game.load(yaml.dump({**exported, "rules": {"rulesets": ["tokens"]}}))
    assert seen() == before
    assert export_world()[0] == exported
    bob.does("+influence/choose rank")
    game.script([*PASS, 2], FAIL)
    game.wait(days=7)
    assert count(game["Cat"]) == {"available": 3, "burned": 1}


def test_a_new_effect_never_replaces_one_from_a_world_file(game):
    file = yaml.safe_load(world(Ann="Military/overt 4"))
    lock = {"character": "Ann", "sphere": "Military", "mode": "overt", "number": 1, "how": "lock"}
    file["state"]["tokens"]["records"]["effect"] = [
        {**lock, "benefit": "helpers", "tier": 2, "tokens": 2}
    ]
    game.load(yaml.dump(file))
    assert "#2" in add(game["Ann"], "lock helpers: Another.")
    assert count(game["Ann"]) == {"available": 1, "locked": 3}

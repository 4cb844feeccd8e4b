"""Burning, locking, loans, support and recovery. A name that starts a_ is a numbered case."""

import pytest

from tests.ledger import question, settle
from tests.rulesets.tokens.conftest import add, count, heard, refused, rule


@pytest.mark.parametrize(
    ("words", "cost", "bought"),
    [
        ("check count:3", 2, "a passed 4D check x3"),
        ("check tier:1 count:5", 3, "a passed 4D check x5"),
        ("CHECKS x4 tier 2", 4, "a passed 5D check x5"),
        ("info 6", 6, "ancient lore"),
        ("gear tier:6 count:3", 7, "a seller of a Techmantic masterwork x3"),
    ],
)
def test_a_s1_each_token_more_buys_two_copies(cast, words, cost, bought):
    [ann] = cast(Ann="Criminal/covert 9")
    assert f"Ordered: #1, {bought} -" in add(ann, f"burn crim {words}: A job.")
    assert count(ann) == {"available": 9 - cost, "burned": cost}


def test_a_s2_a_break_in_wastes_its_unused_checks(game, cast):
    [drego] = cast(Drego="Criminal/covert 4")
    add(drego, "burn criminal/covert check tier:1 count:5=A break-in.")
    game.wait(hours=5, minutes=59)
    assert "not ready" in refused(drego, "use 1: Intrusion")
    game.wait(minutes=1)
    assert "Left: 4 of 5" in add(drego, "use 1=Intrusion")
    game.wait(days=7)
    assert count(drego) == {"available": 1, "burned": 3}
    assert "4 unused checks" in heard(drego)
    refused(drego, "use 1: Stealth")


def test_a_s3_a_loan_is_locked_until_a_storyteller_confirms_its_return(game, cast):
    [hernando] = cast(Hernando="Military/overt 4")
    assert "300 omns" in add(hernando, "lock military/overt property tier:2=Armour.")
    game.wait(days=30)
    for answer, after in [("no", {"available": 2, "locked": 2}), ("yes", {"available": 4})]:
        add(hernando, "release 1")
        assert count(hernando) == {"available": 2, "locked": 2}
        settle(game.storyteller, "repaid", answer)
        assert count(hernando) == after


def test_a_s4_two_tokens_hire_three_assistants(game, cast):
    [miriam] = cast(Miriam="Techmancery/overt 2")
    assert "Ally I x3" in add(miriam, "lock tech helpers count:3: Assistants.")
    game.wait(days=7)
    assert count(miriam) == {"locked": 2}
    assert "You have Ally I x3." in heard(miriam)
    add(miriam, "release 1")
    assert count(miriam) == {"available": 2}


def test_a_s6_the_loan_and_helper_columns(cast):
    [ann] = cast(Ann="Mercantile/overt 30")
    for tier in range(1, 7):
        assert f"{100 * 3 ** (tier - 1):,} omns" in add(ann, f"lock money {tier}: Cash.")
    assert "Ally III" in add(ann, "lock helpers 3: A champion.")


def test_a_1_a_pool_recovers_only_in_an_idle_week(game, cast):
    [ann] = cast(Ann="Criminal/covert 4")
    add(ann, "burn info 3: Secrets.")
    assert "takes 2 tokens, and Criminal/covert has 1" in refused(ann, "burn info 2: More.")
    for available in (1, 2):
        game.wait(days=7)
        assert count(ann)["available"] == available
    assert "no Advantage Points" in refused(ann, "recover criminal ap")
    assert "the word ap" in refused(ann, "recover criminal dice:4")
    rule(game, "ap Ann/1")
    assert "1 AP, leaving 0" in add(ann, "recover criminal ap")
    assert count(ann) == {"available": 4}


def test_an_old_lock_or_another_pool_does_not_halt_recovery(game, cast):
    [ann] = cast(Ann="Criminal/covert 4, Military/overt 2")
    add(ann, "burn criminal info 2: Secrets.")
    add(ann, "lock criminal check: A bodyguard.")
    game.wait(days=7)
    add(ann, "use 2: Brawl")
    assert "no checks left" in refused(ann, "use 2: Brawl")
    add(ann, "burn military info: Gossip.")
    game.wait(days=7)
    assert count(ann, "Criminal") == {"available": 2, "burned": 1, "locked": 1}
    add(ann, "use 2: Brawl")


def test_a_3_help_costs_a_token_for_each_step_round_the_ring(game, cast):
    [ann] = cast(Ann="Government/overt 2, Criminal/overt 5")
    add(ann, "burn gov info 2: The archive.")
    assert "at 3 for 1" in refused(ann, "support 1 criminal 2: A forger.")
    assert "3 Criminal/overt, at 3 for 1; you keep 2" in add(ann, "support 1 crim 5: A forger.")
    assert count(ann, "Criminal") == {"available": 5}
    settle(game.storyteller, "A forger", "yes")
    assert count(ann, "Criminal") == {"available": 2, "burned": 3}
    assert "private secrets" in ann.does("+influence")
    rule(game, "veto Ann/1")
    assert (count(ann, "Criminal"), count(ann, "Gov")) == ({"available": 5}, {"available": 2})


def test_an_offer_cannot_spend_tokens_that_have_gone_since(game, cast):
    [ann] = cast(Ann="Government/overt 2, Military/overt 2")
    add(ann, "lock gov social 2: A riot.")
    add(ann, "support 1 military 2: Soldiers.")
    add(ann, "burn military info: Gossip.")
    assert "no longer available" in settle(game.storyteller, "Soldiers", "yes")
    assert count(ann, "Military") == {"available": 1, "burned": 1}


def test_two_others_can_help_and_can_leave_even_a_frozen_owner(game, cast):
    ann, bob, cat, dee = cast(**dict.fromkeys(("Ann", "Bob", "Cat", "Dee"), "Military/overt 2"))
    add(ann, "lock helpers 1: Guards.")
    refused(dee, "support 1 military 1: Uninvited.")
    for helper in (bob, cat):
        add(ann, f"invite 1 {helper.character.name}")
        add(helper, "support 1 military 1: More guards.")
        settle(game.storyteller, "More guards", "yes")
    assert "has 2 helpers" in refused(ann, "invite 1 Dee")
    assert "Ally III" in ann.does("+influence")
    game.staff.does("+influence/freeze Ann")
    assert count(bob) == {"available": 1, "locked": 1}
    add(bob, "release 1")
    assert count(bob) == {"available": 2}
    assert "Ally II." in game.staff.does("+influence Ann")


@pytest.mark.parametrize(
    ("faces", "available"),
    [([2, 3, 4, 5], 5), ([3, 4, 5, 5], 2), ([4, 4, 5, 5], 1), ([1, 1, 1, 5], 6), ([6, 6, 6, 1], 0)],
)
def test_a_4_recovery_checks(game, cast, faces, available):
    [ann] = cast(Ann="Criminal/covert 6", target=14, numbers={"recovery": "check"})
    add(ann, "burn info 5: A great plot.")
    game.wait(days=21)
    assert "4D, needing 14 or less" in ann.does("+influence/odds recover criminal dice:4")
    game.script(faces)
    add(ann, "recover criminal dice:4")
    assert count(ann).get("available", 0) == available


def test_an_ap_passes_the_one_check_of_the_week(game, cast):
    [ann] = cast(Ann="Criminal/covert 6", numbers={"recovery": "check"})
    add(ann, "burn info 6: Lore.")
    rule(game, "ap Ann/2")
    game.script()
    assert "1 to 10" in refused(ann, "recover dice:11")
    assert "You recover 4 tokens" in add(ann, "recover dice:4 ap")
    assert "this week" in refused(ann, "recover dice:2 ap")
    game.wait(days=7)
    assert "You recover 2 tokens" in add(ann, "recover dice:10 ap")


def test_a_5_a_lost_loan_is_stuck_until_it_is_repaid(game, cast):
    [ann] = cast(Ann="Military/overt 4")
    add(ann, "lock money 2: Armour.")
    game.wait(days=7)
    rule(game, "lost Ann/1")
    assert "stuck" in refused(ann, "release 1")
    rule(game, "downtime everyone")
    assert count(ann) == {"available": 2, "stuck": 2}
    rule(game, "repaid Ann/1")
    assert count(ann) == {"available": 4}


def test_deeds_and_downtime_return_burned_tokens(game, cast):
    [ann] = cast(Ann="Military/overt 6")
    add(ann, "burn info 6: Lore.")
    rule(game, "restore Ann/Military 2: A rescue.")
    assert count(ann) == {"available": 2, "burned": 4}
    rule(game, "downtime Ann")
    assert count(ann) == {"available": 6}


def test_a_lost_rank_takes_burned_then_available_then_asks_which_lock(game, cast):
    [ann] = cast(Ann="Military/overt 4")
    add(ann, "burn info: Gossip.")
    add(ann, "lock helpers 2: A guard.")
    for left in ({"available": 1, "locked": 2}, {"locked": 2}, {"locked": 2, "owed": 1}):
        rule(game, "rank Ann/Military -1")
        assert count(ann) == left
    settle(game.storyteller, "Which effect ends", "2")
    assert count(ann) == {"available": 1}


def test_a_veto_refunds_and_silence_lets_an_effect_go_ahead(game, cast):
    [ann] = cast(Ann="Criminal/covert 4")
    add(ann, "burn gear 3: A warship.")
    assert any("A warship." in notice for notice in game.storyteller.notices())
    rule(game, "veto Ann/1")
    assert count(ann) == {"available": 4}
    add(ann, "burn info 1 at:2027-03-05: Who sells pistols?")
    game.wait(days=3, hours=23)
    assert "on Fri 5 Mar" in ann.does("+influence")
    game.wait(hours=1)
    count(ann)
    assert "What does Ann/2" in game.storyteller.does(f"+cycle/view {question(game.storyteller)}")


def test_a_distant_power_base_is_slow_or_out_of_reach(game, cast):
    [ann] = cast(Ann="Military/overt 4")
    rule(game, "reach Ann/Military cut")
    assert "cut off" in refused(ann, "burn check: A job.")
    rule(game, "reach Ann/Military 24")
    add(ann, "burn check: A job.")
    game.wait(hours=29)
    refused(ann, "use: Brawl")
    game.wait(hours=1)
    add(ann, "use: Brawl")


def test_strange_allies_burn_at_once(game, cast):
    [ann] = cast(Ann="Military/overt 4")
    assert "costs 4 AP" in game.storyteller.cannot("+influence/staff bless Ann/strange paid")
    rule(game, "bless Ann/strange allies")
    add(ann, "burn check: A job.")
    assert "Left: 0 of 1" in add(ann, "use: Brawl")


def test_money_is_power_buys_back_in_a_day_once_a_week(game, cast):
    [ann] = cast(Ann="Military/overt 6")
    add(ann, "burn info 6: Lore.")
    assert "Money Is Power" in refused(ann, "buyback military 3")
    rule(game, "bless Ann/Money Is Power")
    assert "900 omns" in add(ann, "buyback military 3")
    assert count(ann) == {"burned": 6}
    game.wait(days=1)
    assert count(ann) == {"available": 3, "burned": 3}
    assert "this week" in refused(ann, "buyback military 1")
    game.wait(days=7)
    add(ann, "buyback military 1")


def test_manipulative_and_puppet_master_give_ranks_and_take_dice(game, cast):
    [ann] = cast(Ann="Criminal/covert 1, Military/overt 1", numbers={"recovery": "check"})
    game.storyteller.does("+influence/set Ann/Charm=11")
    rule(game, "ap Ann/7")
    assert "3 ranks" in rule(game, "bless Ann/Manipulative in Military paid")
    assert "have 1 AP" in rule(game, "bless Ann/Manipulative II paid")
    assert "2 ranks" in rule(game, "bless Ann/Puppet Master II in Criminal")
    for pool, roll in [("military", "3D, needing 15"), ("criminal", "2D, needing 13")]:
        add(ann, f"burn {pool} info: Gossip.")
        assert roll in ann.does(f"+influence/odds recover {pool} dice:4")
        assert "1D" in ann.does(f"+influence/odds recover {pool} dice:1")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("burn criminal check: A job.", "Criminal/covert or Criminal/overt"),
        ("burn crimnal/covert check: A job.", "Did you mean Criminal?"),
        ("burn spycraft check: A job.", "no Influence in that pool"),
        ("burn covert money: Cash.", "check, information or equipment"),
        ("burn covert check tier:7: A job.", "from 1 to 6"),
        ("burn covert check count:-3: A job.", "from 1 to 100"),
        ("burn covert check at:2030-01-01: A job.", "90 days"),
        ("burn covert check", "<plan>"),
        ("raise 2", "no war"),
    ],
)
def test_a_bad_order_says_what_to_do_and_costs_nothing(cast, line, words):
    [ann] = cast(Ann="Criminal/covert 4, Criminal/overt 4")
    before = ann.sees("+influence")
    assert words in refused(ann, line)
    assert ann.sees("+influence") == before


def test_only_what_needs_a_storyteller_s_words_is_a_question(game, cast):
    [ann] = cast(Ann="Criminal/covert 9")
    for order in ("burn check", "burn gear", "burn info", "lock money", "lock helpers"):
        add(ann, f"{order}: A plan.")
    game.wait(days=6, hours=23)
    add(ann, "use 1: Intrusion.")
    game.wait(hours=1)
    assert "1 question." in game.storyteller.does("+cycle/queue")


@pytest.mark.parametrize(
    ("hours", "left"), [(5, {"available": 4}), (7, {"available": 1, "burned": 3})]
)
def test_only_a_fresh_burn_is_refunded_on_release(game, cast, hours, left):
    [ann] = cast(Ann="Criminal/covert 4")
    add(ann, "burn info 3 at:2027-03-05: A rumor.")
    game.wait(hours=hours)
    add(ann, "release 1")
    assert count(ann) == left


def test_a_foe_with_no_token_available_loses_the_next_that_comes_back(game, cast):
    ann, bob = cast(Ann="Criminal/covert 2", Bob="Government/overt 2", target=14)
    add(ann, "burn check 2: A raid.")
    add(bob, "burn check 2: A patrol.")
    game.script([1, 1, 1], [6, 6, 5])
    rule(game, "clash Ann/1 Bob/1")
    ann.does("+influence/choose steal")
    rule(game, "restore Bob/Government 2")
    assert count(bob) == {"available": 1, "burned": 1}

"""A storyteller who plays learns no more of an unseen foe than any other player does."""

import pytest

from influence.core.actor import Role
from tests.ledger import question, settle
from tests.rulesets.tokens.conftest import add, rule

COVERT = "Criminal/covert 8, Civilian/overt 2"


@pytest.fixture
def people(game, cast):
    game.join("Teller", Role.STORYTELLER)
    teller, bob, cat = cast(
        Teller="Government/overt 8", Bob=COVERT, Cat=COVERT, Mob=COVERT, npcs=["Mob"], target=14
    )
    return teller, bob, cat


def seen_by(teller):
    lines = [f"+influence {name}" for name in ("Bob", "Cat", "Mob")]
    return [teller.sees(line) for line in (*lines, "+influence/staff effects Criminal")]


def test_nothing_changes_from_a_challenge_to_its_aftermath(game, people):
    teller, bob, cat = people
    add(teller, "lock social 2: An inquiry.")
    rule(game, "ap Bob/1")
    before = seen_by(teller)
    for person, line in [
        (bob, "trace Teller"),
        (bob, "oppose 1 covert 1: Bribes."),
        (bob, "assure"),
        (bob, "invite 2 Cat"),
        (cat, "support 1 covert 1: Thugs."),
    ]:
        add(person, line)
        assert seen_by(teller) == before, line
    assert "Thugs" not in teller.sees("+cycle/queue")
    settle(game.storyteller, "Thugs", "yes")
    assert seen_by(teller) == before
    game.script([1, 1, 1])
    game.wait(days=6)
    teller.does("+influence/choose strip")
    settle(game.storyteller, "for good", "strip")
    assert seen_by(teller) == before
    assert "Civilian/overt 2 2" in teller.does("+influence Bob")
    assert "Criminal/covert 7 7" in game.storyteller.does("+influence Bob")
    assert "Criminal/covert 8 7 1" in cat.does("+influence")
    assert "another storyteller" in teller.cannot("+influence/staff rank Teller/Government 9")


@pytest.mark.parametrize(
    "line",
    [
        "restore {}/Criminal/covert 5",
        "restore {}/Criminal 5",
        "downtime {}",
        "rank {}/Criminal/covert +1",
        "rank {}/Criminal/covert -100",
        "rank {}/Criminal/covert +100",
        "rank {}/Military 1",
        "ap {}/-2",
        "ap {}/+1",
        "bless {}/Money Is Power paid",
    ],
)
def test_a_ruling_s_reply_is_the_same_for_a_foe_and_a_bystander(game, people, line):
    teller, bob, _ = people
    add(bob, "burn covert info 3: Gossip.")
    for ruling in ("rank Bob/Criminal -1", "rank Bob/Military/covert 1", "ap Cat/2"):
        rule(game, ruling)
    foe, other = (teller.sees(f"+influence/staff {line.format(name)}") for name in ("Bob", "Cat"))
    assert foe.replace("Bob", "Cat") == other


@pytest.mark.parametrize(
    "order",
    [
        "burn covert info 6: Gossip.",
        "burn Criminal info 6: Gossip.",
        "burn Military/overt info: Gossip.",
        "recover covert ap",
        "recover overt ap",
        "raise 6",
        "assure",
    ],
)
def test_an_npc_s_order_does_not_show_what_it_has_left(game, people, order):
    teller, bob, _ = people
    add(bob, "lock overt social: A march.")
    for line in ("trace Bob", "oppose 1 covert 1: Thugs.", "burn overt info: Talk."):
        rule(game, f"for Mob/{line}")
    before = teller.cannot(f"+influence/staff for Mob/{order}")
    for line in ("for Mob/burn covert info 5: Talk.", "rank Mob/Military/covert 1", "ap Mob/1"):
        rule(game, line)
    assert teller.cannot(f"+influence/staff for Mob/{order}") == before


def test_they_still_run_an_npc_s_overt_pools(game, people):
    assert "Ordered" in people[0].does("+influence/staff for Mob/burn overt info: Gossip.")
    assert "Available: 7 of 8" in rule(game, "for Mob/burn covert info: Gossip.")


def test_the_owner_runs_an_npc_s_covert_pools_if_every_storyteller_plays(game, people):
    owner, order = people[0], "+influence/staff for Mob/burn covert info: Gossip."
    owner.is_owner = True
    assert "another storyteller" in owner.cannot(order)
    rule(game, "rank Staff/Military/overt 1")
    game.staff.does("+influence/staff rank Storyteller/Military/overt 1")
    assert "Ordered" in owner.does(order)


def test_they_cannot_veto_an_effect_that_they_have_since_been_shown(game, people):
    teller, bob, _ = people
    add(bob, "lock covert social 2: A stake.")
    game.wait(days=7)
    tag = question(teller, "Bob/1")
    rule(game, "reveal Bob/1 to Teller: the new money")
    assert "Bob" not in teller.does("+cycle/queue")
    assert "No question" in teller.cannot(f"+cycle/answer {tag}=Nothing.")
    teller.cannot("+influence/staff veto Bob/1")


def test_someone_else_s_war_does_not_name_the_owner_of_what_they_noticed(game, people):
    teller, bob, cat = people
    before = seen_by(teller)
    add(bob, "lock covert money 2: A stake.")
    game.wait(days=7)
    for name in ("Teller", "Cat"):
        rule(game, f"reveal Bob/1 to {name}: the new money")
    add(cat, "oppose 1 covert 2: Rumours.")
    assert seen_by(teller) == before
    rule(game, "lost Bob/1")
    assert seen_by(teller) == before


def test_a_war_over_what_they_helped_with_is_not_theirs_to_see(game, people):
    teller, bob, cat = people
    add(cat, "lock overt social: A march.")
    add(cat, "invite 1 Teller")
    before = seen_by(teller)
    add(bob, "trace Cat")
    add(bob, "oppose 1 covert 2: Thugs.")
    assert seen_by(teller) == before


def test_a_burn_that_clashed_with_theirs_is_judged_by_someone_else(game, people):
    teller, bob, _ = people
    add(teller, "lock check 2: Guards.")
    before = seen_by(teller)
    add(bob, "burn covert info 2: The files.")
    game.script([3, 3, 3], [3, 3, 3])
    rule(game, "clash Bob/1 Teller/1")
    game.wait(days=1)
    assert seen_by(teller) == before
    assert "Bob/1" not in teller.does("+cycle/queue")
    settle(game.storyteller, "After a drawn clash", "Half of the files.")

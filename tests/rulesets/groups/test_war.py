import pytest

from tests.rulesets.groups.table import HIT, MISS

ATTACK = [9, 8, 4, 3, 2, 2]
FIVE = [8] * 5 + [2]


def attacked(t):
    t.staff("as Toll/war Choir power: Smash.")
    t.answer("begin?", "approve")
    return t


def test_b4_uncontested_the_smaller_group_takes_a_lethal(table):
    t = attacked(table())
    t.days(2, ATTACK)
    assert "1 lethal" in t.sheet()


def test_b4_contested_the_attacker_takes_a_lethal_and_no_complication(table):
    t = attacked(table())
    t.order("contest 1")
    assert "1 of 2 running; 1 of 2 begun" in t.sheet()
    t.days(2, ATTACK, [9, 9, 8, 2])
    assert "unhurt" in t.sheet()
    assert "1 lethal" in t.staff("inspect Toll")
    assert t.desk() == []
    assert "2 2 3 4" not in t.report()


@pytest.mark.parametrize(("rolls", "complications"), [((HIT, HIT), 0), ((MISS, MISS), 1)])
def test_equals_contest_for_free_and_a_tie_does_nothing(table, rolls, complications):
    t = table()
    t.order("war Dogs power: Smash.")
    assert "Choir" not in t.sheet("Cy") + t.report("Cy")
    t.answer("mediating", "approve")
    assert "nothing to spend" in t.refused("contest 1", "Cy")
    t.days(2, *rolls)
    assert "unhurt" in t.sheet()
    assert "unhurt" in t.sheet("Cy")
    assert len(t.desk("choose complication")) == complications


def test_effort_equal_to_the_congregation_brings_a_coup_past_any_task_limit(table):
    t = attacked(table(choir={"resistance": 3}))
    for _ in range(6):
        t.days(2, HIT)
        assert "Coup" not in t.sheet()
        t.staff("as Toll/strike 1 power: Again.")
    t.days(2, FIVE)
    assert "Coup d'Etat" in t.sheet()


def test_blows_come_one_at_a_time_and_only_when_ordered(table):
    t = table()
    t.order("war Toll power: Smash.")
    t.answer("begin?", "approve")
    assert "yet to land" in t.refused("strike 1 power: Again.")
    t.days(20, HIT, HIT)
    t.order("strike 1 finesse: Again.")
    t.order("withdraw 1")
    t.days(3)
    assert "0 of 2 running" in t.sheet()


def test_disbanding_ends_everything_that_it_was_part_of(table):
    from influence.cycles.ledger.models import Awaited

    t = attacked(table(choir={"bonds": ["dogs"]}, dogs={"bonds": ["choir"]}))
    t.order(f"submit {t.draft(1, 'power', ally='Dogs')}")
    t.order("assist 1", "Cy")
    t.answer("begin?", "approve")
    t.staff("damage Choir/7 lethal")
    t.order("disband")
    t.answer("disband it", "disband")
    assert not Awaited.objects.exclude(kind=Awaited.CLOCK).exists()
    t.days(40)
    assert "no group" in t.sheet()
    assert "Choir" not in t.sheet("Cy") + t.staff("inspect Toll")


def test_a_strike_does_not_spend_another_leader_s_weekly_action(table):
    t = table()
    t.staff("rank Choir/Bob 2")
    t.order("war Toll power own 9: Smash.")
    t.answer("begin?", "approve")
    t.days(2, HIT, HIT)
    assert "5 dice" in t.order("strike 1 power: Again.", "Bob")


def test_a_blow_that_misses_is_reported_as_harmless(table):
    t = table(choir={"esotery": 3})
    t.order("war Dogs power: Burn it.")
    t.answer("begin?", "approve")
    t.days(2, [2] * 9)
    assert "Result: The blow does no harm" in t.report("Cy")

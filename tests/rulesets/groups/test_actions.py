import pytest

from influence.characters.models import Character
from tests.rulesets.groups.table import HIT, MISS

BONDED = {"choir": {"bonds": ["dogs"]}, "dogs": {"bonds": ["choir"]}}


def test_bs1_three_failures_and_three_effort_short_are_six_complications(table):
    t = table(choir={"esotery": 3})
    t.begin(6, *["power"] * 6)
    t.days(12, HIT, HIT, HIT, MISS, MISS, MISS)
    assert len(t.desk("choose complication")) == 6


def test_b2_effort_a_failed_prerequisite_and_an_exceptional_success(table):
    t = table()
    t.begin(3, "finesse", "finesse", "finesse after:2")
    t.days(6, [8, 3, 3, 2, 5, 7], [7, 7, 5, 4, 2, 1], [10, 10, 9, 8, 8, 3])
    report = t.report("Bob")
    assert "Success: 1 Effort (1 so far)" in report
    assert "Failure: no Effort (1 so far)" in report
    assert "4 dice (4 Finesse + 2 Esotery - 2 failed prerequisite)" in report
    assert "Exceptional success: 2 Effort (3 so far)" in report
    assert len(t.desk("choose complication")) == len(t.desk("helpful Condition")) == 1
    t.answer("helpful", "connected: The clerk.")
    assert "Connected" in t.sheet()


@pytest.mark.parametrize(
    ("terms", "read"),
    [
        ("fin lead:bonus", "8 dice (4 Finesse + 2 Esotery + 2 led by Ann), 2 days"),
        ("power lead own 9, watched", "7 dice (9 Ann's own - 2 watched)"),
        ("planned Power days:1.5", "6 dice (3 Power + 2 Esotery + 1 planned), 3 days"),
        ("power violation", "a chance die (3 Power + 2 Esotery - 5 violation)"),
        ("power abroad -2 breaking touchstone", "- 2 abroad - 1 breaking + 1 touchstone"),
    ],
)
def test_a_task_says_how_it_was_read(table, terms, read):
    t = table()
    assert read in t.order(f"task {t.draft(1)} {terms}: A step.")


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ("power bonus 9", "no term"),
        ("power abroad 4", "-1, -2 or -3"),
        ("power days 0", "above 0"),
        ("power after 1", "wait for itself"),
        ("power after 2", "no task 2"),
        ("power 5", "power 5"),
        ("watched", "power, finesse or resistance"),
    ],
)
def test_bad_terms_are_refused(table, terms, why):
    t = table()
    assert why in t.refused(f"task {t.draft(1)} {terms}: A step.")


def test_a_dramatic_prerequisite_lowers_the_limit_and_skipped_tasks_are_no_failures(table):
    t = table()
    t.begin(5, "power violation", "power after 1", "power", "power", "power")
    t.days(10, [1], HIT, HIT, HIT)
    assert "3 (1 failure + 2 Effort short)" in t.report()
    assert len(t.desk("bad Condition")) == 1


def test_several_failed_prerequisites_cost_two_dice_once(table):
    t = table()
    t.begin(3, "power", "power", "power after 1 and 2")
    t.days(6, MISS, MISS, [8, 2, 2])
    assert "3 dice (3 Power + 2 Esotery - 2 failed prerequisite)" in t.report()


def test_a_complexity_past_the_limit_takes_an_override(table):
    t = table()
    t.order(f"submit {t.draft(6, *['power'] * 6)}")
    t.answer("Complexity 6, Task Limit 5", "override")
    t.days(12, *[HIT] * 6)
    assert t.desk("choose complication") == []


def test_a_parallel_task_takes_a_slot_but_no_start(table):
    t = table()
    t.begin(3, "power", "power parallel", "power parallel")
    assert "2 of 2 running; 1 of 2 begun" in t.sheet()
    assert "at once" in t.refused(f"submit {t.draft(1, 'power')}")
    t.days(2, HIT, HIT)
    t.days(2, HIT)


def test_starts_are_limited_by_the_story_and_giving_up_refunds_nothing(table):
    t = table()
    t.begin(2, "power", "power")
    t.days(2, MISS)
    t.order("withdraw 1")
    assert len(t.desk()) == len(t.desk("choose complication")) == 1
    t.begin(1, "power")
    t.order("withdraw 2")
    assert "for this story" in t.refused(f"submit {t.draft(1, 'power')}")
    t.days(30)
    t.order("submit 3")


def test_a_changed_plan_must_be_submitted_again_by_a_leader(table):
    t = table()
    assert "takes a leader" in t.refused(f"submit {t.draft(1, 'power')}", "Bob")
    t.order("submit 1")
    t.order("task 1.1 finesse: Another way.")
    assert t.desk() == []


def test_opposition_is_hidden_and_wins_ties(table):
    t = table()
    t.begin(1, "power")
    before = t.sheet(), t.order("plan 1"), t.report()
    t.staff("adjust Choir/1.1 opposed 7")
    assert (t.sheet(), t.order("plan 1"), t.report()) == before
    t.days(2, HIT, [9] + [3] * 6)
    assert "Failure: no Effort" in t.report()
    assert "3 3" not in t.report() + t.game["Ann"].does("+influence/verify")


def test_a_scene_or_a_verdict_replaces_the_roll(table):
    t = table(choir={"merits": {"Good Time Management": 1}, "conditions": {"Diminished": {}}})
    t.begin(3, "power scene", "power")
    assert "must spend 1" in t.report()
    t.days(9)
    t.answer("scene", "success")
    t.staff("verdict Choir/1.2 success")
    t.days(3)
    assert "2 of 2" in t.report()
    assert "Diminished" not in t.sheet()


def test_a_leader_who_is_frozen_adds_nothing(table):
    t = table()
    t.order(f"task {t.draft(1)} power own 9: A step.", "Bob")
    t.order("submit 1")
    t.answer("begin?", "approve")
    Character.objects.filter(name="Bob").update(status=Character.Status.FROZEN)
    t.days(2, [8, 2, 2, 2, 2])


def joint(t, complexity, *tasks):
    t.order(f"submit {t.draft(complexity, *tasks, ally='Dogs')}")
    assert t.desk() == []
    t.order("assist 1", "Cy")


def test_unbonded_groups_use_the_lower_limit_and_each_take_every_complication(table):
    t = table(dogs={"esotery": 1})
    joint(t, 2, "power", "power")
    t.answer("Task Limit 4", "approve")
    assert "1 of 1 running; 1 of 1 begun" in t.sheet("Cy")
    t.days(4, [8, 9, 2, 2], HIT, MISS, MISS)
    assert "7 dice (3 Power + 2 Esotery + 2 teamwork)" in t.report("Di")
    assert len(t.desk("Choir: choose")) == len(t.desk("Dogs: choose")) == 2


@pytest.mark.parametrize(("choice", "shares"), [("0", (0, 2)), (None, (1, 1))])
def test_bonded_groups_use_the_next_limit_and_divide_complications(table, choice, shares):
    t = table(**BONDED)
    joint(t, 1, "power")
    t.answer("Task Limit 6", "approve")
    t.days(2, MISS, MISS)
    if choice:
        t.game["Ann"].does(f"+influence/choose {choice}")
    t.days(3)
    assert (len(t.desk("Choir: choose")), len(t.desk("Dogs: choose"))) == shares


def test_a_bonded_draft_is_not_held_to_one_group_s_limit(table):
    t = table(**BONDED)
    assert "Task Limit" not in t.order("action Job complexity 6 with Dogs: Win.")
    assert "Task Limit of 5" in t.order("action Job complexity 6 with Toll: Win.")


def test_the_top_row_holds_for_a_bonded_pair_and_bungled_help_costs_four(table):
    dogs = BONDED["dogs"] | {"conditions": {"Coup d'Etat": {}}}
    t = table(choir=BONDED["choir"] | {"esotery": 5}, dogs=dogs)
    joint(t, 1, "power")
    t.answer("Task Limit 10", "approve")
    t.days(2, [1], [8, 2, 2, 2])
    assert "- 4 teamwork" in t.report()


@pytest.mark.parametrize(
    ("answers", "seen"),
    [
        (["casualties", "Old Tom"], "Old Tom"),
        (["shaken faith"], "Tally 0 of 10"),
        (["strain"], "2 lethal"),
        (["debt"], "Indebted"),
        (["enemy", "The mayor."], "The mayor."),
        (["damage", "3 bashing"], "3 bashing"),
        (["side effect", "notoriety"], "Notoriety"),
    ],
)
def test_each_complication_takes_effect(table, answers, seen):
    t = table()
    t.staff("complication Choir")
    for answer in answers:
        t.answer("Choir", answer)
    assert seen in t.sheet() + t.report()
    assert t.desk() == []


def test_the_only_draft_needs_no_number_and_yes_approves_it(table):
    t = table()
    t.draft(1, "power planned")
    t.order("submit")
    t.answer("Job", "yes")
    assert t.desk("Job") == []


def test_several_are_invited_at_once(table):
    t = table()
    t.order("invite eve, fay")
    assert all("invites you" in t.report(name) for name in ("Eve", "Fay"))


def test_an_action_is_named_by_its_title(table):
    t = table()
    for title in ("The Lease", "Power Grab", "Twin", "twin"):
        t.order(f"action {title} complexity 1: Own it.")
    t.order("task the lease power: Lean on them.")
    t.order("task lease finesse after 1: Find the deed.")
    t.order("task Power Grab resistance: Hold on.")
    t.order("submit The Lease")
    assert len(t.desk("The Lease")) == 1 and "Find the deed." in t.desk("The Lease")[0]
    assert "3 or 4" in t.game["Ann"].cannot("+influence/add withdraw Twin")
    assert "The Lease" in t.game["Ann"].cannot("+influence/add withdraw The Laese")
    t.order("withdraw power grab")
    assert "Power Grab" not in t.sheet()

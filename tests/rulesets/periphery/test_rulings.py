"""Whatever the worked cases leave out."""

import pytest

from influence.characters.models import Character
from tests.ledger import latest, question, settle
from tests.rulesets.periphery.conftest import approved, report, running, week, world

NOTICED = {"attack": {"noticed": "always"}}
ATTACK = running("Bob", "attack", "Media", 3, target="Ann")
HITS, MISSES, RESISTS, YIELDS = [9, 9, 9], [2, 2, 2], [9] * 5, [2] * 5


def test_starting_points_are_placed_once(game):
    dee = game.load(world())["Dee"]
    assert "You have 3 points to place" in dee.does("+influence")
    assert "and that is 4" in dee.cannot("+influence/add begin Crime 4")
    dee.does("+influence/add begin crime 2 and Fin 1")
    assert "Crime: 2 (2 free) Finance: 1 (1 free) Base: 3 of 7" in dee.does("+influence")
    game.staff.does("+influence/staff points Dee/Crime 0")
    game.staff.does("+influence/staff points Dee/Finance -1")
    assert "have had your starting" in dee.cannot("+influence/add begin Crime 3")


@pytest.mark.parametrize(
    "typed", ["1 Media 2", "#1 med 2 points", "harbor bill with Media 2", "Harbor 2 Media", "1 2"]
)
def test_orders_forgive_how_they_are_typed(game, typed):
    reply = game.load(world())["Bob"].does(f"+influence/add boost {typed}=Jobs.")
    assert "boost The Harbor Bill" in reply
    assert "Uses: 2 points of Media" in reply


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("boost 1 Media 5: Jobs.", "You have 4 points free in Media"),
        ("boost 1 Crime 1: Jobs.", "You hold Media and Politics"),
        ("boost 2 Media 1: Jobs.", "You know of no Event"),
        ("boost 1 Media 1", "<frame>"),
        ("boost", "the points"),
        ("attack me Media 1: Fraud.", "cannot attack yourself"),
        ("cultivate Media 1 into Occult: Hm.", "You know of no sphere"),
        ("demobilize 3", "You have none"),
        ("trace 1", "Only an attack on you"),
    ],
)
def test_bad_orders_name_the_fault(game, typed, fault):
    assert fault in game.load(world())["Ann"].cannot(f"+influence/add {typed}")


def test_a_waiting_action_holds_its_points_and_rolls_nothing(game):
    ann = game.load(world())["Ann"]
    ann.does("+influence/add boost 1 Media 3: Jobs.")
    assert "1 point free" in ann.cannot("+influence/add utility Media 2: A word.")
    week(game)
    assert "Answer [approve]" in game.staff.cannot(f"+cycle/answer {question(game.staff)}=maybe")
    settle(game.staff, "Jobs", "deny: Too thin.")
    assert "Too thin." in latest(ann)
    assert "Media: 4 (4 free)" in ann.does("+influence")


def test_a_frame_cannot_be_swapped_under_a_storyteller(game):
    ann = game.load(world())["Ann"]
    ann.does("+influence/add boost 1 Media 3: Jobs.")
    read = question(game.staff)
    ann.does("+influence/add frame 1: Or else.")
    assert "No question" in game.staff.cannot(f"+cycle/answer {read}=approve")
    ann.does("+influence/add demobilize 1")
    assert "No questions" in game.staff.does("+cycle/queue")


def test_a_storyteller_names_the_class_and_pool(game):
    ann = game.load(world(running("Ann", "boost", "Politics", 1, 7)))["Ann"]
    approved(game, "Ann", "block 1 Media 1", "complex pool:Perception+Investigation")
    week(game, [2, 2, 6], [2])
    assert "2 2 6 at difficulty 7: 0 successes" in report(ann)


def test_frames_need_not_be_approved(game):
    cat = game.load(world(rules={"approve_frames": False}))["Cat"]
    cat.does("+influence/add boost 1 1: Jobs.")
    week(game, [9, 9], [9])
    assert "5 of 10" in latest(cat)


def test_a_stale_frame_stops_an_action_until_a_fresh_one_is_approved(game):
    cat = game.load(world(running("Cat", "boost", "Labor", 1)))["Cat"]
    game.staff.does("+influence/staff stale Cat/1: Debunked.")
    cat.does("+influence/add frame 1: Pride.")
    week(game)
    settle(game.staff, "new Frame", "approve")
    week(game, [9])
    assert "Pride." in cat.does("+influence/add frame 1")


def test_retasking_is_easier_and_moves_a_point_for_each_success(game):
    cat = game.load(world(running("Cat", "boost", "Labor", 3)))["Cat"]
    approved(game, "Cat", "block 1 Labor 2 from:1")
    assert "1 point to retask" in cat.cannot("+influence/add retask 1 2 2")
    week(game, [4, 3], [2, 2], [2])
    assert "3 4 at difficulty 4: 1 success; 1 moved from action 1" in report(cat)
    cat.does("+influence/add retask 1 to 2 1")
    week(game, [9, 9], MISSES)
    assert "Event" in (sheet := cat.does("+influence")) and "Boost The" not in sheet
    assert "3 of 3 Labor" in sheet


def test_upkeep_remembers_the_month_s_peak(game):
    both = running("Ann", "boost", "Media", 1), running("Ann", "cultivate", "Media", 1, 2)
    ann = game.load(world(*both))["Ann"]
    week(game, [2], [2])
    ann.does("+influence/add demobilize 1")
    ann.does("+influence/add demobilize 2")
    for _ in range(3):
        week(game)
    week(game, RESISTS)
    assert "3 + 3 Periphery + 1 multitasking" in latest(ann)
    assert "(3 + 3 Periphery)" in ann.does("+influence")


def test_a_barred_cultivate_keeps_its_bank_and_resumes(month_end):
    game = month_end
    ann = game.load(world(running("Ann", "cultivate", "Media", 1, banked=2)))["Ann"]
    week(game, [2], YIELDS)
    for _ in range(3):
        week(game)
    week(game, RESISTS)
    week(game, RESISTS, [8])
    assert "Gained: 1 point of Media" in latest(ann)


def test_a_loss_takes_idle_points_before_busy_ones(game):
    ann = game.load(world(running("Ann", "boost", "Media", 3)))["Ann"]
    game.staff.does("+influence/staff points Ann/Media -1")
    assert "3 of 3 Media" in ann.does("+influence")
    game.staff.does("+influence/staff points Ann/Media=2")
    assert "2 of 2 Media" in ann.does("+influence")


@pytest.mark.parametrize(("ruling", "shown"), [("scatter", "0 of 1"), ("stale", "fresh Frame")])
def test_a_storyteller_says_what_a_botched_upkeep_does(month_end, ruling, shown):
    ann = month_end.load(world(running("Ann", "boost", "Media", 1)))["Ann"]
    week(month_end, [2], [1, 2, 2, 2, 2])
    settle(month_end.staff, "botched upkeep", ruling)
    assert shown in ann.does("+influence")


def test_other_botches_count_as_nothing_and_alert_staff(game):
    cat = game.load(world(running("Cat", "boost", "Labor", 2)))["Cat"]
    week(game, [1, 1])
    assert "a botch, 2 below zero Event: 4 of 10" in latest(cat)
    assert "Cat botched a roll to boost" in game.storyteller.notices()[-1]


def test_a_base_takes_five_net_successes_at_a_higher_difficulty(game):
    ann = game.load(world(ATTACK, points={"Ann": {"Politics": 7}}, rules=NOTICED))["Ann"]
    week(game, [8, 8, 8], YIELDS)
    assert "stand by you" in latest(ann)
    week(game, HITS, YIELDS)
    assert "shaken, but holds" in latest(ann)
    week(game, HITS, YIELDS)
    assert "You lose 1 point of Politics" in latest(ann)


def test_an_attack_backfires_from_its_third_week_even_if_restarted(game):
    bob = game.load(world(ATTACK, points={"Bob": {"Media": 8}}))["Bob"]
    week(game, MISSES, RESISTS)
    week(game, MISSES, RESISTS)
    assert "shrug it off" in latest(bob)
    bob.does("+influence/add demobilize 1")
    approved(game, "Bob", "attack Ann 3", "approve defence:Subterfuge")
    week(game, [9] * 6, MISSES, [9] * 4)
    assert "It backfires. You lose 1 point of Media." in latest(bob)


def test_a_botched_attack_backfires_at_once_but_spares_the_base(game):
    bob = game.load(world(ATTACK, points={"Bob": {"Media": 7}}))["Bob"]
    week(game, [1, 2, 2], YIELDS)
    assert "You lose 1 point of Media" in latest(bob)
    assert game.storyteller.notices() == []
    week(game, [1, 2, 2], YIELDS)
    assert "Your Base stands by you" in latest(bob)
    assert "Bob's attack on Ann backfired" in game.storyteller.notices()[-1]


def test_a_friend_who_is_told_can_block_an_attack(game):
    ann, cat = game.load(world(ATTACK, rules=NOTICED))["Ann"], game["Cat"]
    week(game, MISSES, YIELDS)
    cat.cannot("+influence/add block A 2: Lies.")
    ann.does("+influence/add share A with Cat")
    approved(game, "Cat", "block A 2")
    week(game, [9, 9], [9, 9, 2], [9, 9], YIELDS)
    assert "stand by you" in latest(ann)
    game["Bob"].does("+influence/add stop 1")
    week(game)
    assert "It has died down. Action 1: Its points are free." in latest(cat)


@pytest.mark.parametrize(("first", "result"), [(HITS, "leads to Bob"), (MISSES, "goes cold")])
def test_one_trace_for_each_attacker(game, first, result):
    ann = game.load(world(ATTACK, rules=NOTICED))["Ann"]
    week(game, MISSES, YIELDS)
    game["Bob"].does("+influence/add demobilize 1")
    week(game)
    game.script(first)
    assert result in ann.does("+influence/add trace A")
    assert "as far as it goes" in ann.cannot("+influence/add trace A")
    approved(game, "Bob", "attack Ann 3")
    week(game, [9] * 6, MISSES, YIELDS)
    game.script(HITS)
    assert result in ann.does("+influence/add trace B")


@pytest.mark.parametrize("who", ["Ann", "Bob"])
def test_an_attack_ends_when_either_side_leaves_play(game, who):
    game.load(world(ATTACK))
    week(game, MISSES, YIELDS)
    Character.objects.filter(name=who).update(status=Character.Status.RETIRED)
    week(game)
    assert "attack" not in game.staff.does("+influence/staff events")


def test_no_upkeep_or_action_is_rolled_out_of_play(month_end):
    month_end.load(world(running("Ann", "boost", "Media", 1)))
    Character.objects.filter(name="Ann").update(status=Character.Status.RETIRED)
    week(month_end)
    assert "4 of 10" in month_end["Cat"].does("+influence")


def test_an_event_that_reaches_its_goal_waits_for_a_storyteller(game):
    cat = game.load(world(running("Cat", "boost", "Labor", 3), event={"progress": 8}))["Cat"]
    week(game, HITS)
    week(game)
    assert "run its course" in game["Ann"].cannot("+influence/add block 1 Media 1: No.")
    settle(game.staff, "By the numbers it succeeds", "continues goal:13")
    week(game, HITS)
    settle(game.staff, "By the numbers", "succeeds: The cranes arrive.")
    assert "The cranes arrive." in game["Bob"].does("+influence/news")
    assert "Labor: 3 (3 free)" in cat.does("+influence")


@pytest.mark.parametrize(("faces", "verdict"), [(MISSES, "succeeds"), (HITS, "fails")])
def test_an_event_that_succeeds_by_default_is_judged_at_its_deadline(game, faces, verdict):
    game.load(world(running("Cat", "block", "Labor", 3)))
    assert "weeks:4" in game.staff.cannot("+influence/staff amend 1 default")
    game.staff.does("+influence/staff amend 1 default weeks:2")
    week(game, faces)
    assert "No questions" in game.staff.does("+cycle/queue")
    week(game, MISSES)
    assert question(game.staff, f"By the numbers it {verdict}")


def test_an_unstoppable_event_slips_a_week_for_three_blocks(game):
    event = {"nature": "unstoppable", "weeks_left": 2, "progress": 0}
    cat = game.load(world(running("Cat", "block", "Labor", 3), event=event))["Cat"]
    week(game, [9, 9, 2])
    week(game, [9, 2, 2])
    assert "0 of 10, unstoppable, 1 week left" in cat.does("+influence")
    week(game, MISSES)
    assert question(game.staff, "By the numbers it succeeds")


def test_a_player_s_secret_event_can_be_made_public(game):
    cat, bob = game.load(world())["Cat"], game["Bob"]
    approved(game, "Cat", "event A Night Market Labor 1", "secret goal:3")
    assert "A A Night Market 0 of 3" in cat.does("+influence")
    assert "Market" not in bob.does("+influence") + bob.does("+influence/news")
    game.staff.does("+influence/staff reveal Night Market to everyone")
    week(game, [9, 9], [9])
    assert "2 A Night Market 1 of 3" in bob.does("+influence")
    assert "Cat" not in bob.does("+influence/news")


def test_a_storyteller_names_an_attacker_only_when_they_say_so(game):
    ann = game.load(world(ATTACK))["Ann"]
    week(game, HITS, YIELDS)
    game.staff.does("+influence/staff reveal Bob to Ann")
    assert "Bob" not in ann.does("+influence")
    game.staff.does("+influence/staff reveal Bob to Ann named")
    assert "Bob's attack on you" in ann.does("+influence")


@pytest.mark.parametrize(("literal", "difficulty"), [(False, 8), (True, 9)])
def test_a_lone_complex_action_is_penalised_only_by_house_rule(game, literal, difficulty):
    action = running("Ann", "cultivate", "Media", 2)
    ann = game.load(world(action, rules={"lone_complex_penalty": literal}))["Ann"]
    week(game, [5, 5])
    assert f"at difficulty {difficulty}" in latest(ann)


def test_a_number_from_a_world_file_is_not_used_again(game):
    ann = game.load(world(running("Ann", "boost", "Politics", 1)))["Ann"]
    game.staff.does("+influence/staff close Harbor fails")
    game.staff.does("+influence/staff event The Fair")
    assert "Action 2" in ann.does("+influence/add boost 2 Media 1: Fun.")


def test_an_attack_that_names_no_sphere_takes_from_the_largest(game):
    ann, bob = game.load(world())["Ann"], game["Bob"]
    approved(game, "Bob", "attack Ann Media 3")
    assert "Ann's Media" not in bob.does("+influence")
    week(game, [9] * 6, HITS, YIELDS)
    assert "1 point of Politics" in latest(ann)


def test_points_may_come_before_their_spheres(game):
    dee = game.load(world())["Dee"]
    dee.does("+influence/add begin 2 crime, 1 finance")
    assert "Crime: 2 (2 free) Finance: 1 (1 free)" in dee.does("+influence")


@pytest.mark.parametrize(("said", "told"), [("yes", "Approved"), ("no", "Denied")])
def test_a_plain_yes_or_no_reviews_an_action_and_the_notice_says_which(game, said, told):
    bob = game.load(world())["Bob"]
    assert "> ..." not in bob.does("+influence/odds boost 1 Media 1")
    bob.does("+influence/add boost 1 Media 1: For the docks.")
    game.staff.does(f"+cycle/answer {question(game.staff)} {said}")
    assert told in bob.notices()[-1]


def test_a_question_shows_what_the_target_holds_now(game):
    game.load(world())["Bob"].does("+influence/add attack Ann/Crime Media 1: Fraud.")
    tag = question(game.staff)
    game.staff.does("+influence/staff points Ann/Crime 2")
    assert "Ann holds 2 in Crime" in game.staff.does(f"+cycle/view {tag}")

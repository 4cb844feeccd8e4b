from datetime import UTC, datetime, timedelta

import pytest

from influence.cycles.windows.models import Cycle
from influence.cycles.windows.services import cycles

# The window opens on 1 March, and the clocks go forward on the 14th.
DEADLINE = datetime(2027, 3, 22, 5, 0, tzinfo=UTC)
SECOND = timedelta(seconds=1)


def states():
    return list(Cycle.objects.order_by("pk").values_list("state", flat=True))


def test_a_new_game_waits_for_staff_to_open_it(game):
    game.tick()
    assert "+cycle/open" in game["Ann"].cannot("+influence")
    assert "until the end of Sun 21 Mar 2027 UTC" in game.staff.does("+cycle/open")
    assert "already open" in game.staff.cannot("+cycle/open")


@pytest.mark.parametrize("use_tz", [True, False])
def test_the_deadline_is_exact_across_a_clock_change(feud, settings, use_tz):
    settings.USE_TZ = use_tz
    assert cycles.the_open_one().deadline == DEADLINE
    assert "the end of Sun 21 Mar 2027 CDT (20 days, 11 hours left)" in feud["Ann"].does("+cycle")
    feud.now = DEADLINE - SECOND
    feud["Ann"].does("+influence/edit 1=+1")
    feud.now = DEADLINE
    for line in ("+influence/edit 1=+2", "+influence/remove 1", "+influence/withdraw"):
        assert "too late: the window for cycle 1 closed" in feud["Ann"].cannot(line)
    feud.tick()
    assert "can no longer change" in feud["Ann"].cannot("+influence/edit 1=+2")
    assert "7 dice (6 base + 1 Influence)" in feud.staff.does("+cycle/view Ann/1")


def test_a_deadline_may_have_a_time_which_an_extension_keeps(feud):
    feud.staff.does("+cycle/deadline 3/20/27 8pm")
    feud.staff.cannot("+cycle/deadline 20 March at 20:00")
    feud.staff.does("+cycle/extend 2")
    feud.now = datetime(2027, 3, 23, 1, 0, tzinfo=UTC) - SECOND
    feud.tick()
    assert states() == ["open"]
    feud.now += SECOND
    feud.tick()
    assert states() == ["draft", "open"]


def test_news_may_start_with_an_at_sign(feud):
    assert "@everyone x=y" in feud.staff.does("+cycle/news @everyone x=y")


def test_left_alone_it_reminds_resolves_warns_and_publishes(feud):
    steps = [
        (DEADLINE - timedelta(hours=48, seconds=1), ["open"], None, None),
        (DEADLINE - timedelta(hours=48), ["open"], "With no order yet: Mob", None),
        (DEADLINE - SECOND, ["open"], None, None),
        (DEADLINE, ["draft", "open"], "cycle 1 has closed", "rolled into a draft"),
        (DEADLINE + timedelta(days=2), ["draft", "open"], None, "publishes itself"),
        (DEADLINE + timedelta(days=3) - SECOND, ["draft", "open"], None, None),
        (DEADLINE + timedelta(days=3), ["published", "open"], "Your report for cycle 1", None),
    ]
    for feud.now, expected, to_ann, to_staff in steps:
        feud.tick()
        feud.tick()
        assert states() == expected
        for person, words in ((feud["Ann"], to_ann), (feud.staff, to_staff)):
            assert [words in notice for notice in person.notices()] == [True] * bool(words)
    assert "22 Mar 2027 to 11 Apr 2027" in feud["Ann"].does("+cycle")


def test_a_long_outage_closes_one_window_and_leaves_staff_their_days(feud):
    feud.wait(days=100)
    feud.tick()
    assert states() == ["draft", "open"]
    assert cycles.oldest_unpublished().publish_at == feud.now + timedelta(days=3)


def test_a_held_cycle_closes_on_time_but_holds_back_those_after_it(feud):
    feud.staff.does("+cycle/hold")
    for _ in range(2):
        feud.wait(days=22)
        feud.tick()
    assert states() == ["closed", "closed", "open"]
    feud.staff.does("+cycle/release")
    feud.tick()
    assert states() == ["draft", "closed", "open"]
    feud.staff.does("+cycle/publish")
    feud.tick()
    assert states() == ["published", "draft", "open"]


def test_with_publishing_set_to_never_only_staff_publish(feud):
    feud.house_rules("publish after days: never")
    assert "when staff use +cycle/publish." in feud.staff.does("+cycle/resolve now")
    feud.wait(days=10)
    feud.tick()
    assert states() == ["draft", "open"]


def test_an_unread_order_delays_publishing_once_and_then_lapses(feud):
    feud["Bob"].does("+influence/submit Resource Name: Ida%rAction: You know what to do.")
    for days, expected in ((21, "draft"), (3, "draft"), (2.9, "draft"), (0.1, "published")):
        feud.wait(days=days)
        feud.tick()
        assert states()[0] == expected
    assert sum("still needs a storyteller" in notice for notice in feud.staff.notices()) == 1
    assert any("has lapsed" in notice for notice in feud["Bob"].notices())
    assert "Lapsed: No storyteller read it in time" in feud["Bob"].does("+influence/report")


@pytest.mark.parametrize(("looked", "state"), [(False, "draft"), (True, "published")])
def test_so_does_an_unseen_blow_that_may_have_slipped_past_a_watch(feud, looked, state):
    feud["Ann"].does("+influence/add Mob=attack Bob: Jump him at the Docks.")
    feud.pin(Ann_Mob=[9], Bob=[2])
    feud.wait(days=21)
    feud.tick()
    if looked:
        feud.staff.does("+cycle/view Ann/3")
    feud.wait(days=3)
    feud.tick()
    assert states()[0] == state


@pytest.mark.parametrize("typed", ["2", "+2 days", "by 2d", "March 23", "3/23/2027", "2027-03-23"])
def test_an_extension_is_for_everyone(feud, typed):
    assert "end of Tue 23 Mar 2027 CDT" in feud.staff.does(f"+cycle/extend {typed}")
    assert "Tue 23 Mar" in feud["Cat"].notices()[0]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("March 10", "+cycle/deadline"),
        ("soon", "not a date"),
        ("0", "1 to 366"),
        ("1/1/2020", "still to come"),
    ],
)
def test_a_bad_extension_changes_nothing(feud, typed, words):
    assert words in feud.staff.cannot(f"+cycle/extend {typed}")
    assert cycles.the_open_one().deadline == DEADLINE


def test_closing_early_rolls_nothing_until_the_old_deadline(feud):
    feud.staff.does("+cycle/close")
    assert "already closed" in feud.staff.cannot("+cycle/close")
    feud.tick()
    assert states() == ["closed", "open"]
    feud.now = DEADLINE
    feud.tick()
    assert states()[0] == "draft"


def test_unsubmitted_orders_do_not_count_and_are_kept(feud):
    feud["Cat"].does("+influence/add Eli=gather Bob: Keep this text.")
    feud.play_cycle()
    assert any("not submitted" in notice for notice in feud["Cat"].notices())
    assert "never submitted" in feud["Cat"].does("+influence/report")
    assert "NOT submitted" in (dashboard := feud["Cat"].does("+influence"))
    assert "Keep this text." in dashboard


@pytest.mark.parametrize("rolled", [False, True])
def test_the_desk_admits_unsubmitted_orders_until_publishing(feud, rolled):
    feud["Cat"].does("+influence/add Eli=gather Bob")
    feud.staff.does("+cycle/resolve now" if rolled else "+cycle/close")
    assert "Call Cat/Eli" in feud.storyteller.does("+cycle/queue")
    assert "are in" not in feud["Cat"].does("+influence")
    feud.storyteller.does("+cycle/admit Cat")
    feud.storyteller.cannot("+cycle/admit Cat", "forbidden")
    feud.staff.does("+cycle/resolve")
    assert "NO" not in feud.staff.does("+cycle/verify")
    feud.staff.does("+cycle/publish")
    assert "Roll:" in feud["Cat"].does("+influence/report")
    assert "None yet" in feud["Cat"].does("+influence")


def test_orders_that_were_withdrawn_or_passed_over_do_not_go_to_the_desk(feud):
    feud["Cat"].does("+influence/add Eli=gather Bob")
    feud["Bob"].does("+influence/withdraw")
    feud.staff.does("+cycle/resolve now")
    assert "no submitted orders" in feud.staff.cannot("+cycle/view Bob")
    feud.staff.does("+cycle/publish")
    feud.staff.does("+cycle/close")
    assert "no submitted orders" in feud.staff.cannot("+cycle/view Cat")


def test_staff_can_admit_one_late_submission_before_the_roll(feud):
    feud.staff.does("+cycle/close")
    feud["Cat"].does("+influence/add Eli=gather Bob")
    feud["Cat"].does("+influence/submit")
    feud.staff.does("+cycle/admit Cat")
    assert "Cat/Eli Eli gathers" in feud.staff.does("+cycle/resolve")
    assert "Orders: None yet" in feud["Cat"].does("+influence")
    assert "admitted Cat's late orders" in feud.staff.does("+cycle/log rulings")
    assert "between a window's close and its roll" in feud.staff.cannot("+cycle/admit Cat")


def test_admitting_never_drops_orders_by_accident(feud):
    feud["Bob"].does("+influence/standing 1")
    feud.staff.does("+cycle/close")
    assert "no new orders" in feud.staff.cannot("+cycle/admit Bob")
    feud["Ann"].does("+influence/add Mob=attack Cat")
    assert "=replace" in feud.staff.cannot("+cycle/admit Ann")
    feud.staff.does("+cycle/admit Ann=replace")
    assert "Dee" not in feud.staff.does("+cycle/view Ann").partition("level 2 backup")[0]


def test_a_reminder_at_login_replaces_a_stale_one(feud):
    from influence.cycles.windows.services import reminders

    feud["Cat"].does("+influence/add Eli=rumors")
    feud.now = DEADLINE - timedelta(hours=48)
    feud.tick()
    feud.wait(hours=47)
    reminders.at_login(feud["Cat"].actor)
    (notice,) = feud["Cat"].notices()
    assert "(1 hour left). You have 1 order not yet submitted" in notice


def test_someone_who_was_away_is_told_only_the_deadline_that_holds(feud):
    for _ in range(2):
        feud.staff.does("+cycle/extend 1")
    (notice,) = feud["Bob"].notices("calendar")
    assert "23 Mar" in notice

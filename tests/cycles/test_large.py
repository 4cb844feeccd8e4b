"""A large cycle is rolled by a job. Here every cycle is large, and the test says when it runs."""

import pytest

from influence.core import threads
from influence.cycles import failures
from influence.cycles.windows.models import Result, Snapshot
from influence.cycles.windows.services import background, cycles, drafts, rolling


@pytest.fixture
def jobs(feud, monkeypatch):
    waiting = []
    monkeypatch.setattr(background, "MOST_AT_ONCE", 0)
    monkeypatch.setattr(background, "afterwards", lambda call, *arguments: call(*arguments))
    monkeypatch.setattr(threads, "has_players", lambda: True)
    monkeypatch.setattr(threads, "start_job", waiting.append)
    yield waiting
    background._under_way.clear()


def meanwhile(monkeypatch, event):
    """Once, after the job has worked the cycle out and before that is stored."""
    events, work_out = [event], rolling.work_out

    def interrupted(cycle):
        rolled = work_out(cycle)
        while events:
            events.pop()()
        return rolled

    monkeypatch.setattr(rolling, "work_out", interrupted)


def test_staff_are_answered_at_once_and_told_when_it_is_done(feud, jobs):
    assert "told when the draft is ready" in feud.staff.does("+cycle/resolve now")
    assert "told when the draft is ready" in feud.staff.does("+cycle/resolve")
    assert "Cycle 2" in feud["Ann"].does("+influence/add Dee=rumors").title()
    assert "not rolled" in feud.storyteller.does("+cycle/view")
    feud.tick()
    (job,) = jobs
    job()
    assert "Cycle 1 is rolled into a draft" in feud.staff.notices()[-1]
    assert "Bob/Gus is disabled" in feud.storyteller.does("+cycle/view")
    assert "not published" in feud["Ann"].cannot("+influence/report 1")
    log = feud.staff.does("+cycle/log calendar")
    assert "Staff asked for cycle 1 to be resolved" in log


@pytest.mark.parametrize(
    "lines", [["+cycle/resolve/publish now"], ["+cycle/resolve now", "+cycle/publish"]]
)
def test_publishing_follows_if_it_was_asked_for(feud, jobs, lines):
    feud.staff.does("+cycle/hold")
    assert "told when it is published" in [feud.staff.does(line) for line in lines][-1]
    jobs.pop()()
    assert "Cycle 1 is published" in feud.staff.notices()[-1]
    assert "out of action" in feud["Bob"].does("+influence/report 1")


@pytest.mark.parametrize("ruling", ["void", "modifier -9, difficulty 10"])
def test_a_ruling_that_comes_meanwhile_counts(feud, jobs, monkeypatch, ruling):
    feud.staff.does("+cycle/resolve/publish now")
    meanwhile(monkeypatch, lambda: feud.storyteller.does(f"+cycle/rule Ann/2={ruling}"))
    jobs.pop()()
    assert "out of action" not in feud["Bob"].does("+influence/report 1")


def test_orders_admitted_meanwhile_count(feud, jobs, monkeypatch):
    feud.staff.does("+cycle/resolve now")
    feud["Cat"].does("+influence/add Eli=rumors")
    meanwhile(monkeypatch, lambda: feud.staff.does("+cycle/admit Cat"))
    jobs.pop()()
    assert Result.objects.filter(order__character__name="Cat").count() == 1


def test_a_hold_that_comes_meanwhile_stops_it(feud, jobs, monkeypatch):
    feud.staff.does("+cycle/resolve/publish now")
    meanwhile(monkeypatch, lambda: feud.staff.does("+cycle/hold"))
    jobs.pop()()
    feud.tick()
    assert not (jobs or Result.objects.exists() or Snapshot.objects.exists())


def test_the_scheduler_takes_over_after_a_crash(feud, jobs):
    feud.staff.does("+cycle/hold")
    feud.staff.does("+cycle/resolve/publish now")
    jobs.clear()
    background._under_way.clear()
    feud.tick()
    jobs.pop()()
    assert cycles.numbered(1).is_published


def test_the_scheduler_starts_one_job_at_the_deadline(feud, jobs):
    feud.now = cycles.the_open_one().deadline
    feud.tick()
    feud.tick()
    (job,) = jobs
    job()
    assert cycles.numbered(1).state == "draft"


def test_so_does_any_other_change_that_a_storyteller_makes(feud, jobs, monkeypatch):
    feud.staff.does("+cycle/resolve/publish now")
    meanwhile(monkeypatch, lambda: feud.staff.does("+influence/freeze Ann"))
    jobs.pop()()
    assert "out of action" not in feud["Bob"].does("+influence/report 1")


def test_staff_hear_once_of_a_failure_and_it_is_tried_again(feud, jobs, monkeypatch):
    monkeypatch.setattr(failures.logger, "log_trace", lambda text: None)
    monkeypatch.setattr(failures, "_last_told", [])
    feud.staff.does("+cycle/resolve now")
    for _ in range(2):
        meanwhile(monkeypatch, lambda: 1 / 0)
        jobs.pop()()
        feud.tick()
    assert sum("has failed" in notice for notice in feud.staff.notices()) == 1
    jobs.pop()()
    assert cycles.numbered(1).is_rolled


@pytest.mark.parametrize("altered", [False, True])
def test_a_replay_is_a_job_too(feud, jobs, altered):
    feud.staff.does("+cycle/resolve now")
    jobs.pop()()
    if altered:
        Result.objects.update(gist="altered")
    feud.staff.does("+cycle/verify")
    feud.storyteller.cannot("+cycle/verify")
    (job,) = jobs
    job()
    assert feud.staff.notices()[-1].count("yes") == 3 - altered
    assert not background.is_busy()


def test_a_ruling_during_a_replay_raises_no_alarm(feud, jobs, monkeypatch):
    feud.staff.does("+cycle/resolve now")
    jobs.pop()()
    rulings, again = ["+cycle/rule Ann/Hal=void"], drafts.again

    def interrupted(cycle):
        rows = again(cycle)
        while rulings:
            feud.storyteller.does(rulings.pop())
        return rows

    monkeypatch.setattr(drafts, "again", interrupted)
    feud.staff.does("+cycle/verify")
    jobs.pop()()
    assert feud.staff.notices()[-1].count("yes") == 3

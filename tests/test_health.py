"""Wrong clocks, failed backups and the doctor, in process. tests/e2e has the real outages."""

import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from influence.core.clock import SystemClock
from influence.errors import Refusal
from tests.cycles.conftest import FEUD
from tests.game import START

DAY = 86_400
YEAR = timedelta(days=365)


class Machine:
    """A wall clock that can be set, beside one that only runs."""

    def __init__(self):
        self.steady, self.error = 0.0, 0.0
        self.clock = SystemClock(self.wall, lambda: self.steady)

    def wall(self):
        return START.timestamp() + self.steady + self.error

    def days_shown(self, *, error, after=0):
        self.error, self.steady = error * DAY, self.steady + after * DAY
        return (self.clock.now() - START) / timedelta(days=1)


def test_a_leap_ahead_is_believed_only_once_it_has_lasted_a_day():
    machine = Machine()
    assert machine.days_shown(error=365) == 0
    assert machine.clock.news == START + YEAR
    assert machine.days_shown(error=0, after=0.5) == 0.5
    assert machine.days_shown(error=365, after=0.25) == 0.75
    assert machine.days_shown(error=365, after=0.75) == 1.5
    assert machine.days_shown(error=365, after=0.25) == 366.75


@pytest.mark.parametrize("errors", [[22, 44], [-365, 0]])
def test_a_sleep_or_a_step_back_and_its_correction_are_believed_at_once(errors):
    machine = Machine()
    assert [machine.days_shown(error=error) for error in errors] == errors


def run_to(game, moment):
    from influence.health import upkeep

    game.now = moment
    with upkeep.around_a_tick():
        game.tick()


def states():
    from influence.cycles.windows.models import Cycle

    return list(Cycle.objects.order_by("number").values_list("state", flat=True))


def open_cycle():
    from influence.cycles.windows.services import cycles

    return cycles.the_open_one()


@pytest.fixture
def running(game):
    run_to(game.load(FEUD), START)
    return game


def test_the_calendar_goes_on_after_a_clock_that_was_ahead_is_corrected(running):
    length = open_cycle().deadline - START
    run_to(running, START + YEAR)
    assert states() == ["draft", "open"]
    running["Ann"].notices()

    run_to(running, START + timedelta(hours=1))
    assert open_cycle().deadline == START + length
    assert len(running["Ann"].notices("calendar")) == len(running.staff.notices("failure")) == 1
    assert running.storyteller.notices("failure") == []
    for day in range(1, length.days + 2):
        run_to(running, START + timedelta(days=day))
    assert states() == ["published", "draft", "open"]


def test_a_clock_that_was_wrongly_set_back_closes_nothing_when_it_is_corrected(running):
    deadline = open_cycle().deadline
    run_to(running, datetime(2001, 3, 1, 18, tzinfo=UTC))
    run_to(running, START + timedelta(hours=1))
    assert (states(), open_cycle().deadline) == (["open"], deadline)


def test_a_window_that_the_wrong_clock_never_touched_keeps_its_deadline(running):
    deadline = open_cycle().deadline
    run_to(running, START + timedelta(days=10))
    run_to(running, START + timedelta(hours=1))
    assert open_cycle().deadline == deadline


def test_a_ledgers_clocks_and_timers_run_from_the_corrected_time(game):
    from influence.cycles.ledger.models import Awaited

    game.house_rules("rulesets: [periphery]")
    run_to(game, START)
    ticks = Awaited.objects.filter(kind=Awaited.CLOCK).order_by("key").values_list("due")
    before = list(ticks.all())
    run_to(game, ahead := START + timedelta(days=40))
    timer = Awaited.objects.create(kind="timer", since=ahead, due=ahead + timedelta(days=2))
    run_to(game, START)
    timer.refresh_from_db()
    assert before and list(ticks.all()) == before
    assert timer.due == START + timedelta(days=2)


def test_a_new_backup_outlasts_those_dated_by_a_clock_that_was_ahead(settings, tmp_path):
    from influence.storage import backups

    settings.INFLUENCE_BACKUPS_KEPT = 2
    paths = [tmp_path / f"{year}-01-01-before-import.zip" for year in (2028, 2029, 2027)]
    for path in paths:
        path.touch()
    backups.prune(paths[-1], "import")
    assert set(tmp_path.glob("*.zip")) == set(paths[1:])


def test_expired_sessions_are_cleared_daily(running):
    from django.contrib.sessions.models import Session

    for key, year in (("old", 2001), ("live", 2999)):
        Session.objects.create(session_key=key, expire_date=START.replace(year=year))
    run_to(running, START + timedelta(days=1))
    assert [row.pk for row in Session.objects.all()] == ["live"]


@pytest.fixture
def faults(running, monkeypatch):
    """The topics in which the doctor finds a fault, in a game that has been started."""
    from influence.host import checkup

    monkeypatch.setattr("influence.host.vitals._is_running", lambda: True)
    return lambda: [each.topic for each in checkup.examine() if each.level == "fault"]


def test_staff_and_the_doctor_hear_of_a_failed_backup_until_one_works(running, faults):
    from influence.storage import backups

    backups.outcomes.append("No room.")
    for _ in range(2):
        run_to(running, START)
    assert running.staff.notices("failure") == ["The latest backup failed. No room."]
    assert faults() == ["Backups"]
    backups.outcomes.append("")
    run_to(running, START)
    assert faults() == []


def test_the_doctor_notices_a_full_disk(faults, monkeypatch):
    assert faults() == []
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=4096))
    assert faults() == ["Storage"]


@pytest.mark.parametrize("error", [timedelta(minutes=5), -YEAR])
def test_the_doctor_notices_a_scheduler_that_has_stopped_or_a_clock_set_back(
    running, faults, error
):
    running.now += error
    assert faults() == ["Scheduler"]
    run_to(running, running.now)
    assert faults() == []


def test_the_doctor_notices_a_scheduler_that_keeps_failing(running, faults, monkeypatch):
    monkeypatch.setattr(running, "tick", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run_to(running, START + timedelta(minutes=5))
    assert faults() == ["Scheduler"]


def test_timers_and_the_portals_rate_limit_outlast_a_clock_that_is_set_back(monkeypatch):
    from twisted.internet import reactor

    from influence.host.patches import portal, recovery

    wall = [time.time() + YEAR.total_seconds()]
    monkeypatch.setattr(reactor, "seconds", lambda: wall[0])
    recovery.steady_timers()
    before, session = reactor.seconds(), SimpleNamespace(command_counter_reset=wall[0])
    wall[0] = time.time()
    assert reactor.seconds() >= before
    portal._counting_from_now(lambda session: None)(session)
    assert session.command_counter_reset < time.time()


def test_a_damaged_sqlite_copy_fails_its_check(tmp_path):
    from influence.storage.sqlite import SQLite

    with closing(sqlite3.connect(copy := tmp_path / "copy")) as database:
        database.executescript(
            "CREATE TABLE t (a, b); CREATE INDEX i ON t (a); INSERT INTO t VALUES (1, 2);"
        )
        SQLite().check(copy)
        database.executescript(
            "PRAGMA writable_schema=ON;"
            "UPDATE sqlite_master SET sql = 'CREATE INDEX i ON t (b)' WHERE name = 'i'"
        )
    with pytest.raises(Refusal, match="damaged"):
        SQLite().check(copy)

import pytest
from django.db import OperationalError

from influence import catalog
from influence.characters import pastes
from influence.host import pasting, replies
from influence.host.pace import Pace
from tests.host.probe import probe


class Timer:
    now = 0.0

    def __call__(self):
        return self.now


def pace_after(lines, *, pause, work):
    pace = Pace(80, timer := Timer())
    for _ in range(lines):
        timer.now += pause
        pace.line_arrived()
        timer.now += work
        pace.line_handled()
    return pace


@pytest.mark.parametrize(
    ("lines", "pause", "work", "suspect"),
    [
        (80, 0, 0.001, True),
        (80, 0, 0.5, True),
        (200, 1 / 81, 0, True),
        (60, 0, 0.001, False),
        (500, 1 / 40, 0.001, False),
    ],
)
def test_only_a_burst_near_the_limit_is_suspect(lines, pause, work, suspect):
    assert pace_after(lines, pause=pause, work=work).may_have_lost_lines is suspect


@pytest.fixture
def ann(play, monkeypatch):
    """In the middle of a paste."""
    monkeypatch.setattr(catalog, "commands", lambda: (probe,))
    client = play("Ann")
    client.timer, client.reached_host = Timer(), []
    client.session.ndb.influence_pace = Pace(80, client.timer)
    text = pasting.diverting(lambda session, line: client.reached_host.append(line))
    client.types = lambda *lines: [text(client.session, line) for line in lines]
    replies.answer(client.puppet, client.session, lambda actor: probe.run(actor, "/paste"))
    client.read()
    return client


def test_idle_is_text_in_a_run_of_lines_and_a_keep_alive_after_a_silence(ann):
    ann.types("one", "idle")
    ann.timer.now += 180
    ann.types("idle", "two", ".")
    assert ann.read() == ["one\nidle\ntwo"]


@pytest.mark.parametrize("protocol", ["websocket", "ajax/comet"])
def test_a_web_clients_idle_is_never_text(ann, protocol):
    ann.session.protocol_key = protocol
    ann.types("one", "idle", "Idle", ".")
    assert ann.read() == ["one\nIdle"]


def test_other_lines_go_to_the_host_at_no_cost(ann, django_assert_num_queries):
    ann.types("one", ".")
    with django_assert_num_queries(0):
        ann.types("look")
    assert ann.reached_host == ["look"]


def test_a_line_that_could_not_be_stored_spoils_the_paste(ann, monkeypatch):
    def full_disk(*_):
        raise OperationalError("database or disk is full")

    ann.types("one")
    with monkeypatch.context() as broken:
        broken.setattr(pastes, "take", full_disk)
        ann.types("two")
    ann.types("three", ".")
    assert ann.read()[-1].startswith("Nothing was saved.")


@pytest.mark.parametrize(
    ("holds_input", "crashed", "counts"),
    [(False, False, False), (True, False, True), (True, True, False)],
)
def test_a_paste_across_a_reload_counts_only_if_no_line_can_have_been_dropped(
    ann, settings, holds_input, crashed, counts
):
    settings.INFLUENCE_PORTAL_HOLDS_INPUT = holds_input
    ann.types("one")
    pasting.after_a_restart(ann.puppet, crashed=crashed)
    ann.types("three", ".")
    assert ("one\nthree" if counts else "Nothing was saved") in ann.read()[-1]

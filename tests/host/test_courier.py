import pytest
from django.db import transaction
from twisted.internet.task import Clock

from influence.core import clock
from influence.host import courier, output, roster
from influence.notices import services as notices
from influence.notices.models import Notice, NoticeKind


@pytest.fixture(autouse=True)
def on_duty(monkeypatch):
    monkeypatch.setattr("influence.core.wayin.current.post_is_waiting", courier.post_is_waiting)


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def tell(puppet, text):
    notices.tell(NoticeKind.DESK, roster.record_id(puppet), text, clock.now())


def test_a_notice_goes_once_to_its_reader_after_the_commit(play, committed):
    ann, bob = play("Ann"), play("Bob")
    ann.read()
    with committed():
        tell(ann.puppet, "News.")
        assert ann.read() == []
    assert (ann.read(), bob.read()) == (["[Influence] News."], [])
    assert not Notice.objects.exists()


def test_in_a_running_game_sent_notices_are_cleared_later_and_never_repeated(
    play, committed, monkeypatch
):
    timers = Clock()
    timers.running = True
    monkeypatch.setattr(courier, "_reactor", timers)
    ann = play("Ann")
    ann.read()
    for text in ("One.", "Two."):
        with committed():
            tell(ann.puppet, text)
    assert ann.read() == ["[Influence] One.", "[Influence] Two."]
    assert (Notice.objects.count(), len(timers.getDelayedCalls())) == (2, 1)
    timers.advance(1)
    assert not Notice.objects.exists()


def test_a_rollback_sends_nothing(play, committed):
    ann = play("Ann")
    with committed(), transaction.atomic():
        tell(ann.puppet, "News.")
        transaction.set_rollback(True)
    assert ann.read() == []


def test_a_notice_waits_for_a_reader_who_is_away(create_character, committed):
    ann = create_character("Ann")
    with committed():
        tell(ann, "News.")
    courier.deliver(ann)
    assert Notice.objects.count() == 1


def test_a_notice_that_could_not_be_sent_is_kept(play, committed, monkeypatch):
    ann = play("Ann")
    with monkeypatch.context() as broken, committed():
        broken.setattr(output, "show", lambda *_: 1 / 0)
        tell(ann.puppet, "News.")
    courier.deliver(ann.puppet)
    assert ann.read() == ["[Influence] News."]


def test_a_quelled_storytellers_notices_wait(play, committed):
    sam = play("Sam", "Storyteller")
    sam.puppet.account.attributes.add("_quell", True)
    roster.actor_for(sam.puppet)
    with committed():
        notices.tell_storytellers(NoticeKind.DESK, "Secret.", clock.now())
    assert sam.read() == []
    sam.puppet.account.attributes.remove("_quell")
    courier.deliver(sam.puppet)
    assert sam.read() == ["[Influence] Secret."]

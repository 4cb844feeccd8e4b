"""Work handed from a web thread to the reactor, which here is a list."""

from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from threading import current_thread, main_thread

import pytest

from influence.core import threads


@pytest.fixture
def handed(db, monkeypatch):
    calls = Queue()
    monkeypatch.setattr(threads.reactor, "callFromThread", lambda *call: calls.put(call))
    return calls


def test_the_work_is_done_on_the_game_s_thread(handed):
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(threads.in_the_game, current_thread)
        call, *arguments = handed.get()
        call(*arguments)
        assert answer.result() is main_thread()


def test_work_that_the_game_did_not_reach_in_time_is_never_done(handed, monkeypatch):
    monkeypatch.setattr(threads, "_PATIENCE_SECONDS", 0)
    done = []
    with ThreadPoolExecutor() as pool, pytest.raises(threads.GameBusyError):
        pool.submit(threads.in_the_game, lambda: done.append(1)).result()
    call, *arguments = handed.get()
    call(*arguments)
    assert done == []

"""Hands waiting notices to those who are online. A notice is deleted only once it is sent."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import TYPE_CHECKING, Any

from evennia.utils import logger
from twisted.internet import reactor

from influence.host import online, output, roster
from influence.notices import services as notices
from influence.notices.models import Notice

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject

# The readers put off by each command in progress. Commands can nest.
_postponed: list[set[int]] = []
# Sent, and not yet deleted.
_sent: dict[int, Notice] = {}
_CLEAR_AFTER_SECONDS = 0.25
_reactor: Any = reactor


def post_is_waiting(readers: set[int]) -> None:
    if current_thread() is not main_thread():
        # A web request: Evennia's objects may be touched only on the reactor's thread.
        _reactor.callFromThread(post_is_waiting, readers)
    elif _postponed:
        _postponed[-1] |= readers
    elif readers:
        deliver(*(each for each in online.characters() if roster.record_id(each) in readers))


@contextmanager
def after_the_reply() -> Iterator[None]:
    """Holds deliveries back, so that a command's answer comes before the news that it caused."""
    _postponed.append(set())
    try:
        yield
    finally:
        post_is_waiting(_postponed.pop())


def deliver(*puppets: "DefaultObject") -> None:
    """Shows waiting notices. A failure is logged, and stops neither the others nor a login."""
    had_sent = bool(_sent)
    for puppet in puppets:
        try:
            _show_post(puppet)
        except Exception:
            logger.log_trace(f"Influence: notices for {puppet.dbref} will wait for the next try.")
    if not _reactor.running:
        clear_sent()
    elif _sent and not had_sent:
        _reactor.callLater(_CLEAR_AFTER_SECONDS, clear_sent)


def clear_sent() -> None:
    """Deletes the sent notices in one later commit, so that no reply waits for it."""
    try:
        notices.delivered(_sent.values())
    except Exception:
        logger.log_trace("Influence: some notices were sent, and will be sent again.")
    _sent.clear()


def _show_post(puppet: "DefaultObject") -> None:
    actor, sessions = roster.actor_for(puppet), puppet.sessions.all()
    fresh = [notice for notice in notices.waiting(actor) if notice.pk not in _sent]
    if sessions and fresh:
        output.show(notices.screen(fresh, actor.now), sessions)
        _sent.update((notice.pk, notice) for notice in fresh)

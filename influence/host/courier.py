"""Hands waiting notices to those who are online. A notice is deleted only once it is sent."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import TYPE_CHECKING, Any

import evennia
from evennia.utils import logger
from evennia.utils.ansi import strip_ansi
from twisted.internet import reactor

from influence.actor import Actor
from influence.characters import notices
from influence.characters.models import Notice
from influence.characters.presence import Room
from influence.host import output, roster

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject

# The readers put off by each command in progress. Commands can nest.
_postponed: list[set[int]] = []
# Sent, and not yet deleted.
_sent: dict[int, Notice] = {}
_CLEAR_AFTER_SECONDS = 0.25
_reactor: Any = reactor


def post_is_waiting(character_ids: set[int]) -> None:
    if current_thread() is not main_thread():
        # A web request: Evennia's objects may be touched only on the reactor's thread.
        _reactor.callFromThread(post_is_waiting, character_ids)
    elif _postponed:
        _postponed[-1] |= character_ids
    elif character_ids:
        deliver(*(each for each in online_characters() if roster.record_id(each) in character_ids))


@contextmanager
def after_the_reply() -> Iterator[None]:
    """Holds deliveries back, so that a command's answer comes before the news that it caused."""
    _postponed.append(set())
    try:
        yield
    finally:
        post_is_waiting(_postponed.pop())


def deliver(*puppets: "DefaultObject") -> None:
    """A failure must not stop another's post, or a login."""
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
    """Many in one commit, for which no reply has to wait."""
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


def locate(actor: Actor) -> Room | None:
    online = {roster.record_id(puppet): puppet for puppet in online_characters()}
    room = online[actor.id].location if actor.id in online else None
    if room is None:
        return None
    present = frozenset(pk for pk, puppet in online.items() if puppet.location == room)
    return Room(room.pk, strip_ansi(room.key), present)


def online_characters() -> list["DefaultObject"]:
    puppets = {session.puppet for session in evennia.SESSION_HANDLER.values()}
    return [puppet for puppet in puppets if puppet and roster.is_character(puppet)]

"""Changes that let the Server carry on after a crash, a lost database or a wrong clock."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

import evennia
from django.db import connections
from django.db.backends.signals import connection_created
from evennia.server import signals
from evennia.utils import logger
from twisted.internet import reactor

from influence.core.commits import reconnect
from influence.errors import Refusal
from influence.storage import space

_WHO_IS_PLAYING = ("logged_in", "uid", "uname", "puid", "cmdset_storage_string")

_reactor: Any = reactor


def wait_for_sqlite() -> None:
    """Makes each transaction on SQLite take the write lock as it begins.

    One that reads and then writes fails at once if a web page is saving its session meanwhile.
    Django has a setting for this only from 5.1, and stock Evennia does not use it.
    """
    connection_created.connect(_begin_immediately)
    for connection in connections.all():  # Evennia 4.2 has connected before apps are ready
        _begin_immediately(connection)


def _begin_immediately(connection: Any, **details: Any) -> None:
    if connection.vendor == "sqlite" and _immediate not in connection.execute_wrappers:
        # Django pops its temporary wrappers from the other end.
        connection.execute_wrappers.insert(0, _immediate)


def _immediate(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    return execute("BEGIN IMMEDIATE" if sql == "BEGIN" else sql, *rest)


def steady_timers() -> None:
    """Twisted times calls by the wall clock, so setting that back a year stops them for a year."""
    offset = _reactor.seconds() - time.monotonic()
    _reactor.seconds = lambda: time.monotonic() + offset


def outlast_the_database(server: Any) -> None:
    """Evennia assumes that its connection never breaks, and that no write ever fails."""
    sessions = evennia.SESSION_HANDLER
    sessions.portal_connect = _reconnecting(sessions.portal_connect)
    sessions.portal_disconnect = _always_forgetting(_reconnecting(sessions.portal_disconnect))
    sessions.portal_restart_server = _only_with_room(sessions.portal_restart_server)
    sessions.portal_reset_server = _only_with_room(sessions.portal_reset_server)
    server.shutdown = _reconnecting(server.shutdown)
    server.server_maintenance = _never_failing(_reconnecting(server.server_maintenance))


def _reconnecting(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def reconnecting(*arguments: Any, **options: Any) -> Any:
        reconnect()
        return method(*arguments, **options)

    return reconnecting


def _always_forgetting(disconnect: Callable[[Any], None]) -> Callable[[Any], None]:
    """A session whose logout failed would stay online, and swallow its player's notices."""

    def forgetting(session: Any) -> None:
        try:
            disconnect(session)
        finally:
            evennia.SESSION_HANDLER.pop(session.sessid, None)

    return forgetting


def _only_with_room(restart: Callable[[], None]) -> Callable[[], None]:
    """A Server that cannot write fails half-way through stopping, and no other starts."""

    def checked() -> None:
        try:
            space.require_room()
        except Refusal as refusal:
            logger.log_err(f"Influence called off a restart. {refusal}")
            evennia.SESSION_HANDLER.announce_all(
                " ... The restart is called off, because the game cannot save. Staff can find "
                "the cause with `influence doctor`."
            )
        else:
            restart()

    return checked


def _never_failing(maintain: Callable[[], None]) -> Callable[[], None]:
    """One error would end the loop that flushes Evennia's caches and drops idle sessions."""

    def maintenance() -> None:
        try:
            maintain()
        except Exception as error:
            logger.log_err(f"Evennia's maintenance failed, and will be tried again: {error}")

    return maintenance


def keep_players_through_a_crash() -> None:
    """Evennia tells the Portal who plays which character only as a reload begins."""
    signals.SIGNAL_ACCOUNT_POST_LOGIN.connect(_tell_portal_soon)
    signals.SIGNAL_OBJECT_POST_PUPPET.connect(_tell_portal_soon)
    signals.SIGNAL_OBJECT_POST_UNPUPPET.connect(_tell_portal_soon)


def _tell_portal_soon(session: Any, **details: Any) -> None:
    # Evennia clears the session's character only after it has sent the signal.
    _reactor.callLater(0, _tell_portal, session)


def _tell_portal(session: Any) -> None:
    if evennia.SESSION_HANDLER.get(session.sessid) is session:
        playing = {name: getattr(session, name) for name in _WHO_IS_PLAYING}
        evennia.SESSION_HANDLER.session_portal_partial_sync({session.sessid: playing})

"""The bot as a way in: it joins the engine's hooks, and holds whichever session is up."""

import logging
from collections.abc import Callable
from datetime import datetime
from threading import Event

from django.db import connection

from influence import catalog
from influence.actor import Actor, Role
from influence.bot import answering, roster, wire
from influence.bot.options import IN_THE_CLEAR, Options
from influence.bot.session import NEVER, Session
from influence.characters import notices, presence
from influence.cycles import readiness
from influence.text.words import counted

log = logging.getLogger(__name__)


class Bot:
    def __init__(self, options: Options, timer: Callable[[], float]) -> None:
        self.options = options
        self._timer = timer
        self._session: Session | None = None
        readiness.sources.append(self.heard_until)
        notices.couriers.append(self._post_is_waiting)
        presence.locators.append(answering.locate)

    def opening(self, nonce: str) -> str:
        return wire.hello(nonce)

    def greeted(self, hello: wire.Hello, send: Callable[[str], None]) -> Session:
        ours = {name for each in catalog.commands() for name in (each.name, *each.aliases)}
        catalog.host_names.clear()
        catalog.host_names.update(ours - {f"+{name}" for name in hello.commands})
        self._session = Session(hello, self.options, send, self._timer)
        waiting = counted(hello.newest - hello.acknowledged, "command")
        if self.options.is_in_the_clear:
            log.warning(IN_THE_CLEAR)
        log.info("Linked to %s as %s, with %s waiting.", hello.server, self.options.name, waiting)
        return self._session

    def ended(self, why: str) -> None:
        log.warning("%s", why)
        session, self._session = self._session, None
        # The database may be what failed, and Django never reopens a connection by itself.
        connection.close_if_unusable_or_obsolete()
        if session:
            session.save_receipts()

    def catch_up(self, actor: Actor) -> Event | None:
        """For someone on the web who is about to roll: staff may roll for everyone."""
        dbref = roster.dbref_of(actor.id)
        if self._session is None or dbref is None:
            return None
        return self._session.catch_up(None if actor.role is Role.STAFF else dbref)

    def heard_until(self, now: datetime) -> datetime:
        return self._session.heard_until if self._session else NEVER

    def _post_is_waiting(self, readers: set[int]) -> None:
        if self._session:
            self._session.has_news = True

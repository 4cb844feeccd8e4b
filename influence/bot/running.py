"""The bot as a way in: it holds whichever session is up."""

import logging
from collections.abc import Callable
from datetime import datetime
from threading import Event

from django.db import connection

from influence import catalog
from influence.bot import answering, mail, notes, roster, wire
from influence.bot.options import IN_THE_CLEAR, Options
from influence.bot.session import NEVER, Session
from influence.core import wayin
from influence.core.actor import Actor, Role
from influence.text.words import counted

log = logging.getLogger(__name__)


class Bot(wayin.WayIn):
    opening = wire.HELLO
    commands = (mail.INFLUENCE,)
    is_evennia = False

    def __init__(self, options: Options, timer: Callable[[], float]) -> None:
        self.options = options
        self._timer = timer
        self._session: Session | None = None
        wayin.attach(self)

    def greeted(self, hello: wire.Hello, send: Callable[[str], None]) -> Session:
        self.fit(hello)
        if not self.has_notes:
            notes.stop_reading()
        self._session = Session(hello, self.options, send, self._timer)
        waiting = counted(hello.newest - hello.acknowledged, "command")
        if self.options.is_in_the_clear:
            log.warning(IN_THE_CLEAR)
        log.info("Linked to %s as %s, with %s waiting.", hello.server, self.options.name, waiting)
        return self._session

    def fit(self, hello: wire.Hello) -> None:
        """Takes on the game's names for our commands, and notes which systems it has."""
        ours = {name for each in catalog.commands() for name in (each.name, *each.aliases)}
        offered = {f"+{name}": f"+{typed}" for name, typed in hello.names.items()}
        self.host_names = frozenset(ours - set(offered.values()))
        self.renamed = tuple((name, typed) for name, typed in offered.items() if name != typed)
        self.has_jobs = hello.has_jobs
        self.has_notes = hello.has_notes or self.options.notes != "none"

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

    def locate(self, actor: Actor) -> wayin.Room | None:
        return answering.locate(actor)

    def post_is_waiting(self, readers: set[int]) -> None:
        if self._session:
            self._session.has_news = True

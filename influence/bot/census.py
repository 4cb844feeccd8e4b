"""Who the game's players are, what their sheets and notes say, and which of them are online."""

from collections.abc import Callable

from django.db import transaction

from influence.bot import notes, post, roster, sheets, wire
from influence.core import clock
from influence.cycles.windows.services import reminders


class Census:
    """`ask` queues a command for the relay."""

    def __init__(self, ask: Callable[[str], None]) -> None:
        self.online: set[int] = set()
        self._ask = ask
        self._unread: list[int] = []
        self._looking = False
        self._listed = True
        self._notes = notes.Fetcher(ask)
        # What the tables already hold, since a player's details come with each of their lines.
        self._profiles: dict[int, wire.Profile] = {}
        self._sheets: dict[str, wire.Sheet] = {}
        self._logins: set[int] = set()

    @property
    def is_reading(self) -> bool:
        """Whether the relay still owes some of what it was asked for."""
        return self._looking or not self._listed or self._notes.is_busy

    def awaits_notes_of(self, objid: str) -> bool:
        return self._notes.awaits(objid)

    def scan(self) -> None:
        """Reads every player, sheet and changed note again."""
        if self._listed:
            self._listed = False
            self._ask(wire.LIST_PLAYERS)

    def look_at(self, dbrefs: frozenset[int]) -> None:
        """Asks for a batch at a time, so as not to flood the relay's queue."""
        self._unread = sorted(dbrefs.union(self._unread))
        if self._unread and not self._looking:
            self._looking = True
            self._ask(wire.look(self._unread[: wire.LOOKED_AT_ONCE]))
            del self._unread[: wire.LOOKED_AT_ONCE]

    def hear(self, message: wire.Message) -> None:
        match message:
            case wire.Players(dbrefs):
                # Looking at those we know shows who is gone, and makes up for a list cut short.
                self._listed = True
                self.look_at(dbrefs | roster.known_dbrefs() | self.online)
            case wire.Looked():
                self._looking = False
                self.look_at(frozenset())
            case wire.Logins(dbrefs):
                self.online -= dbrefs
                self._logins |= dbrefs
            case wire.Gone(dbref):
                self._profiles.pop(dbref, None)
                roster.forget(dbref)
            case wire.Profile():
                self._take_in(message)
            case wire.Sheet(objid):
                if self._sheets.get(objid) != message and (player := roster.find(objid)):
                    sheets.take_in(player, message)
                    self._sheets[objid] = message
                if wire.dbref(objid) in self._logins:
                    self._remind(objid)
            case wire.Notebook() | wire.Note() | wire.Noted():
                self._notes.hear(message)

    def count(self, online: frozenset[int]) -> None:
        """Catches the logins that the relay's @aconnect missed."""
        self.online &= online
        self.look_at((online - self.online) & roster.known_dbrefs())

    def _take_in(self, profile: wire.Profile) -> None:
        dbref = wire.dbref(profile.objid)
        if self._profiles.get(dbref) != profile:
            roster.take_in(profile)
            self._profiles[dbref] = profile
        if not profile.online:
            self.online.discard(dbref)
        elif dbref not in self.online and (player := roster.find(profile.objid)):
            self.online.add(dbref)
            post.release(player)

    @transaction.atomic
    def _remind(self, objid: str) -> None:
        self._logins.remove(wire.dbref(objid))
        if player := roster.find(objid):
            reminders.at_login(roster.reader(player, clock.now()))
            post.forward_notices(player, clock.now())

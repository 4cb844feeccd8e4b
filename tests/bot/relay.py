"""A relay played by hand, beside the real bot in process."""

import re
from dataclasses import replace

import pytest

from influence.bot import sheets, wire
from influence.bot.options import Options
from influence.bot.running import Bot
from influence.characters.models import Character
from influence.choice import read_world
from influence.core import wayin
from influence.worldfile.services import import_world
from tests.bot.texts import flat
from tests.forms.reading import FORMS

WIZARD, MACK, GINA = "#1:1", "#5:50", "#6:60"


class Relay:
    def __init__(self, game):
        self.game, self.seconds, self.number, self.scans = game, 0, 0, 0
        self.players = {
            WIZARD: wire.Profile(WIZARD, "Wizard", "owner", "", online=True),
            MACK: wire.Profile(MACK, "Mack", "player", "", online=True),
            GINA: wire.Profile(GINA, "Gina", "player", "", online=True),
        }
        self.stats, self.sent, self.heard, self.queue, self.token = {}, [], [], [], ""
        self.notes, self.posts, self.mails, self.readers = {}, [], [], set()
        options = Options(host="", port=1, quota_burst=9999, notes="thenomain", board="News")
        self.bot = Bot(options, lambda: self.seconds)

    def connect(self, handled=None):
        handled = self.number if handled is None else handled
        names = {name: name for name in ("influence", "cycle", "note")}
        hello = wire.Hello(wire.VERSION, "tinymux", names, handled, self.number, self.token)
        self.session = self.bot.greeted(replace(hello, online=self.online), self.sent.append)
        return self.serve()

    @property
    def online(self):
        return frozenset(wire.dbref(each.objid) for each in self.players.values() if each.online)

    def queues(self, objid, text, **details):
        self.number += 1
        request = wire.Request(self.number, objid, "line", role=self.players[objid].role, text=text)
        self.queue.append((replace(request, stamp=self.seconds, **details), self.game.now))

    def types(self, objid, text, **details):
        self.queues(objid, text, **details)
        self.session.hear(self.queue[-1][0])
        return self.serve()

    def beat(self):
        self.seconds += 10
        self.session.poll()
        return self.serve()

    def serve(self):
        """Returns what players were told."""
        self.heard.clear()
        while self.sent:
            verb, _, rest = self.sent.pop(0).partition(" ")
            for message in getattr(self, f"_{verb}")(rest):
                self.session.hear(message)
        self.session.save_receipts()
        return " ".join(self.heard).replace("%r", " ").replace("\\", "")

    def _use(self, rest):
        return []

    def _ping(self, rest):
        yield wire.Pong(self.number, self.seconds, self.online)

    def _players(self, rest):
        self.scans += 1
        yield wire.Players(frozenset(map(wire.dbref, self.players)))

    def _look(self, rest):
        by_dbref = {wire.dbref(objid): each for objid, each in self.players.items()}
        for dbref in map(int, rest.split()[1:]):
            if profile := by_dbref.get(dbref):
                held = self.stats.get(profile.objid, {})
                yield profile
                yield wire.Sheet(profile.objid, [held.get(name) for name in sheets.traits()])
                yield from self._notebook(profile.objid)
            else:
                yield wire.Gone(dbref)
        yield wire.Looked()

    def _notebook(self, objid):
        if (held := self.notes.get(objid)) is not None:
            yield wire.Notebook(objid, str(hash(tuple(held))), len(held))

    def _notes(self, rest):
        _, dbref, first = map(int, rest.split())
        objid = next(each for each in self.players if wire.dbref(each) == dbref)
        yield from self.notes[objid][first - 1 :][: wire.NOTES_AT_ONCE]
        yield wire.Noted()

    def _pull(self, rest):
        for request, at in self.queue[int(rest.split()[1]) :][: wire.PULLED_AT_ONCE]:
            yield replace(request, age=int((self.game.now - at).total_seconds()))
        yield wire.Pulled(self.number)

    def _say(self, rest):
        _, token, objid, _, text = rest.split(" ", 4)
        if delivered := self.players[objid].online:
            self.heard.append(text)
            self.readers.add(objid)
            self.token = token
        yield wire.Receipt(token, delivered)

    def _post(self, rest):
        _, self.token, _, _, text = rest.split(" ", 4)
        self.posts.append(_plain(text))
        yield wire.Receipt(self.token, True)

    def _mail(self, rest):
        _, self.token, objid, _, text = rest.split(" ", 4)
        self.mails.append((objid, _plain(text)))
        yield wire.Receipt(self.token, True)


def _plain(escaped):
    return flat(re.sub("%[rb]", " ", escaped).replace("\\", ""))


@pytest.fixture
def relay(game, settings, monkeypatch):
    Character.objects.all().delete()
    settings.INFLUENCE_SHEETS = "influence.bot.sheets.RelayedSheets"
    monkeypatch.setattr(wayin, "current", wayin.current)  # which the bot replaces
    monkeypatch.setattr("influence.bot.running.connection.close_if_unusable_or_obsolete", int)
    relay = Relay(game)
    relay.connect()
    import_world(read_world(FORMS / "world.yaml"), seed="test")
    return relay

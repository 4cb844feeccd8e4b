"""A game played in process: the real commands and tables, with no server."""

from datetime import UTC, datetime, timedelta
from itertools import count
from textwrap import dedent

import pytest

from influence.text.escapes import printable

START = datetime(2027, 3, 1, 18, 0, tzinfo=UTC)


class Person:
    is_owner = False

    def __init__(self, game, character, role):
        self.game, self.character, self.role = game, character, role

    @property
    def actor(self):
        from influence.core.actor import Actor

        return Actor(
            self.character.pk, self.character.name, self.role, self.game.now, self.is_owner
        )

    def screen(self, line):
        from influence.catalog import run_line

        return run_line(self.actor, line)

    def sees(self, line):
        """The reply as laid out, which must fit 78 columns."""
        return _laid_out(self.screen(line))

    def does(self, line):
        """The reply to a line that must work, with wrapping undone."""
        screen = self.screen(line)
        assert not screen.refused, _laid_out(screen)
        return " ".join(_laid_out(screen).split())

    def cannot(self, line, code=None):
        """The reply to a line that must be refused (with this code), with wrapping undone."""
        screen = self.screen(line)
        assert screen.refused, _laid_out(screen)
        assert code in (None, screen.code), (screen.code, _laid_out(screen))
        return " ".join(_laid_out(screen).split())

    def pastes(self, command, text):
        from influence.catalog import run_line
        from influence.characters import pastes

        assert self.screen(command).paste
        for line in text.splitlines():
            assert pastes.take(self.actor, line, run_line) is None
        return " ".join(_laid_out(pastes.take(self.actor, ".", run_line)).split())

    def notices(self, kind=None):
        """Collects what is waiting, and returns the texts: all, or those of one kind."""
        from influence.notices import services as notices

        waiting = notices.waiting(self.actor)
        notices.delivered(waiting)
        return [printable(notice.text) for notice in waiting if kind in (None, notice.kind)]


class Scripted:
    receipt = "scripted"

    def __init__(self, faces):
        self.faces = faces

    def first(self, dice):
        assert dice <= len(self.faces), f"{dice} dice were rolled, and the script has {self.faces}"
        return self.faces[:dice]


class Game:
    def __init__(self, settings, folder, patch):
        from influence.core.actor import Role
        from influence.cycles.ledger.store import Store

        self.now = START
        self._settings, self._folder, self._patch = settings, folder, patch
        patch.setattr("influence.core.clock.now", lambda: self.now)
        self._ids = count(1)
        self._real_stream = Store.stream
        self._people = {}
        self.storyteller = self.join("Storyteller", Role.STORYTELLER)
        self.staff = self.join("Staff", Role.STAFF)

    def join(self, name, role=None, account=None):
        from influence.characters import services
        from influence.core.actor import Role

        role, object_id = role or Role.PLAYER, next(self._ids)
        character = services.register(object_id, name)
        services.remember_role(character.pk, role, account or object_id)
        self._people[name] = Person(self, character, role)
        return self._people[name]

    def __getitem__(self, name):
        """A player, who joins when first named."""
        return self._people.get(name) or self.join(name)

    def house_rules(self, text):
        path = self._folder / f"rules-{next(self._ids)}.yaml"
        path.write_text(text)
        self._settings.INFLUENCE_RULES_FILE = str(path)

    def load(self, world, seed="test"):
        """Fills the game from a world file, or from its text, and opens cycle 1."""
        from influence.choice import read_world
        from influence.worldfile.services import import_world

        if isinstance(world, str):
            (self._folder / "world.yaml").write_text(dedent(world))
            world = self._folder / "world.yaml"
        file = read_world(world)
        self.house_rules(file.rules_text)
        for name in file.logins:
            self[name]
        import_world(file, seed=seed)
        return self

    def tick(self):
        from influence.cycles import engines

        engines.tick()

    def pin(self, **faces):
        """Pins the dice of resolved orders by roller, with _ for the slash: Ann_Hal=[9, 9]."""
        from influence.dice.streams import PinnedDice, SeededDice
        from influence.rulesets.v20 import ruleset

        pinned = {name.replace("_", "/"): rolled * 40 for name, rolled in faces.items()}
        self._patch.setattr(
            ruleset, "SeededDice", lambda *seeds: PinnedDice(pinned, SeededDice(*seeds))
        )

    def script(self, *rolls):
        """Gives the ledger's next rolls these faces, in turn. A roll past the last fails."""
        from influence.cycles.ledger.store import Store

        waiting = list(rolls)

        def stream(store, roller, sides):
            assert waiting, "more rolls were made than were scripted"
            return Scripted(waiting.pop(0))

        self._patch.setattr(Store, "stream", stream)
        return waiting

    def unscript(self):
        from influence.cycles.ledger.store import Store

        self._patch.setattr(Store, "stream", self._real_stream)

    def play_cycle(self, **faces):
        """Rolls and publishes the open window at its deadline."""
        from influence.cycles.windows.services import cycles

        self.pin(**faces)
        self.now = cycles.the_open_one().deadline
        self.staff.does("+cycle/resolve/publish anyway")

    def wait(self, **length):
        self.now += timedelta(**length)


def only_part(monkeypatch, kind, part):
    """Puts one part in play, in place of all of its kind."""
    from influence.core import config

    real = config.parts
    monkeypatch.setattr(config, "parts", lambda wanted: [part] if wanted is kind else real(wanted))


def _laid_out(screen):
    from influence.text.layout import as_text
    from influence.text.screens import Verbatim

    text = as_text(screen)
    if not any(isinstance(block, Verbatim) for block in screen.blocks):
        assert all(len(line) <= 78 for line in text.split("\n") if line.isascii()), text
    return text


@pytest.fixture
def game(db, settings, tmp_path, monkeypatch):
    return Game(settings, tmp_path, monkeypatch)

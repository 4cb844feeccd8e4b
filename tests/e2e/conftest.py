"""Fixtures that start real games, and stop them whatever happens to the test."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.e2e.harness import LiveGame


class Games:
    """Setting a game up is most of a first start, so each kind is set up once and copied."""

    def __init__(self, tmp_path_factory, templates):
        self._tmp, self._templates = tmp_path_factory, templates
        self._games = []

    def new(self, command="demo", **options):
        """A game that has never been started."""
        self._games.append(LiveGame(self._tmp.mktemp(command), command, **options))
        return self._games[-1]

    def start(self, command="demo", **options):
        """A running game, as it is just after its first start. Options are LiveGame's."""
        game = self.new(command, **options)
        kind = (command, options.get("world"), game.now)
        if template := self._templates.get(kind):
            shutil.copytree(template, game.folder, dirs_exist_ok=True)
            return game.start()
        game.start()
        self._templates[kind] = self._copy_data(game.folder)
        return game

    def stop_all(self):
        for game in self._games:
            if game.process:
                game.stop()

    def _copy_data(self, folder):
        copy = self._tmp.mktemp("template")
        for path in [*folder.glob("demo.json"), *folder.glob("house-rules.yaml")]:
            shutil.copy(path, copy)
        with (
            closing(sqlite3.connect(folder / "game.sqlite3")) as live,
            closing(sqlite3.connect(copy / "game.sqlite3")) as backup,
        ):
            live.backup(backup)
        # The copy was made under our umask, and its mode goes with it into each new game.
        (copy / "game.sqlite3").chmod((folder / "game.sqlite3").stat().st_mode)
        return copy


@pytest.fixture(scope="session")
def templates():
    return {}


@pytest.fixture
def games(tmp_path_factory, templates):
    games = Games(tmp_path_factory, templates)
    yield games
    games.stop_all()


@pytest.fixture(scope="module")
def module_games(tmp_path_factory, templates):
    """For a game that all the tests of a file share."""
    games = Games(tmp_path_factory, templates)
    yield games
    games.stop_all()

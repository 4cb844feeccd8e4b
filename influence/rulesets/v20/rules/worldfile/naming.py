"""Finding what one part of a file names in another."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from influence.errors import Refusal
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Target, World
from influence.text import names
from influence.worldfile.faults import exactly


class People:
    def __init__(self, listed: Iterable[str]) -> None:
        self._known = {names.fold(name): name for name in listed}

    def one(self, typed: str) -> str:
        return exactly(typed, self._known, "there is no character")

    def each(self, typed: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self.one, typed)))


class Things:
    """Finds anything in the file, even out of play: dossiers and orders can still name it."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.people = People(world.characters)

    @cached_property
    def directory(self) -> Directory:
        world = self._world
        people = {pk: replace(each, active=True) for pk, each in world.characters.items()}
        assets = {pk: replace(each, state="ready") for pk, each in world.assets.items()}
        in_play = replace(world, characters=people, assets=assets)
        return Directory.of_everything(in_play, bare_assets=False)

    @cached_property
    def public(self) -> Directory:
        sites = (Target("place", p.id, p.name) for p in self._world.places.values() if not p.secret)
        return Directory.of([*self._parties(secret=False), *sites])

    @cached_property
    def secret(self) -> list[Target]:
        return self._parties(secret=True)

    def _parties(self, *, secret: bool) -> list[Target]:
        people = (each for each in self._world.characters.values() if each.active)
        groups = self._world.organisations.values()
        return [
            *(Target("character", c.id, c.name) for c in people if c.secret == secret),
            *(Target("organisation", o.id, o.name) for o in groups if o.secret == secret),
        ]

    def named(self, typed: str) -> Target:
        if target := self.directory.exact(typed):
            return target
        near = self.directory.closest(typed)
        fix = "Write an asset as Owner/Asset; add anyone or anywhere else to the file or the text."
        raise Refusal(
            f"nothing in this file is called {names.quoted(typed)}. "
            + (f"Did you mean {near}?" if near else fix)
        )

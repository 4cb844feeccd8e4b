"""A storyteller's look-ups by name, across everything."""

from collections.abc import Sequence
from dataclasses import replace

from influence.characters import services as characters
from influence.core.actor import Actor, Role
from influence.cycles.windows.services import cycles
from influence.errors import Refusal
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Target, World
from influence.rulesets.v20.services import loading
from influence.text.names import fold, quoted


def anything(actor: Actor, typed: str, kinds: Sequence[str] = ()) -> tuple[World, Target]:
    """The world holds the target and its owner, and maybe nothing else."""
    actor.require(Role.STORYTELLER)
    cycle = cycles.open_or_none()
    # An organisation's or a character's full name, alone or before a slash, spares us the city.
    namesakes = characters.called(fold(typed.partition("/")[0]))
    if len(namesakes) <= 1 and ("/" in typed or set(kinds) <= {"character", "organisation"}):
        part = World(loading.rules(), {}, {})
        if namesakes:
            part = loading.holdings(namesakes[0].pk, actor.now, cycle)
        if "organisation" in kinds:
            part = replace(part, organisations=loading.organisations())
        if target := Directory.of_everything(part, bare_assets=False).exact(typed, kinds):
            return part, target
    world = loading.city(actor.now, cycle)
    return world, within(world, typed, kinds)


def within(world: World, typed: str, kinds: Sequence[str] = ()) -> Target:
    directory = Directory.of_everything(world)
    if target := directory.find(typed, kinds):
        return target
    near = directory.closest(typed)
    fix = (
        f"Did you mean {near}?"
        if near
        else "Put its owner's name and a slash before an asset's, as in Ann/Hal."
    )
    raise Refusal(f"Nothing is called {quoted(typed)}. {fix}")

"""A storyteller's look-ups by name, across everything."""

from collections.abc import Sequence

from influence.actor import Actor, Role
from influence.cycles.services import cycles
from influence.errors import Refusal
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Target, World
from influence.rulesets.v20.services import loading
from influence.text.names import quoted


def city_now(actor: Actor) -> World:
    actor.require(Role.STORYTELLER)
    return loading.city(actor.now, cycles.open_or_none())


def anything(actor: Actor, typed: str, kinds: Sequence[str] = ()) -> tuple[World, Target]:
    world = city_now(actor)
    return world, within(world, typed, kinds)


def within(world: World, typed: str, kinds: Sequence[str] = ()) -> Target:
    directory = Directory.of_everything(world)
    if target := directory.find(typed, kinds):
        return target
    near = directory.closest(typed)
    fix = f"Did you mean {near}?" if near else "Write an asset as <character>/<asset>."
    raise Refusal(f"Nothing is called {quoted(typed)}. {fix}")

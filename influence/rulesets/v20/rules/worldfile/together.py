"""Projects, shared assets and lent actions, from their entries."""

from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.rules.world import Effort, Order, Project, Target, World
from influence.rulesets.v20.rules.worldfile.naming import People
from influence.rulesets.v20.rules.worldschema import OrderEntry, WorldDocument
from influence.text.names import fold
from influence.worldfile.faults import Faults, exactly


def with_partners(world: World, document: WorldDocument, faults: Faults) -> World:
    people, assets, projects = People(world.characters), dict(world.assets), {}
    for owner, person in document.characters.items():
        faults.distinct(f"characters/{owner}/projects", person.projects)
        for name, entry in person.projects.items():
            with faults.at(f"characters/{owner}/projects/{name}"):
                if set(name) & set("/=:"):
                    raise Refusal("this name cannot hold a slash, a colon or an equals sign.")
                team, key = people.each([owner, *entry.partners]), f"{owner}/{name}"
                underway = not entry.closed and (entry.progress or 0) < entry.needs
                projects[key] = Project(key, name, team, people.each(entry.rivals), underway)
        for name, asset in person.assets.items():
            with faults.at(f"characters/{owner}/assets/{name}/shared_with"):
                if sharers := people.each([owner, *asset.shared_with])[1:]:
                    key = f"{owner}/{name}"
                    assets[key] = replace(assets[key], sharers=sharers)
    return replace(world, assets=assets, projects=projects)


def joined(world: World, people: People, order: Order, entry: OrderEntry) -> Order:
    """Adds to an order its project, its helpers, or the character whom it helps."""

    def person(name: str) -> Target:
        return Target("character", people.one(name), people.one(name))

    if entry.toward and entry.against:
        raise Refusal("an order works toward a project or against one. Keep one.")
    if typed := entry.toward or entry.against:
        keys = {fold(key): key for key in world.projects}
        full = typed if "/" in typed else f"{order.owner}/{typed}"
        key = exactly(full, keys, "there is no project")
        order = replace(order, effort=Effort(key, world.projects[key].name, bool(entry.against)))
    lent_to = person(entry.helps) if entry.helps else None
    return replace(order, lent_to=lent_to, helpers=tuple(map(person, entry.helped_by)))

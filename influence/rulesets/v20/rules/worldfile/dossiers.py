"""One dossier entry, from a name or a dated copy."""

from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.rules import clues, spelling
from influence.rulesets.v20.rules.world import Clue, World
from influence.rulesets.v20.rules.worldfile.contents import Learned
from influence.rulesets.v20.rules.worldfile.naming import Things
from influence.rulesets.v20.rules.worldschema import ClueEntry
from influence.worldfile import dates


def learned(world: World, things: Things, reader: str, typed: str | ClueEntry) -> Learned:
    entry = ClueEntry(about=typed) if isinstance(typed, str) else typed
    clue = _as_it_is(world, things, entry)
    if not entry.owner_known:
        clue = replace(clue, owner="", owner_name="")
    clue = replace(clue, name=entry.name or clue.name, detail=entry.detail or clue.detail)
    return Learned(reader, clue, dates.read_start(entry.learned, world.rules.zone), entry.source)


def _as_it_is(world: World, things: Things, entry: ClueEntry) -> Clue:
    owner = world.characters[things.people.one(entry.owner)] if entry.owner else None
    if entry.kind == "area":
        if owner is None:
            raise Refusal(f"say whose area {entry.about} is, with the key owner.")
        area = spelling.area(entry.about, world.rules)
        sway = f"an area in which {owner.name} has influence"
        return Clue("area", area, area, sway, owner.id, owner.name)
    target = things.named(entry.about)
    if target.kind == "place":
        return clues.of_place(world.places[target.id], owner)
    # A dated entry stays as it was learned, even if its name has since become public.
    if target.kind == "organisation" and (owner or entry.detail):
        return clues.of_organisation(world.organisations[target.id], owner)
    if target.kind == "character" and entry.detail:
        return clues.of_character(world.characters[target.id])
    if target.kind == "asset" and not entry.owner_known:
        return clues.of_culprit(world, world.assets[target.id])
    return clues.of_target(world, target)

"""Reads a document in stages, stopping after a faulty one so that no fault is reported twice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from influence.core import limits
from influence.rulesets.v20.rules import checks, holdings, places, rumours
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Clue, Organisation, Place, Rumour, World
from influence.rulesets.v20.rules.worldfile import dossiers, entries, orders, sheets, together
from influence.rulesets.v20.rules.worldfile.contents import Filed, Learned, WorldFile
from influence.rulesets.v20.rules.worldfile.naming import People, Things
from influence.rulesets.v20.rules.worldschema import CharacterEntry, WorldDocument
from influence.text import names
from influence.worldfile import dates
from influence.worldfile.faults import Faults, exactly
from influence.worldfile.schema import WindowEntry


def world_from(
    document: WorldDocument,
    rules: Rules,
    faults: Faults,
    traits: Sequence[str] = (),
    *,
    strict: bool,
) -> WorldFile:
    """Unless `strict`, sheets may disagree with their assets, and orders are left to the game."""
    world = _holdings(document, rules, faults, traits)
    world, pooled = _with_places(world, document, faults)
    _check_records(world, faults)
    faults.stop_if_any()
    world, stakes = sheets.paid_for(world, pooled)
    for owner, asset, fault in sheets.disagreements(world, stakes) if strict else ():
        faults.note(f"characters/{owner.name}" + f"/assets/{asset}" * bool(asset), [fault])
    faults.stop_if_any()

    world = together.with_partners(world, document, faults)
    things = Things(world)
    learned = list(_learned(world, things, document, faults))
    world = _with_rumours(replace(world, dossiers=_dossiers(learned)), things, document, faults)
    filed = list(_orders(world, things, document, faults))
    pinned = dict(_pinned(world, document, faults))
    if strict:
        ruled = [each.ruled for each in filed]
        for order, found in checks.legal_and_faulty(world, ruled, frozenset(o.id for o in ruled))[
            1
        ].items():
            faults.note(f"orders/{order}", found)
    faults.stop_if_any()
    return WorldFile(faults.source, rules, document, world, stakes, learned, filed, pinned, traits)


def _deadline(window: WindowEntry, rules: Rules, faults: Faults) -> datetime | None:
    with faults.at("window/opens"):
        dates.read_start(window.opens, rules.zone)
    with faults.at("window/deadline"):
        return dates.read_end(window.deadline, rules.zone)
    return None


def _holdings(
    document: WorldDocument, rules: Rules, faults: Faults, traits: Sequence[str]
) -> World:
    deadline = _deadline(document.window or WindowEntry(), rules, faults)
    faults.distinct("names", [*document.characters, *document.places, *document.organisations])
    characters, assets = {}, {}
    for owner, entry in document.characters.items():
        where = f"characters/{owner}"
        # If the sheet is faulty, a blank one still lets its assets be checked.
        characters[owner] = entries.character(owner, CharacterEntry(), rules)
        with faults.at(where):
            characters[owner] = entries.character(owner, entry, rules, traits)
        for key in ("assets", "notes", "staff_notes"):
            faults.distinct(f"{where}/{key}", getattr(entry, key))
        for name, asset in entry.assets.items():
            with faults.at(f"{where}/assets/{name}"):
                read = entries.asset(owner, name, asset, rules, deadline, faults)
                assets[read.id] = read
    return World(rules, characters, assets)


def _with_places(
    world: World, document: WorldDocument, faults: Faults
) -> tuple[World, dict[str, dict[str, int]]]:
    """Returns the world with its places, and each owner's dots where the file gives them."""
    people, sites, groups, pooled = People(world.characters), {}, {}, {}
    for name, site in document.places.items():
        with faults.at(f"places/{name}"):
            if site.dots is not None:
                pooled[name] = {people.one(owner): dots for owner, dots in site.dots.items()}
            owners = people.each([*site.owners, *(site.dots or ())])
            dots = (site.size, site.countermeasures, site.vigilance)
            place = Place(name, name, owners, people.each(site.guests), *dots, site.secret)
            sites[name] = place
            faults.note(f"places/{name}", places.faults(place, place.dots, world.rules))
    for name, group in document.organisations.items():
        with faults.at(f"organisations/{name}"):
            groups[name] = Organisation(name, name, people.each(group.members), bool(group.secret))
    return replace(world, places=sites, organisations=groups), pooled


def _check_records(world: World, faults: Faults) -> None:
    ample = sheets.with_ample_sheets(world)
    for asset in world.assets.values():
        where = f"characters/{asset.owner}/assets/{asset.name}"
        faults.note(where, holdings.record_faults(ample, asset))


def _learned(
    world: World, things: Things, document: WorldDocument, faults: Faults
) -> Iterator[Learned]:
    for reader, entry in document.characters.items():
        known = {}
        for typed in entry.knows:
            with faults.at(f"characters/{reader}/knows"):
                each = dossiers.learned(world, things, reader, typed)
                known[each.clue.key] = each
        yield from known.values()


def _dossiers(learned: Sequence[Learned]) -> dict[str, tuple[Clue, ...]]:
    by_reader = defaultdict(list)
    for each in learned:
        by_reader[each.reader].append(each.clue)
    return {reader: tuple(clues) for reader, clues in by_reader.items()}


def _with_rumours(world: World, things: Things, document: WorldDocument, faults: Faults) -> World:
    topics = {area: area for area in world.rules.areas}
    topics |= {name: rumours.organisation_topic(name) for name in world.organisations}
    bank, heard = [], defaultdict(list)
    for number, entry in enumerate(document.rumors, 1):
        with faults.at(f"rumors/{number}"):
            topic = names.pick(entry.about, topics, "there is no area or organisation")
            bank.append(Rumour(str(number), topic, entry.text, entry.grade))
            for reader in things.people.each(entry.heard_by):
                heard[reader].append(str(number))
    return replace(world, rumours=tuple(bank), heard={k: tuple(v) for k, v in heard.items()})


def _orders(
    world: World, things: Things, document: WorldDocument, faults: Faults
) -> Iterator[Filed]:
    faults.distinct("orders", document.orders)
    for typed, listed in document.orders.items():
        with faults.at("orders"):
            owner = things.people.one(typed)
            numbers = [entry.number or position for position, entry in enumerate(listed, 1)]
            faults.distinct(f"orders/{owner}", (f"number {number}" for number in numbers))
            if len(listed) > limits.ORDERS_PER_CYCLE:
                most = f"a cycle takes up to {limits.ORDERS_PER_CYCLE} orders. Remove some."
                faults.note(f"orders/{owner}", [most])
            for number, entry in sorted(zip(numbers, listed, strict=True), key=lambda e: e[0]):
                with faults.at(f"orders/{owner}/{number}"):
                    yield orders.filed(world, things, owner, number, entry)


def _pinned(
    world: World, document: WorldDocument, faults: Faults
) -> Iterator[tuple[str, Sequence[int]]]:
    rollers = [*world.characters, *world.assets] if document.dice else []
    keys = [*rollers, *(f"{roller} fight" for roller in rollers)]
    known = {names.fold(key): key for key in keys}
    for typed, faces in document.dice.items():
        with faults.at("dice"):
            yield exactly(typed, known, "no one here is called"), faces

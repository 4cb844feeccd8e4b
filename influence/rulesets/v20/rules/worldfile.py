"""A world file, read into a world and its orders, with every fault named."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from influence.errors import Refusal
from influence.rulesets.v20.rules import (
    aiming,
    checks,
    clues,
    holdings,
    places,
    rulings,
    rumours,
    spelling,
)
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import (
    Asset,
    Character,
    Clue,
    Order,
    Organisation,
    Place,
    Rumour,
    Target,
    World,
)
from influence.rulesets.v20.rules.worldschema import (
    AssetEntry,
    CharacterEntry,
    OrderEntry,
    WorldDocument,
)
from influence.text import names
from influence.text.documents import check_document, read_document


@dataclass(frozen=True)
class WorldFile:
    """Ids are names: "Ann", "Ann/Hal", and "Ann/1" for her first order."""

    world: World
    orders: Sequence[Order]
    notes: Mapping[str, str]  # by asset
    answers: Mapping[str, str]  # by order
    stakes: Mapping[tuple[str, str], int]  # (place, owner): dots given
    pinned: Mapping[str, Sequence[int]]
    false_rumours: frozenset[str]
    rules_text: str  # its house rules, as a file of their own

    @property
    def logins(self) -> list[str]:
        return [each.name for each in self.world.characters.values() if not each.npc]


def read_world(path: Path, *, pinned_dice: bool = False) -> WorldFile:
    document = read_document(Path(path), WorldDocument)
    if document.dice and not pinned_dice:
        raise Refusal(f"{path} pins its dice, which a live game never does. Remove the dice key.")
    return world_from(document, str(path))


def world_from(document: WorldDocument, source: str) -> WorldFile:
    return _Reader(document, source).read()


class _Reader:
    """Works in stages, and stops after a faulty one so that no fault is only another's echo."""

    def __init__(self, document: WorldDocument, source: str) -> None:
        self.document, self.source = document, source
        self.rules = check_document(document.rules, Rules, source, within="rules")
        self.faults: list[str] = []
        self.people = {names.fold(name): name for name in document.characters}

    def read(self) -> WorldFile:
        world = self._world()
        self._stop_if_faulty()
        world, stakes = self._paid_for(world)
        self._check_holdings(world)
        self._stop_if_faulty()

        directory = Directory.of_everything(world, bare_assets=False)
        world = replace(
            world,
            dossiers=dict(self._dossiers(world, directory)),
            rumours=tuple(self._rumours(world)),
        )
        orders, answers = self._orders(world, directory)
        pinned = dict(self._pinned(world))
        _, faults = checks.sift(world, orders, frozenset(order.id for order in orders))
        for order, found in faults.items():
            self._note(f"orders/{order}", found)
        self._stop_if_faulty()
        notes = {
            f"{owner}/{name}": asset.note
            for owner, entry in self.document.characters.items()
            for name, asset in entry.assets.items()
        }
        rules_text = yaml.safe_dump(self.document.rules or {}, sort_keys=False)
        false = frozenset(str(n) for n, each in enumerate(self.document.rumors, 1) if each.false)
        return WorldFile(world, orders, notes, answers, stakes, pinned, false, rules_text)

    def _world(self) -> World:
        document = self.document
        self._distinct("names", [*document.characters, *document.places, *document.organisations])
        characters, assets, sites, organisations = {}, {}, {}, {}
        for owner, entry in document.characters.items():
            with self._at(f"characters/{owner}"):
                characters[owner] = _character(owner, entry, self.rules)
            self._distinct(f"characters/{owner}/assets", entry.assets)
            for name, asset in entry.assets.items():
                with self._at(f"characters/{owner}/assets/{name}"):
                    assets[f"{owner}/{name}"] = _asset(owner, name, asset, self.rules)
        for name, site in document.places.items():
            with self._at(f"places/{name}"):
                owners, guests = self._persons(site.owners), self._persons(site.guests)
                dots = (site.size, site.countermeasures, site.vigilance)
                sites[name] = Place(name, name, owners, guests, *dots, site.secret)
        for name, group in document.organisations.items():
            with self._at(f"organisations/{name}"):
                organisations[name] = Organisation(name, name, self._persons(group.members))
        return World(self.rules, characters, assets, sites, organisations)

    def _paid_for(self, world: World) -> tuple[World, dict[tuple[str, str], int]]:
        """Gives each sheet enough of any background or merit that it leaves out."""
        stats = {owner: dict(each.stats) for owner, each in world.characters.items()}
        for owner, character in world.characters.items():
            held = [asset for asset in world.assets_of(owner) if not asset.hired]
            for kind, table in self.rules.tables.kinds.items():
                levels = [asset.level for asset in held if asset.kind == kind]
                if levels and not character.stats.keys() & set(table.backgrounds):
                    stats[owner][table.backgrounds[0]] = (sum if kind == "retainer" else max)(
                        levels
                    )
            for merit in {merit for asset in held for merit in asset.merits}:
                stats[owner].setdefault(merit, sum(asset.merits.get(merit, 0) for asset in held))

        stakes = {}
        spare = {
            owner: places.rating(each)
            for owner, each in world.characters.items()
            if each.stats.keys() & set(places.BACKGROUNDS)
        }
        for place in sorted(world.places.values(), key=lambda place: len(place.owners)):
            due = place.dots
            for owner in sorted(place.owners, key=lambda owner: owner not in spare):
                stakes[place.id, owner] = given = min(due, spare.get(owner, due))
                due -= given
                if owner in spare:
                    spare[owner] -= given
                elif given:
                    stats[owner]["Domain"] = stats[owner].get("Domain", 0) + given
            pooled = place.dots - due if place.owners else place.dots
            self._note(f"places/{place.name}", places.faults(place, pooled, self.rules))
        characters = {o: replace(each, stats=stats[o]) for o, each in world.characters.items()}
        return replace(world, characters=characters), stakes

    def _check_holdings(self, world: World) -> None:
        for character in world.characters.values():
            self._note(f"characters/{character.name}", holdings.sheet_faults(character, self.rules))
            if len(character.areas) > character.trait("Influence"):
                needed = len(character.areas)
                fault = f"each area needs a dot of Influence. Give stats Influence: {needed}."
                self._note(f"characters/{character.name}/areas", [fault])
        for asset in world.assets.values():
            where = f"characters/{asset.owner}/assets/{asset.name}"
            self._note(where, holdings.asset_faults(world, asset))

    def _dossiers(
        self, world: World, directory: Directory
    ) -> Iterator[tuple[str, tuple[Clue, ...]]]:
        for reader, entry in self.document.characters.items():
            known = {}
            for typed in entry.knows:
                with self._at(f"characters/{reader}/knows"):
                    clue = clues.of_target(world, _named(typed, directory))
                    known[clue.key] = clue
            yield reader, tuple(known.values())

    def _orders(self, world: World, directory: Directory) -> tuple[list[Order], dict[str, str]]:
        orders, answers = [], {}
        self._distinct("orders", self.document.orders)
        for typed, entries in self.document.orders.items():
            with self._at("orders"):
                (owner,) = self._persons([typed])
                for number, entry in enumerate(entries or (), 1):
                    with self._at(f"orders/{owner}/{number}"):
                        orders.append(_order(world, directory, owner, number, entry))
                        answers[orders[-1].id] = entry.answer
        return orders, answers

    def _rumours(self, world: World) -> Iterator[Rumour]:
        topics = {area: area for area in self.rules.areas}
        topics |= {name: rumours.organisation_topic(name) for name in world.organisations}
        for number, entry in enumerate(self.document.rumors, 1):
            with self._at(f"rumors/{number}"):
                topic = names.pick(entry.about, topics, "there is no area or organisation")
                yield Rumour(str(number), topic, entry.text, entry.grade)

    def _pinned(self, world: World) -> Iterator[tuple[str, Sequence[int]]]:
        rollers = [*world.characters, *world.assets] if self.document.dice else []
        keys = [*rollers, *(f"{roller} fight" for roller in rollers)]
        known = {names.fold(key): key for key in keys}
        for typed, faces in self.document.dice.items():
            with self._at("dice"):
                yield _exactly(typed, known, "no one here is called"), faces

    def _persons(self, typed: Iterable[str]) -> tuple[str, ...]:
        found = (_exactly(name, self.people, "there is no character") for name in typed)
        return tuple(dict.fromkeys(found))

    def _distinct(self, where: str, listed: Iterable[str]) -> None:
        seen = set()
        for name in listed:
            if names.fold(name) in seen:
                self._note(where, [f"{name} is used twice. Rename or remove one."])
            seen.add(names.fold(name))

    @contextmanager
    def _at(self, where: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._note(where, [refusal.message])

    def _note(self, where: str, faults: Iterable[str]) -> None:
        self.faults += [f"{where}: {fault}" for fault in faults]

    def _stop_if_faulty(self) -> None:
        if self.faults:
            raise Refusal(f"{self.source} cannot be used as it is:", self.faults)


def _character(name: str, entry: CharacterEntry, rules: Rules) -> Character:
    return Character(
        id=name,
        name=name,
        stats=_stats(entry.stats, rules),
        areas=tuple(dict.fromkeys(spelling.area(area, rules) for area in entry.areas)),
        stance=entry.stance,
        sees_spirits=entry.sees_spirits,
        npc=entry.npc,
        brokered_area=spelling.area(entry.brokered.area, rules) if entry.brokered else "",
        brokered_dice=entry.brokered.dice if entry.brokered else 0,
    )


def _asset(owner: str, name: str, entry: AssetEntry, rules: Rules) -> Asset:
    kind = spelling.kind(entry.type)
    areas = tuple(dict.fromkeys(spelling.area(area, rules) for area in entry.area))
    expertise = (spelling.expertise(e, areas, rules) if areas else e for e in entry.expertise)
    return Asset(
        id=f"{owner}/{name}",
        owner=owner,
        name=name,
        kind=kind,
        level=entry.level,
        areas=() if kind == "backup" else areas,  # the source's note asks for one; it does nothing
        expertise=tuple(dict.fromkeys(expertise)),
        merits={spelling.merit(merit, rules): points for merit, points in entry.merits.items()},
        stats=_stats(entry.stats, rules),
        specialties={spelling.any_trait(t, rules): s for t, s in entry.specialties.items()},
        sees_spirits=entry.sees_spirits,
        animal=entry.animal,
        ghoul_age=entry.ghoul_age,
        hired=entry.hired,
    )


def _stats(typed: Mapping[str, int], rules: Rules) -> dict[str, int]:
    stats = {}
    for name, value in typed.items():
        trait = spelling.any_trait(name, rules)
        if trait in stats:
            raise Refusal(f"{trait} is given twice. Keep one.")
        stats[trait] = holdings.checked_rating(trait, value, rules)
    return stats


def _order(world: World, directory: Directory, owner: str, number: int, entry: OrderEntry) -> Order:
    own = {names.fold(asset.name): asset.name for asset in world.assets_of(owner)}
    asset = world.assets[f"{owner}/{_exactly(entry.asset, own, f'{owner} has no asset')}"]
    action = spelling.action(entry.action)
    mine = names.fold(entry.target) in own and not directory.exact(entry.target)
    target = f"{owner}/{entry.target}" if mine else entry.target
    order = Order(
        id=f"{owner}/{number}",
        owner=owner,
        asset=asset.id,
        action=action,
        number=number,
        target=_named(target, directory) if target else None,
        at=_named(entry.at, directory) if entry.at else None,
        influence=entry.influence,
        expertise=spelling.expertise_of(asset, entry.expertise) if entry.expertise else "",
        lethal=entry.lethal,
        standing=entry.standing,
        text=entry.text,
        difficulty=entry.difficulty,
        modifier=entry.modifier,
    )
    order = aiming.settled(world, order)
    if entry.target_expertise:
        granted = rulings.target_expertise(world, order, entry.target_expertise)
        order = replace(order, target_expertise=granted)
    if entry.pool:
        order = replace(order, traits=rulings.retainer_pool(world, order, entry.pool))
    # Nothing of the order's position goes into its receipt, so moving it changes no die.
    aims = (aim.id if aim else "" for aim in (order.target, order.at))
    return replace(order, receipt="|".join((asset.id, order.action or "", *aims)))


def _named(typed: str, directory: Directory) -> Target:
    if target := directory.exact(typed):
        return target
    near = directory.closest(typed)
    fix = "Write an asset as Owner/Asset; add anyone or anywhere else to the file, or to the text."
    raise Refusal(
        f"nothing in this file is called {names.quoted(typed)}. "
        + (f"Did you mean {near}?" if near else fix)
    )


def _exactly(typed: str, known: Mapping[str, str], missing: str) -> str:
    if names.fold(typed) not in known:
        advice = names.did_you_mean(typed, known.values()) or " Check the spelling, or add it."
        raise Refusal(f"{missing} {names.quoted(typed)}.{advice}")
    return known[names.fold(typed)]

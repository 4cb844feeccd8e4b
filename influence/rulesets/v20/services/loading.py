"""Rows into the rules' frozen world: the whole city, or the part that one player knows."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any, cast

from influence import config
from influence.actor import Role
from influence.characters import services as characters
from influence.characters.models import Character
from influence.characters.sheets import Person
from influence.cycles.models import Cycle
from influence.cycles.services import cycles
from influence.rulesets.v20 import models
from influence.rulesets.v20.rules import lasting
from influence.rulesets.v20.rules import world as pure
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Asset, Clue, State, Target, World
from influence.rulesets.v20.services import ratings, rows


def rules() -> Rules:
    return cast("Rules", config.house_rules())


def holdings(
    owner: int, at: datetime, cycle: Cycle | None = None, *, also: Collection[int] = ()
) -> World:
    """One character and their assets as they stand at a time. `cycle` defaults to the open one."""
    cycle = cycle or cycles.open_or_none()
    return World(rules(), _characters(at, cycle, owner), _assets(at, cycle, also, owner))


def around(place: pure.Place, people: Collection[int], at: datetime, cycle: Cycle | None) -> World:
    """One place, with the holdings of its owners and of these people. For storytellers."""
    everyone: dict[str, pure.Character] = {}
    assets: dict[str, Asset] = {}
    for person in sorted({*people, *map(int, place.owners)}):
        everyone |= _characters(at, cycle, person)
        assets |= _assets(at, cycle, (), person)
    return World(rules(), everyone, assets, {place.id: place})


def own_world(
    owner: int, at: datetime, cycle: Cycle | None, *, also: Collection[int] = ()
) -> World:
    """Holdings, and the player's places, organisations and dossier. No one else's anything."""
    me = (str(owner),)
    return replace(
        holdings(owner, at, cycle, also=also),
        places={
            str(pk): pure.Place(str(pk), name, me if owns else (), () if owns else me)
            for pk, name, owns in rows.places_of(owner)
        },
        organisations={
            str(pk): pure.Organisation(str(pk), name, me)
            for pk, name in rows.organisations_of(owner)
        },
        dossiers=_dossiers([owner]),
    )


def own_directory(world: World, reader: int) -> Directory:
    return Directory.for_player(world, str(reader), public_directory())


def public_directory() -> Directory:
    return _public_directory(tuple(rows.public_names(ratings.offstage())))


@lru_cache(maxsize=1)
def _public_directory(names: tuple[tuple[Any, ...], ...]) -> Directory:
    """Reading the names is quick, and needs no one to say that they have changed."""
    return Directory.of(Target(kind, str(pk), name) for pk, name, kind in names)


def storytellers_secrets(*, with_their_names: bool = False) -> dict[int, Directory]:
    """For each of their own characters, the names of its assets and secret places."""
    by_owner = defaultdict(list)
    for name, owner in rows.storytellers_secret_names():
        by_owner[owner].append(Target("unplaced", name, name))
    for name, pk in rows.storytellers_characters(ratings.offstage()) if with_their_names else ():
        by_owner[pk].append(Target("character", str(pk), name))
    return {owner: Directory.of(targets) for owner, targets in by_owner.items()}


def city(
    at: datetime, cycle: Cycle | None, *, also: Collection[int] = (), readers: Collection[int] = ()
) -> World:
    """Everything, with the dossiers of `readers`. For the resolver and for storytellers."""
    rumours = models.Rumour.objects.filter(retired=False).order_by("pk") if readers else []
    heard = defaultdict(list)
    if rumours:
        told = models.RumourHeard.in_force().filter(rumour__retired=False)
        for reader, rumour in told.values_list("character_id", "rumour_id"):
            heard[str(reader)].append(str(rumour))
    # Characters last: the game may be adding rows meanwhile, and all the others point to them.
    things = (_assets(at, cycle, also), places(), organisations(), _dossiers(readers))
    return World(
        rules(),
        _characters(at, cycle),
        *things,
        tuple(pure.Rumour(str(each.pk), each.topic, each.text, each.grade) for each in rumours),
        {reader: tuple(ids) for reader, ids in heard.items()},
    )


def places(only: int | None = None) -> dict[str, pure.Place]:
    standing: dict[tuple[int, bool], list[str]] = defaultdict(list)
    for pk, owns, character in rows.stakes(only):
        standing[pk, owns].append(str(character))
    return {
        str(pk): pure.Place(
            str(pk), name, tuple(standing[pk, True]), tuple(standing[pk, False]), *rest
        )
        for pk, name, *rest in rows.places(only)
    }


def place(place_id: int | str) -> pure.Place:
    return places(int(place_id))[str(place_id)]


def place_ids() -> dict[str, int]:
    """By name."""
    return dict(models.PlaceDB.objects.order_by().values_list("db_key", "pk"))


def organisations() -> dict[str, pure.Organisation]:
    members = defaultdict(list)
    for group, member in models.Membership.objects.values_list("organisation_id", "character_id"):
        members[group].append(str(member))
    return {
        str(pk): pure.Organisation(str(pk), name, tuple(members[pk]))
        for pk, name in models.Organisation.objects.values_list("pk", "name")
    }


def with_strangers(world: World, asset_ids: Collection[int]) -> World:
    """Adds others' assets and their owners' names. Never build a player's screen from this."""
    if not asset_ids:
        return world
    found = models.AssetDB.objects.filter(pk__in=asset_ids).order_by()
    characters, assets = dict(world.characters), dict(world.assets)
    for *row, owner_name in found.values_list(*rows.ASSET_COLUMNS, "db_owner__name"):
        asset = assets[str(row[0])] = _asset(row, "ready", None)
        characters.setdefault(asset.owner, pure.Character(asset.owner, owner_name))
    return replace(world, characters=characters, assets=assets)


def resources_down(owner: int, at: datetime) -> tuple[int, datetime | None]:
    return lasting.resources_down(_resource_hits(owner)[owner], at, rules())


def dossier_entries(readers: Collection[int]) -> dict[int, list[tuple[Clue, datetime, str]]]:
    """Each subject once, as last learned, and in the place where it was first learned."""
    found: dict[int, dict[str, tuple[Clue, datetime, str]]] = defaultdict(dict)
    only = next(iter(readers)) if len(readers) == 1 else None
    for reader, learned_at, source, stored in rows.dossiers(only) if readers else ():
        if reader in readers:
            key, clue = _clue(stored)
            # Naming an asset again does not unlearn whose it is.
            if clue.owner or key not in found[reader] or not found[reader][key][0].owner:
                found[reader][key] = (clue, learned_at, source)
    return {reader: list(entries.values()) for reader, entries in found.items()}


@lru_cache(maxsize=16_384)
def _clue(stored: str) -> tuple[str, Clue]:
    """With its subject."""
    clue = Clue(**json.loads(stored))
    return f"asset:{clue.subject}" if clue.kind == "asset" else clue.key, clue


def harm_at(at: datetime, owner: int | None = None) -> dict[int, tuple[State, datetime]]:
    """By asset, its state and until when. Destruction outranks being disabled."""
    return {
        asset: ("disabled" if not destroyed else "destroyed" if ends > at else "gone", ends)
        for destroyed, ends, asset in sorted(rows.harm(owner, at))
    }


def _resource_hits(owner: int | None) -> dict[int, list[lasting.Hit]]:
    hits = defaultdict(list)
    for character, *hit in rows.resource_hits(owner):
        hits[character].append(lasting.Hit(*hit))
    return hits


def _characters(
    at: datetime, cycle: Cycle | None, only: int | None = None
) -> dict[str, pure.Character]:
    used = {
        pk: dict(zip(rows.ALLOWANCE_COLUMNS, allowance, strict=True))
        for pk, *allowance in (rows.allowances(only, cycle.number) if cycle else ())
    }
    hits, people = _resource_hits(only), rows.characters(only)
    hosted = ratings.on_host_sheets([Person(*row[:3]) for row in people])
    return {
        str(pk): pure.Character(
            id=str(pk),
            name=name,
            stats={**traits, **hosted.get(pk, {})},
            areas=tuple(areas or ()),
            stance="fight" if stance == "fight" else "evade",
            sees_spirits=bool(sees_spirits),
            npc=npc,
            active=status == Character.Status.ACTIVE,
            offstage=role >= Role.STORYTELLER and not traits and not hosted.get(pk),
            resources_lost=lasting.resources_down(hits[pk], at, rules())[0] if pk in hits else 0,
            **used.get(pk, {}),
        )
        for pk, name, _, traits, npc, status, role, areas, stance, sees_spirits in people
    }


def _assets(
    at: datetime, cycle: Cycle | None, also: Collection[int], owner: int | None = None
) -> dict[str, Asset]:
    """`also` names assets to load even if they are gone, since an order still points at them."""
    found = rows.assets(owner, cycle.number if cycle else 0)
    harm = harm_at(at, owner) if found else {}
    assets = {}
    for row in found:
        unharmed: State = "pending" if row[-2] == models.AssetDB.PENDING else "ready"
        assets[str(row[0])] = _asset(row, *harm.get(row[0], (unharmed, None)))
    if missing := [pk for pk in also if str(pk) not in assets]:
        gone = models.AssetDB.objects.filter(pk__in=missing).order_by("pk")
        gone = gone if owner is None else gone.filter(db_owner_id=owner)
        for row in gone.values_list(*rows.ASSET_COLUMNS):
            assets[str(row[0])] = _asset(row, "gone", None)
    return assets


def _asset(row: Sequence[Any], state: State, until: datetime | None) -> Asset:
    pk, owner, name, kind, level, areas, expertise, merits, stats, specialties = row[:10]
    sees_spirits, animal, ghoul_age, _, hired_from = row[10:]
    return Asset(
        id=str(pk),
        owner=str(owner),
        name=name,
        kind=kind,
        level=level,
        areas=tuple(areas),
        expertise=tuple(expertise),
        merits=merits,
        stats=stats,
        specialties=specialties,
        sees_spirits=sees_spirits,
        animal=animal,
        ghoul_age=ghoul_age,
        hired=hired_from is not None,
        state=state,
        until=until,
    )


def _dossiers(readers: Collection[int]) -> dict[str, tuple[Clue, ...]]:
    entries = dossier_entries(set(readers))
    return {str(reader): tuple(clue for clue, *_ in known) for reader, known in entries.items()}


def sheet(owner: int, at: datetime, *, with_losses: bool) -> pure.Character:
    """Only the ratings, unless lost Resources matter."""
    who = characters.numbered(owner)[0]
    lost = resources_down(owner, at)[0] if with_losses else 0
    return pure.Character(str(owner), who.name, ratings.of(who), resources_lost=lost)

"""Rows into the rules' frozen world: the whole city, or the part that one player knows."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any, cast

from django.db.models import Q

from influence.characters import services as characters
from influence.characters.models import Character
from influence.characters.sheets import Person
from influence.core import config
from influence.core.actor import Role
from influence.cycles.windows.models import Cycle, Order
from influence.cycles.windows.services import cycles
from influence.rulesets.v20 import models
from influence.rulesets.v20.project_models import Pact
from influence.rulesets.v20.rules import clues, lasting
from influence.rulesets.v20.rules import world as pure
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Asset, Clue, State, Target, World
from influence.rulesets.v20.services import progress, ratings, rows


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
    lenders = Pact.in_force().filter(taker__in=people, project=None).values_list("giver", flat=True)
    for person in sorted({*people, *lenders, *map(int, place.owners)}):
        everyone |= _characters(at, cycle, person)
        assets |= _assets(at, cycle, (), person)
    return World(rules(), everyone, _with_sharers(assets), {place.id: place})


def own_world(
    owner: int, at: datetime, cycle: Cycle | None, *, also: Collection[int] = ()
) -> World:
    """Holdings, and the player's places, organisations and dossier. No one else's anything."""
    me = (str(owner),)
    world = holdings(owner, at, cycle, also=also)
    return replace(
        world,
        assets=_with_shared(world, owner, at, cycle, also) if cycle else world.assets,
        projects=progress.for_player(owner),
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


def own_assets(owner: int, name: str, cycle: Cycle) -> World:
    """The assets that a player can give orders to, and a blank sheet."""
    me = pure.Character(str(owner), name)
    world = World(rules(), {me.id: me}, _assets(cycle.deadline, cycle, (), owner))
    return replace(world, assets=_with_shared(world, owner, cycle.deadline, cycle, ()))


def asset_notes(owner: int) -> dict[str, str]:
    """By id, the notes of the player's own assets, which say what else each may be called."""
    own = models.AssetDB.objects.filter(db_owner_id=owner).exclude(db_note=None)
    texts = own.values_list("pk", "db_note__approved_text", "db_note__pending_text")
    return {str(pk): approved or pending or "" for pk, approved, pending in texts}


def own_directory(world: World, reader: int) -> Directory:
    return Directory.for_player(world, str(reader), *public_and_secret_names())


def public_and_secret_names() -> tuple[Directory, Sequence[Target]]:
    """The names that anyone may use; and the secret NPCs and organisations."""
    return _sorted_out(tuple(rows.names(ratings.offstage())))


def secret_names() -> list[Target]:
    return [Target(kind, str(pk), name) for pk, name, kind in rows.secret_names()]


@lru_cache(maxsize=1)
def _sorted_out(names: tuple[tuple[Any, ...], ...]) -> tuple[Directory, Sequence[Target]]:
    """The names are this cache's key, so it cannot go stale."""
    targets = [(Target(kind, str(pk), name), secret) for pk, name, secret, kind in names]
    public = Directory.of(target for target, secret in targets if not secret)
    return public, tuple(target for target, secret in targets if secret)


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
    things = (
        _with_sharers(_assets(at, cycle, also)),
        places(),
        organisations(),
        _dossiers(readers),
    )
    projects = progress.for_the_city()
    return World(
        rules(),
        _characters(at, cycle),
        *things,
        tuple(pure.Rumour(str(each.pk), each.topic, each.text, each.grade) for each in rumours),
        {reader: tuple(ids) for reader, ids in heard.items()},
        projects,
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
    joined, groups = models.Membership.objects.order_by("pk"), models.Organisation.objects
    for group, member in joined.values_list("organisation_id", "character_id"):
        members[group].append(str(member))
    return {
        str(pk): pure.Organisation(str(pk), name, tuple(members[pk]), secret)
        for pk, name, secret in groups.order_by("pk").values_list("pk", "name", "secret")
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
    for reader, learned_at, source, stored in rows.dossiers(readers) if readers else ():
        key, clue = _clue(stored)
        # Naming an asset again does not unlearn whose it is.
        if clue.owner or key not in found[reader] or not found[reader][key][0].owner:
            found[reader][key] = (clue, learned_at, source)
    owners = {clue.owner for entries in found.values() for clue, *_ in entries.values()}
    names = characters.names_of([int(owner) for owner in owners if owner])
    return {
        reader: [(clues.renamed(clue, names), at, source) for clue, at, source in entries.values()]
        for reader, entries in found.items()
    }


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
            secret=secret,
            active=status == Character.Status.ACTIVE,
            offstage=role >= Role.STORYTELLER and not traits and not hosted.get(pk),
            resources_lost=lasting.resources_down(hits[pk], at, rules())[0] if pk in hits else 0,
            **used.get(pk, {}),
        )
        for pk, name, _, traits, npc, secret, status, role, areas, stance, sees_spirits in people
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


def _with_sharers(assets: dict[str, Asset]) -> dict[str, Asset]:
    shared = Pact.in_force().filter(project=None).order_by("pk")
    for pk, taker in shared.values_list("asset", "taker"):
        if asset := assets.get(str(pk)):
            assets[asset.id] = replace(asset, sharers=(*asset.sharers, str(taker)))
    return assets


def _with_shared(
    world: World, me: int, at: datetime, cycle: Cycle, also: Collection[int]
) -> dict[str, Asset]:
    """Adds the assets shared with this player, and counts the actions that others have used."""
    mine = Pact.objects.filter(Q(giver=me) | Q(taker=me), project=None).select_related("giver")
    pacts = list(mine.filter(state__in=(Pact.State.ALLOWED, Pact.State.ENDED)))
    if not pacts:
        return dict(world.assets)
    shared = Pact.in_force().filter(asset__in=[pact.asset_id for pact in pacts])
    ties = list(shared.values_list("asset", "giver", "taker"))
    others = {person for _, *pair in ties for person in pair} - {me}
    theirs = Order.objects.filter(cycle=cycle, character__in=others, lapsed="")
    taken = Counter(given["asset"] for given in theirs.values_list("given", flat=True))
    borrowed = {}
    for pact in pacts:
        pk, stands = pact.asset_id or 0, (pact.asset_id, pact.giver_id, me) in ties
        if pact.taker_id == me and (stands or (pk in also and str(pk) not in borrowed)):
            row = models.AssetDB.objects.values_list(*rows.ASSET_COLUMNS).get(pk=pk)
            asset = (
                _assets(at, cycle, [pk], pact.giver_id)[str(pk)]
                if stands
                else _asset(row, "gone", None)
            )
            borrowed[asset.id] = replace(
                asset, owner=str(me), lender=pact.giver.name, sharers=(str(me),)
            )
    # Their own come last, and so win where two have one name.
    return {
        pk: replace(asset, taken=taken[pk]) for pk, asset in (borrowed | dict(world.assets)).items()
    }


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

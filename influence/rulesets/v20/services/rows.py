"""The queries that `loading` builds a world from. An `owner` of None means everyone.

Rows that end up in a list are put in order, since PostgreSQL's own can show which last changed.
"""

from collections.abc import Collection
from datetime import datetime
from operator import itemgetter
from typing import Any

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Cast

from influence.characters import players
from influence.characters.models import Character
from influence.rulesets.v20 import models

Rows = QuerySet[Any, tuple[Any, ...]]

_BY_KIND_AND_ID = itemgetter(-1, 0)

ASSET_COLUMNS = (
    "pk",
    "db_owner_id",
    "db_key",
    "db_kind",
    "db_level",
    "db_areas",
    "db_expertise",
    "db_merits",
    "db_stats",
    "db_specialties",
    "db_sees_spirits",
    "db_animal",
    "db_ghoul_age",
    "db_status",
    "db_hired_from",
)
ALLOWANCE_COLUMNS = (
    "brokered_area",
    "brokered_dice",
    "spent_in_scenes",
    "brokered_spent_in_scenes",
)


def present_assets(cycle: int) -> QuerySet[models.AssetDB]:
    hired_now = Q(db_hired_from__lte=cycle, db_hired_until__gte=cycle)
    present: QuerySet[models.AssetDB] = models.AssetDB.objects.exclude(
        db_status=models.AssetDB.GONE
    )
    return present.filter(Q(db_hired_from=None) | hired_now)


def characters(owner: int | None) -> Rows:
    profile = ("v20__areas", "v20__stance", "v20__sees_spirits")
    return _of(Character.objects.order_by("pk"), owner, "pk").values_list(
        "pk", "name", "object_id", "traits", "npc", "secret", "status", "last_role", *profile
    )


def allowances(owner: int | None, cycle: int) -> Rows:
    found = _of(models.Allowance.objects.filter(cycle_id=cycle), owner)
    return found.values_list("character_id", *ALLOWANCE_COLUMNS)


def assets(owner: int | None, cycle: int) -> Rows:
    found = _of(present_assets(cycle), owner, "db_owner_id")
    return found.order_by("pk").values_list(*ASSET_COLUMNS)


def harm(owner: int | None, at: datetime) -> Rows:
    lasting = Q(ends__gt=at) | Q(destroyed=True)
    found = models.Harm.in_force().filter(lasting, reversed=False, starts__lte=at)
    return _of(found, owner, "asset__db_owner_id").values_list("destroyed", "ends", "asset_id")


def resource_hits(owner: int | None) -> Rows:
    found = _of(models.ResourceHit.in_force().filter(reversed=False), owner)
    return found.values_list("character_id", "at", "dots", "month_days")


def dossiers(readers: Collection[int]) -> Rows:
    found = models.DossierEntry.in_force().filter(character_id__in=readers)
    found = found.order_by("learned_at", "pk")
    # As text, since most of a long game's entries repeat earlier ones and need not be decoded.
    return found.values_list("character_id", "learned_at", "source", Cast("clue", TextField()))


def places_of(character: int) -> Rows:
    stakes = models.Stake.objects.filter(character_id=character).order_by("place_id")
    return stakes.values_list("place_id", "place__db_key", "owner")


def organisations_of(character: int) -> Rows:
    memberships = models.Membership.objects.filter(character_id=character).order_by("pk")
    return memberships.values_list("organisation_id", "organisation__name")


def stakes_of(characters: Collection[int]) -> Rows:
    """The places that they own, and the organisations that they belong to."""
    owned = models.Stake.objects.filter(character_id__in=characters, owner=True)
    joined = models.Membership.objects.filter(character_id__in=characters)
    return owned.values_list("place_id", Value("place")).union(
        joined.values_list("organisation_id", Value("organisation")), all=True
    )


def places(only: int | None) -> Rows:
    columns = ("pk", "db_key", "db_size", "db_countermeasures", "db_vigilance", "db_secret")
    sites: QuerySet[Any] = models.PlaceDB.objects.order_by("pk")
    return _of(sites, only, "pk").values_list(*columns)


def stakes(place: int | None) -> Rows:
    found = _of(models.Stake.objects.order_by("pk"), place, "place_id")
    return found.values_list("place_id", "owner", "character_id")


def names(but: Collection[int]) -> list[tuple[Any, ...]]:
    """Public places, and every organisation and active character, with whether each is secret.

    `but` is characters to leave out.
    """
    people = Character.objects.filter(status=Character.Status.ACTIVE).exclude(pk__in=but)
    sites = models.PlaceDB.objects.filter(db_secret=False).order_by()
    found = people.values_list("pk", "name", "secret", Value("character")).union(
        sites.values_list("pk", "db_key", "db_secret", Value("place")),
        models.Organisation.objects.values_list("pk", "name", "secret", Value("organisation")),
        all=True,
    )
    return sorted(found, key=_BY_KIND_AND_ID)


def secret_names() -> list[tuple[Any, ...]]:
    people = Character.objects.filter(secret=True, status=Character.Status.ACTIVE)
    groups = models.Organisation.objects.filter(secret=True)
    found = people.values_list("pk", "name", Value("character")).union(
        groups.values_list("pk", "name", Value("organisation")), all=True
    )
    return sorted(found, key=_BY_KIND_AND_ID)


def storytellers_secret_names() -> Rows:
    theirs = players.of_storytellers().values("pk")
    held: QuerySet[Any] = models.AssetDB.objects.filter(db_owner__in=theirs)
    sites = models.Stake.objects.filter(character__in=theirs, owner=True, place__db_secret=True)
    return (
        held.exclude(db_status=models.AssetDB.GONE)
        .order_by()
        .values_list("db_key", "db_owner_id")
        .union(sites.values_list("place__db_key", "character_id"), all=True)
    )


def storytellers_characters(but: Collection[int]) -> Rows:
    return players.of_storytellers().exclude(pk__in=but).values_list("name", "pk")


def _of(found: QuerySet[Any], owner: int | None, column: str = "character_id") -> QuerySet[Any]:
    return found if owner is None else found.filter(**{column: owner})

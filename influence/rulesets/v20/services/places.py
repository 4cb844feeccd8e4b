"""Places: their owners, dots, guests and rooms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction
from django.db.models import Q

from influence.audit import services as audit
from influence.characters import players, presence, secrecy
from influence.characters import services as characters
from influence.characters.models import Character
from influence.core import limits
from influence.core.actor import Actor, Role
from influence.cycles.windows.recusal import conflicts
from influence.cycles.windows.services import people
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20 import typeclasses
from influence.rulesets.v20.models import Organisation, PlaceDB, PlaceRoom, Stake
from influence.rulesets.v20.rules import places as rules
from influence.rulesets.v20.rules.world import Place
from influence.rulesets.v20.services import loading, orders, scenes
from influence.text import arguments, names
from influence.text.marks import advice, mention
from influence.text.words import counted

_SETTINGS = {
    "size": "size",
    "countermeasures": "countermeasures",
    "security": "countermeasures",
    "vigilance": "vigilance",
    "monitoring": "vigilance",
    "secret": "secret",
}


@dataclass(frozen=True)
class Survey:
    """A place as one reader may see it. Only owners and storytellers get more than its name."""

    name: str
    standing: str
    place: Place | None = None
    owners: Mapping[str, int] | None = None
    guests: Sequence[str] = ()
    rooms: Sequence[str] = ()
    guards: Sequence[str] | None = None


def known(actor: Actor) -> list[Place]:
    ids = set(map(str, _known_ids(actor).values()))
    shown = (place for place in loading.places().values() if place.id in ids)
    return sorted(shown, key=lambda place: names.fold(place.name))


def _known_ids(actor: Actor) -> dict[str, int]:
    """By name. A secret place is as good as missing to a player who has not learned of it."""
    if actor.is_storyteller:
        return loading.place_ids()
    entries = loading.dossier_entries({actor.id}).get(actor.id, [])
    learned = {int(clue.subject) for clue, *_ in entries if clue.kind == "place"}
    welcome = Stake.objects.filter(character_id=actor.id).values("place_id")
    sites = PlaceDB.objects.filter(Q(db_secret=False) | Q(pk__in=learned) | Q(pk__in=welcome))
    return dict(sites.order_by().values_list("db_key", "pk"))


def standing(actor: Actor, place: Place) -> str:
    me = str(actor.id)
    return "owner" if me in place.owners else "guest" if me in place.guests else ""


def survey(actor: Actor, typed: str) -> Survey:
    place = _find(actor, typed)
    shown = Survey(place.name, standing(actor, place))
    if shown.standing != "owner" and not actor.is_storyteller:
        return shown
    if shown.standing != "owner":
        audit.record(actor, "read", f"read who holds and guards {place.name}")
        conflicts.note_peek(actor)
    stakes = Stake.objects.filter(place_id=int(place.id)).order_by("character__key")
    stakes = stakes.exclude(character__in=secrecy.unknown_to(actor))
    rows = list(stakes.values_list("character__name", "owner", "dots"))
    rooms = PlaceRoom.objects.filter(place_id=int(place.id)).order_by("room_name")
    return replace(
        shown,
        place=place,
        owners={name: dots for name, owns, dots in rows if owns},
        guests=[name for name, owns, _ in rows if not owns],
        rooms=list(rooms.values_list("room_name", flat=True)),
        guards=scenes.guards_at(actor, int(place.id)) if actor.is_storyteller else None,
    )


@transaction.atomic
def create(actor: Actor, typed: str, *, secret: bool) -> str:
    actor.require(Role.STORYTELLER)
    name = unused_name(typed)
    row = PlaceDB(db_key=name, db_secret=secret, db_typeclass_path=typeclasses.path_for("domain"))
    PlaceDB.objects.bulk_create([row])
    audit.record(actor, "change", f"made the place {name}")
    return name


def unused_name(typed: str) -> str:
    """Characters, places and organisations share one set of names, since any can be a target."""
    name = limits.one_line(typed, limits.NAME_LENGTH, "The name")
    if set(name) & set("/=:,") or names.fold(name) in ("me", "myself", "here", "none"):
        raise Refusal('A name cannot hold any of / = : , or be "me", "here" or "none".')
    namesakes = characters.called(names.fold(name))
    taken = [
        *(each.name for each in namesakes if each.status != Character.Status.RETIRED),
        *loading.place_ids(),
        *Organisation.objects.values_list("name", flat=True),
    ]
    if names.fold(name) in map(names.fold, taken):
        raise Refusal(f"Something is already called {name}. Choose another name.")
    return name


@transaction.atomic
def remove(actor: Actor, typed: str) -> str:
    actor.require(Role.STAFF)
    place = _judged(actor, typed)
    if names.fold(typed) != names.fold(place.name):
        raise Refusal(f"To delete {place.name}, type its name in full.")
    PlaceDB.objects.filter(pk=int(place.id)).delete()
    audit.record(actor, "change", f"deleted the place {place.name}")
    people.offer_to_aim_again(f"place:{place.id}", place.name, actor.now)
    return place.name


@transaction.atomic
def configure(actor: Actor, typed: str, settings: Sequence[tuple[str, str]]) -> Place:
    place = _judged(actor, typed)
    for word, value in settings:
        setting = names.pick(word, _SETTINGS, "A place has no setting")
        if setting == "secret":
            place = replace(place, secret=arguments.yes_or_no(value or "yes", "secret"))
        else:
            dots: dict[str, Any] = {setting: arguments.number_between(value, setting, 0, 1000)}
            place = replace(place, **dots)
    _check(place)
    PlaceDB.objects.filter(pk=int(place.id)).update(
        db_size=place.size,
        db_countermeasures=place.countermeasures,
        db_vigilance=place.vigilance,
        db_secret=place.secret,
    )
    told = (
        f"size {place.size}, countermeasures {place.countermeasures}, vigilance {place.vigilance}"
    )
    audit.record(actor, "change", f"set {place.name} to {told}{', secret' * place.secret}")
    return place


@transaction.atomic
def set_owner(actor: Actor, typed: str, name: str, dots: int | None) -> tuple[Place, Character]:
    """With None, they are an owner no longer."""
    place = _judged(actor, typed)
    who = conflicts.judged(actor, name, "give them a place")
    if dots is None:
        if str(who.pk) not in place.owners:
            raise Refusal(f"{who.name} is not an owner of {place.name}, so nothing changed.")
        Stake.objects.filter(owner=True, place_id=int(place.id), character=who).delete()
        news = f"no longer an owner of {place.name}"
    else:
        _require_spare_dots(actor, who, place, dots)
        Stake.objects.bulk_create(
            [Stake(place_id=int(place.id), character=who, owner=True, dots=dots)],
            update_conflicts=True,
            unique_fields=["place", "character"],
            update_fields=["owner", "dots"],
        )
        news = f"an owner of {place.name}, with {counted(dots, 'dot')} pooled"
    place = loading.place(place.id)
    _check(place)
    audit.record(actor, "change", f"made {who.name} {news}", subject=who.pk)
    notices.tell(
        NoticeKind.AFFAIRS, who.pk, f"You are {'now ' * (dots is not None)}{news}.", actor.now
    )
    return place, who


@transaction.atomic
def set_guest(actor: Actor, typed: str, name: str, *, welcome: bool) -> tuple[Place, Character]:
    place = _find(actor, typed)
    if standing(actor, place) == "owner":
        orders.require_rolled(actor, "your guests")
        who = characters.find(actor, name, retired=not welcome)
    elif actor.is_storyteller:
        place = _judged(actor, typed)
        who = conflicts.judged(actor, name, "make them a guest")
    else:
        raise Refusal(f"Only an owner or a storyteller can change who is welcome at {place.name}.")
    if str(who.pk) in place.owners:
        raise Refusal(f"{who.name} is an owner of {place.name}. A storyteller can change that.")
    if welcome != (str(who.pk) in place.guests):
        here = {"place_id": int(place.id), "character": who, "owner": False}
        Stake.objects.filter(**here).delete()
        if welcome:
            Stake.objects.create(**here)
        news = f"{'now' if welcome else 'no longer'} a guest at {place.name}"
        audit.record(actor, "change", f"made {who.name} {news}", subject=who.pk)
        notices.tell(NoticeKind.AFFAIRS, who.pk, f"You are {news}.", actor.now)
    return place, who


@transaction.atomic
def set_room(actor: Actor, typed: str | None) -> tuple[str, Place | None]:
    """Puts the room where the actor stands into a place, or with None into none."""
    actor.require(Role.STORYTELLER)
    room = presence.room_of(actor)
    if room is None:
        raise Refusal("You are not standing in a room. Go to it, and try again.")
    place = None if typed is None else _judged(actor, typed)
    PlaceRoom.objects.filter(room_id=room.id).delete()
    if place:
        PlaceRoom.objects.create(room_id=room.id, room_name=room.name, place_id=int(place.id))
    audit.record(actor, "change", f"made {room.name} part of {place.name if place else 'no place'}")
    return room.name, place


def _find(actor: Actor, typed: str) -> Place:
    ids = _known_ids(actor)
    if names.fold(typed) != "here":
        missing = "You know of no place called"
        return loading.place(
            names.pick(
                typed,
                ids,
                missing,
                advice(f"See {mention('+domain')}, or {mention('+domain/orgs')}."),
            )
        )
    here = scenes.place_here(actor)
    if here and int(here) in ids.values():
        return loading.place(here)
    raise Refusal(
        "This room is part of no place that you know of.", hint=f"{mention('+domain')} lists them."
    )


def _judged(actor: Actor, typed: str) -> Place:
    actor.require(Role.STORYTELLER)
    place = _find(actor, typed)
    if players.off_limits(actor).intersection(map(int, place.owners)):
        raise Refusal(f"{place.name} is your own character's, so another storyteller must do that.")
    conflicts.require_no_stake(actor, f"place:{place.id}", place.name)
    return place


def _require_spare_dots(actor: Actor, who: Character, place: Place, dots: int) -> None:
    elsewhere = Stake.objects.filter(character=who).exclude(place_id=int(place.id))
    rating = rules.rating(loading.sheet(who.pk, actor.now, with_losses=False))
    spare = max(0, rating - sum(elsewhere.values_list("dots", flat=True)))
    if not 0 <= dots <= spare:
        raise Refusal(
            f"{who.name} has {counted(spare, 'dot')} of Domain or Territory to pool here, not "
            f"{dots}. Raise it with {mention(f'+influence/set {who.name}/Domain=<dots>')}."
        )


def _check(place: Place) -> None:
    """Ground that no one owns has whatever dots a storyteller gives it."""
    stakes = Stake.objects.filter(place_id=int(place.id))
    pooled = sum(stakes.values_list("dots", flat=True)) if place.owners else place.dots
    if faults := list(rules.faults(place, pooled, loading.rules())):
        raise Refusal(f"{place.name} is unchanged.", faults)

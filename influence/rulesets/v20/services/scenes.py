"""Live scenes: characters against a place's watchers, or someone's bodyguards."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction

from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.characters import notices, players, presence
from influence.characters import services as characters
from influence.commits import afterwards
from influence.cycles.models import Cycle, Topic
from influence.cycles.services import cycles, sight
from influence.cycles.services import orders as books
from influence.dice.streams import SeededDice
from influence.errors import Refusal
from influence.rulesets.v20.models import Harm, PlaceDB, PlaceRoom
from influence.rulesets.v20.rules import facts, holdings, reports, scenes
from influence.rulesets.v20.rules.defences import Guards
from influence.rulesets.v20.rules.scenes import Party, Scene
from influence.rulesets.v20.rules.wording import phrased, true_name
from influence.rulesets.v20.rules.world import Character, Clue, Order, Place, Target, World
from influence.rulesets.v20.services import effects, loading, lookups, plans
from influence.text.names import fold


@dataclass(frozen=True)
class Played:
    world: World
    party: Party
    where: str
    scene: Scene


def place_here(actor: Actor) -> str | None:
    room = presence.room_of(actor)
    link = PlaceRoom.objects.filter(room_id=room.id).first() if room else None
    return str(link.place_id) if link else None


def guards_at(actor: Actor, place: str) -> list[str]:
    seen, cycle = sight.of(actor), _cycle_on_duty()
    if cycle is None:
        return []
    posted = Topic.objects.filter(cycle_id=cycle.number, key=f"place:{place}", tie=Topic.Tie.GUARDS)
    # Most places have no guard, and then there is no need to load the city.
    if not posted.exists():
        return []
    world = _city(actor)
    return [
        phrased(order, world.full_name(world.assets[order.asset]), world)
        for order in _on_guard(world, pk__in=posted.values("order_id"))
        if order.at
        and (order.at.kind, order.at.id) == ("place", place)
        and int(order.id) not in seen.hidden_in(cycle.number)
    ]


@transaction.atomic
def play(
    actor: Actor, who: Sequence[str], typed: str, stealth_dice: int, fight_dice: int
) -> Played:
    actor.require(Role.STORYTELLER)
    world = _city(actor)
    target = _target(actor, world, typed)
    place = world.places[target.id] if target.kind == "place" else None
    party = Party(_members(world, who, target, place), stealth_dice, fight_dice)
    guards, dice = Guards(world, _on_guard(world)), SeededDice.from_one(secrets.token_hex(16))
    if place:
        scene = scenes.intrude(world, guards, party, place, dice)
        afterwards(PlaceDB.objects.get(pk=int(place.id)).at_intrusion, scene.passed)
    else:
        scene = scenes.assault(world, guards, party, target, dice)
    played = Played(world, party, true_name(target, world), scene)
    _stand_aside(actor, played, [*(place.owners if place else ()), world.person_behind(target)])
    effects.take_hold(Harm.objects.bulk_create(effects.harm_rows(world, scene.harm, actor.now)))
    notices.send([*_alerts(played), *_losses(played, actor.now)], actor.now)
    _log(actor, played)
    return played


def _city(actor: Actor) -> World:
    """As it is now, with the hires of the cycle whose guards are on duty."""
    actor.require(Role.STORYTELLER)
    return loading.city(actor.now, _cycle_on_duty())


def _cycle_on_duty() -> Cycle | None:
    return cycles.latest_published() or next(iter(cycles.unpublished()), None)


def _members(
    world: World, who: Sequence[str], target: Target, place: Place | None
) -> list[Character]:
    ids = dict.fromkeys(str(characters.find(name).pk) for name in who)
    members = [world.characters[pk] for pk in ids]
    if not members:
        raise Refusal("Say who goes in.")
    for member in members:
        if not member.active:
            raise Refusal(f"{member.name} is out of play. Leave them out.")
        if member.id == world.person_behind(target):
            raise Refusal(f"{member.name} cannot be on both sides. Leave them out.")
    intruders = [each for each in members if not (place and place.welcomes(each.id))]
    if not intruders:
        raise Refusal(f"Owners and guests pass into {target.label} with no roll.")
    return intruders


def _target(actor: Actor, world: World, typed: str) -> Target:
    if fold(typed) == "here":
        if here := place_here(actor):
            return Target("place", here, world.places[here].name)
        raise Refusal("This room is part of no place. Name one, or see +domain/room.")
    target = lookups.within(world, typed, ("place", "character", "asset"))
    if target.kind not in ("place", "character", "asset"):
        raise Refusal(
            f"A scene is at a place, or against a character or asset, not {target.label}."
        )
    return target


def _on_guard(world: World, **only: object) -> list[Order]:
    """The last published cycle's guards, or before there is one the standing orders."""
    cycle = _cycle_on_duty()
    last = cycle is not None and cycle.is_published
    rows = books.submitted(cycle).filter(guard=True, lapsed="", **only) if cycle else ()
    # Nothing unpublished may show in a scene, and that includes a ruling.
    orders = map(plans.ruled if last else plans.given, rows)
    return [order for order in orders if (last or order.standing) and _still_holds(world, order)]


def _still_holds(world: World, order: Order) -> bool:
    """A guard who has since been harmed, let go or made unwelcome is not there."""
    asset, place = world.assets.get(order.asset), world.place_of(order)
    if asset is None or asset.state != "ready" or not world.characters[order.owner].active:
        return False
    if any((holdings.hire_faults if asset.hired else holdings.slot_faults)(world, asset)):
        return False
    return place is None or not place.owners or place.welcomes(order.owner)


def _stand_aside(actor: Actor, played: Played, concerned: Sequence[str | None]) -> None:
    """Every guard rolls in the first contest, so the refusal does not depend on the dice."""
    attempt = played.scene.attempt
    guards = [defence.side for contest in attempt.contests for defence in contest.defences]
    everyone = (*concerned, *attempt.party, *(guard.employer for guard in guards))
    posts = [int(guard.post.id) for guard in guards if guard.post]
    theirs = players.off_limits(actor).intersection(int(pk) for pk in everyone if pk)
    if theirs or sight.of(actor).hidden_among(posts):
        raise Refusal("That scene touches your own character, so another storyteller must run it.")


def _alerts(played: Played) -> Iterator[tuple[int, str]]:
    alerts = played.scene.attempt.alerts
    defenders = (alert.defender for alert in alerts if alert.defender)
    posts = {side.post.id: side.post for side in defenders if side.post}
    culprit = Clue("asset", "", played.party.name, "in person")
    for reader, fact in facts.noticed(alerts, played.where, culprit):
        yield int(reader), reports.alert_sentence(fact, posts.get(fact.post))


def _losses(played: Played, now: datetime) -> Iterator[tuple[int, str]]:
    world, scene = played.world, played.scene
    losses: list[tuple[str, facts.Fact]] = [
        (world.assets[asset].owner, facts.Harmed(world.assets[asset].name, harm))
        for asset, harm in scene.harm.items()
    ]
    losses += [(member.id, scene.wounds) for member in played.party.members if scene.wounds]
    for victim, fact in losses:
        if row := reports.loss(fact, now, world.rules):
            yield int(victim), row.text


def _log(actor: Actor, played: Played) -> None:
    """No line says where, since the place's owner may be a storyteller who reads the log."""
    world, scene = played.world, played.scene
    ending = "got through" if scene.passed else "was stopped"
    ending += f", with {reports.wounds(scene.wounds)}" if scene.wounds else ""
    for member in played.party.members:
        text = f"ran a live scene in which {member.name} {ending}"
        audit.record(actor, "scene", text, subject=int(member.id))
    for asset, harm in scene.harm.items():
        text = f"ran a live scene in which {world.full_name(world.assets[asset])} was {harm}"
        audit.record(actor, "scene", text, subject=int(world.assets[asset].owner))

"""Live scenes: characters against a place's watchers, or someone's bodyguards."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction

from influence.audit import services as audit
from influence.characters import players, presence
from influence.characters import services as characters
from influence.core.actor import Actor, Role
from influence.core.commits import afterwards
from influence.cycles.windows import models as core
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.services import cycles
from influence.cycles.windows.services import orders as books
from influence.dice.streams import SeededDice
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20.models import Harm, PlaceDB, PlaceRoom
from influence.rulesets.v20.rules import clues, facts, holdings, phrases, reports, scenes
from influence.rulesets.v20.rules.defences import Guards
from influence.rulesets.v20.rules.scenes import Intruders, Scene
from influence.rulesets.v20.rules.wording import phrased, true_name
from influence.rulesets.v20.rules.world import Asset, Character, Clue, Order, Place, Target, World
from influence.rulesets.v20.services import effects, loading, lookups, plans
from influence.text.marks import mention
from influence.text.names import fold


@dataclass(frozen=True)
class Played:
    world: World
    party: Intruders
    where: str
    scene: Scene


def place_here(actor: Actor) -> str | None:
    room = presence.room_of(actor)
    link = PlaceRoom.objects.filter(room_id=room.id).first() if room else None
    return str(link.place_id) if link else None


def guards_at(actor: Actor, place_id: int) -> list[str]:
    actor.require(Role.STORYTELLER)
    place = loading.places(place_id).get(str(place_id))
    if place is None:
        return []
    world, posted = _around(actor, place, [])
    hidden = visibility.of(actor).hidden_among([int(order.id) for order in posted])
    return [
        phrased(order, world.full_name(world.assets[order.asset]), world)
        for order in posted
        if world.place_of(order) and int(order.id) not in hidden
    ]


@transaction.atomic
def play(
    actor: Actor, who: Sequence[str], typed: str, stealth_dice: int, fight_dice: int
) -> Played:
    actor.require(Role.STORYTELLER)
    if named := _place_named(actor, typed):
        target, ids = Target("place", named.id, named.name), _ids_of(actor, who)
        world, posted = _around(actor, named, ids)
    else:
        world = loading.city(actor.now, _cycle_on_duty())
        target, ids, posted = (
            _target(world, typed),
            _ids_of(actor, who),
            _on_guard(world, _guard_rows()),
        )
    place = world.places[target.id] if target.kind == "place" else None
    members = _members(world, ids, target, place)
    party = Intruders(members, stealth_dice, fight_dice, _agent(world, who, members[0]))
    guards, dice = Guards(world, posted), SeededDice.from_one(secrets.token_hex(16))
    if place:
        scene = scenes.intrude(world, guards, party, place, dice)
        afterwards(PlaceDB.objects.get(pk=int(place.id)).at_intrusion, scene.passed)
    else:
        scene = scenes.assault(world, guards, party, target, dice)
    played = Played(world, party, true_name(target, world), scene)
    _stand_aside(actor, played, [*(place.owners if place else ()), world.person_behind(target)])
    effects.take_hold(Harm.objects.bulk_create(effects.harm_rows(world, scene.harm, actor.now)))
    notices.send(NoticeKind.AFFAIRS, [*_alerts(played), *_losses(played, actor.now)], actor.now)
    _log(actor, played)
    return played


def _around(actor: Actor, place: Place, party: Sequence[int]) -> tuple[World, list[Order]]:
    """As it is now, with the hires of the cycle whose guards are on duty; and its guards."""
    rows = _guard_rows(place)
    people = {*party, *(row.character_id for row in rows)}
    world = loading.around(place, people, actor.now, _cycle_on_duty())
    return world, _on_guard(world, rows)


def _cycle_on_duty() -> core.Cycle | None:
    return cycles.latest_published() or next(iter(cycles.unpublished()), None)


def _ids_of(actor: Actor, who: Sequence[str]) -> list[int]:
    return list(dict.fromkeys(characters.find(actor, name.partition("/")[0]).pk for name in who))


def _members(
    world: World, ids: Sequence[int], target: Target, place: Place | None
) -> list[Character]:
    members = [world.characters[str(pk)] for pk in ids]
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


def _agent(world: World, who: Sequence[str], owner: Character) -> Asset | None:
    if not any("/" in name for name in who):
        return None
    if len(who) > 1:
        raise Refusal("An asset goes in alone. If it helps characters, add dice, as in fight +2.")
    asset = phrases.own_asset(world, owner.id, who[0].partition("/")[2].strip(), whose=owner.name)
    if asset.kind not in ("retainer", "backup") or asset.state != "ready":
        raise Refusal(f"{asset.name} cannot go in. Send a retainer or backup that is ready.")
    return asset


def _place_named(actor: Actor, typed: str) -> Place | None:
    """By "here" or its full name, which spares us loading the city."""
    if fold(typed) == "here":
        if here := place_here(actor):
            return loading.place(here)
        raise Refusal(
            "This room is part of no place. Name one.", hint=f"Or see {mention('+domain/room')}."
        )
    pk = {fold(name): pk for name, pk in loading.place_ids().items()}.get(fold(typed))
    return loading.place(pk) if pk else None


def _target(world: World, typed: str) -> Target:
    target = lookups.within(world, typed, ("place", "character", "asset"))
    if target.kind not in ("place", "character", "asset"):
        raise Refusal(
            f"A scene is at a place, or against a character or asset, not {target.label}."
        )
    return target


def _guard_rows(place: Place | None = None) -> list[core.Order]:
    cycle = _cycle_on_duty()
    if cycle is None:
        return []
    rows = books.submitted(cycle).filter(guard=True, lapsed="")
    if place:
        there = core.Topic.objects.filter(cycle_id=cycle.number, key=f"place:{place.id}")
        rows = rows.filter(pk__in=there.values("order_id"))
    return list(rows)


def _on_guard(world: World, rows: Sequence[core.Order]) -> list[Order]:
    """The last published cycle's guards, or before there is one the standing orders."""
    last = cycles.latest_published() is not None
    # Nothing unpublished may show in a scene, and that includes a ruling.
    orders = map(plans.ruled if last else plans.given, rows)
    return [order for order in orders if (last or order.standing) and _still_holds(world, order)]


def _still_holds(world: World, order: Order) -> bool:
    """A guard who has since been harmed, let go or made unwelcome is not there."""
    asset, place = world.assets.get(order.asset), world.place_of(order)
    if asset is None or asset.state != "ready" or not world.characters[order.owner].active:
        return False
    if order.owner not in (asset.owner, *asset.sharers):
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
    if theirs or visibility.of(actor).hidden_among(posts):
        raise Refusal("That scene touches your own character, so another storyteller must run it.")


def _alerts(played: Played) -> Iterator[tuple[int, str]]:
    alerts = played.scene.attempt.alerts
    defenders = (alert.defender for alert in alerts if alert.defender)
    posts = {side.post.id: side.post for side in defenders if side.post}
    culprit = Clue("asset", "", played.party.name, "in person")
    if played.party.agent:
        culprit = clues.of_culprit(played.world, played.party.agent)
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
        if row := reports.loss(facts.dated(fact, now, world.rules), world.rules.zone):
            yield int(victim), row.text


def _log(actor: Actor, played: Played) -> None:
    """No line says where, since the place's owner may be a storyteller who reads the log."""
    world, scene = played.world, played.scene
    ending = "got through" if scene.passed else "was stopped"
    ending += f", with {reports.wounds(scene.wounds)}" if scene.wounds else ""
    for member in played.party.members:
        name = world.full_name(played.party.agent) if played.party.agent else member.name
        text = f"ran a live scene in which {name} {ending}"
        audit.record(actor, "scene", text, subject=int(member.id))
    for asset, harm in scene.harm.items():
        text = f"ran a live scene in which {world.full_name(world.assets[asset])} was {harm}"
        audit.record(actor, "scene", text, subject=int(world.assets[asset].owner))

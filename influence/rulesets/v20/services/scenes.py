"""Live scenes: characters against a place's watchers, or someone's bodyguards."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.characters import notices, players, presence
from influence.characters import services as characters
from influence.commits import afterwards
from influence.cycles.services import cycles, sight
from influence.cycles.services import orders as books
from influence.dice.streams import SeededDice
from influence.errors import Refusal
from influence.rulesets.v20.models import Harm, PlaceDB, PlaceRoom
from influence.rulesets.v20.rules import facts, reports, scenes
from influence.rulesets.v20.rules.defences import Guards
from influence.rulesets.v20.rules.scenes import Party, Scene
from influence.rulesets.v20.rules.wording import phrased, true_name
from influence.rulesets.v20.rules.world import Clue, Order, Target, World
from influence.rulesets.v20.services import effects, lookups, plans
from influence.text.names import fold
from influence.text.words import listed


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
    world, hidden = lookups.city_now(actor), sight.of(actor).hidden
    return [
        phrased(order, world.full_name(world.assets[order.asset]), world)
        for order in _on_guard(world)
        if order.at
        and (order.at.kind, order.at.id) == ("place", place)
        and int(order.id) not in hidden
    ]


@transaction.atomic
def play(
    actor: Actor, who: Sequence[str], typed: str, stealth_dice: int, fight_dice: int
) -> Played:
    actor.require(Role.STORYTELLER)
    world = lookups.city_now(actor)
    target = _target(actor, world, typed)
    members = [
        world.characters[str(pk)] for pk in dict.fromkeys(characters.find(name).pk for name in who)
    ]
    if absent := [member.name for member in members if not member.active]:
        raise Refusal(f"{listed(absent)} is out of play. Leave them out.")
    place = world.places[target.id] if target.kind == "place" else None
    if place and not (members := [each for each in members if not place.welcomes(each.id)]):
        raise Refusal(f"They are all owners or guests at {place.name}, so they pass with no roll.")

    party, guards = Party(members, stealth_dice, fight_dice), Guards(world, _on_guard(world))
    dice = SeededDice.from_one(secrets.token_hex(16))
    if place:
        scene = scenes.intrude(world, guards, party, place, dice)
        hook = PlaceDB.objects.get(pk=int(place.id)).at_intrusion
        afterwards(hook, scene.passed)
    else:
        scene = scenes.assault(world, guards, party, target, dice)
    played = Played(world, party, true_name(target, world), scene)
    _stand_aside(actor, played, [*(place.owners if place else ()), world.person_behind(target)])
    _apply(actor, played)
    return played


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


def _on_guard(world: World) -> list[Order]:
    """The last published cycle's guards, or before there is one the standing orders."""
    last = cycles.latest_published()
    cycle = last or next(iter(cycles.unpublished()), None)
    rows = books.submitted(cycle).filter(guard=True, lapsed="") if cycle else ()
    # Nothing unpublished may show in a scene, and that includes a ruling.
    return [
        order
        for order in map(plans.ruled if last else plans.given, rows)
        if (last or order.standing)
        and order.asset in world.assets
        and world.assets[order.asset].state == "ready"
        and world.characters[order.owner].active
    ]


def _stand_aside(actor: Actor, played: Played, concerned: Sequence[str | None]) -> None:
    contests = played.scene.attempt.contests
    employers = [defence.side.employer for contest in contests for defence in contest.defences]
    everyone = {int(pk) for pk in (*concerned, *employers, *played.scene.attempt.party) if pk}
    if everyone & players.off_limits(actor):
        raise Refusal("That scene involves your own character, so another storyteller must run it.")


def _apply(actor: Actor, played: Played) -> None:
    world, scene, party = played.world, played.scene, played.party
    effects.take_hold(Harm.objects.bulk_create(effects.harm_rows(world, scene.harm, actor.now)))
    culprit = Clue("asset", "", party.name, "in person")
    posts = {
        a.defender.post.id: a.defender.post
        for a in scene.attempt.alerts
        if a.defender and a.defender.post
    }
    letters = [
        (int(reader), reports.alert_sentence(fact, posts.get(fact.post)))
        for reader, fact in facts.noticed(scene.attempt.alerts, played.where, culprit)
    ]
    losses: list[tuple[str, facts.Fact]] = [
        (world.assets[asset].owner, facts.Harmed(world.assets[asset].name, harm))
        for asset, harm in scene.harm.items()
    ]
    losses += [(member.id, scene.wounds) for member in party.members if scene.wounds]
    letters += [
        (int(to), row.text)
        for to, fact in losses
        if (row := reports.loss(fact, actor.now, world.rules))
    ]
    notices.send(letters, actor.now)
    ending = "passed" if scene.passed else "were stopped"
    audit.record(
        actor,
        "scene",
        f"ran {party.name} against {played.where}: they {ending}",
        subject=int(party.members[0].id),
    )

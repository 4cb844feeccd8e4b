"""Dice rolled by hand, for a character or for one of their retainers."""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db import transaction

from influence.actor import Actor
from influence.audit import services as audit
from influence.characters import presence
from influence.characters import services as characters
from influence.dice import streams
from influence.dice.pools import Roll
from influence.dice.wording import told
from influence.errors import Refusal
from influence.requests import services as requests
from influence.rulesets.v20.models import Profile
from influence.rulesets.v20.rules import phrases, retainers, rolls
from influence.rulesets.v20.rules.budget import Budget
from influence.rulesets.v20.rules.world import Asset
from influence.rulesets.v20.services import loading, orders, spending
from influence.text.names import fold
from influence.text.words import listed

Audience = Collection[str] | int | None  # names, a request's number, or the room


@dataclass(frozen=True)
class Rolled:
    asked: rolls.Asked
    roll: Roll
    audience: str
    left: Budget | None  # when it spent Influence


@transaction.atomic
def roll(actor: Actor, typed: str, *, special: bool, to: Audience) -> Rolled:
    """`typed` is a pool, or <retainer>/<pool>."""
    rules = loading.rules()
    name, _, terms = typed.rpartition("/")
    retainer = _free_retainer(actor, name.strip()) if name else None
    stats, specialties = (retainer.stats, retainer.specialties) if retainer else _own_sheet(actor)
    asked = rolls.read_roll(terms, stats, specialties, rules, special=special)
    left = None
    if asked.influence:
        left = spending.spend(actor, asked.influence, asked.area, f"a roll of {typed.strip()}").left

    pool = asked.hand.against(asked.difficulty, rules)
    result = Roll.of(pool, streams.faces(secrets.token_hex(16), "roll", pool.dice))
    whose = f" for {retainer.name}" if retainer else ""
    text = f"rolls {asked.without_ratings}{whose}: {told(result)}."
    return Rolled(asked, result, _show(actor, to, text), left)


def _own_sheet(actor: Actor) -> tuple[Mapping[str, int], Mapping[str, str]]:
    me = loading.sheet(actor.id, actor.now, with_losses=True)
    specialties = Profile.objects.filter(pk=actor.id).values_list("specialties", flat=True)
    return {**me.stats, "Resources": me.resources}, specialties.first() or {}


def _free_retainer(actor: Actor, name: str) -> Asset:
    world = loading.holdings(actor.id, actor.now)
    if fold(name) in map(fold, world.rules.tables.traits.attribute_names):
        raise Refusal("Choose one of those traits to roll, and leave out the slash.")
    asset = phrases.own_asset(world, str(actor.id), name)
    if fault := retainers.why_not_in_a_scene(asset, orders.reading(actor).live):
        raise Refusal(fault)
    # The log shows a storyteller an order that was lifted for a scene and then put back.
    audit.record(actor, "scene", f"rolled for {asset.name} in a scene", subject=actor.id)
    return asset


def _show(actor: Actor, to: Audience, text: str) -> str:
    """Returns who saw it. A refusal here undoes the roll before anyone has."""
    if to is None:
        spending.tell(actor, presence.company(actor), text)
        return "the room"
    if isinstance(to, int):
        requests.add_visible_entry(actor, to, f"{actor.name} {text}")
        return f"request {to}"
    people = (characters.find(name) for name in to if fold(name) != "me")
    readers = {person.pk: person.name for person in people if person.pk != actor.id}
    spending.tell(actor, readers, f"privately {text}")
    return listed(readers.values()) or "no one else"

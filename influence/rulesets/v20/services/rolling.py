"""Dice rolled by hand, for a character or for one of their retainers."""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db import transaction

from influence.audit import services as audit
from influence.core.actor import Actor
from influence.dice import streams
from influence.dice.wording import told
from influence.errors import Refusal
from influence.rolls.services import Occasion, show
from influence.rulesets.v20.models import Profile
from influence.rulesets.v20.rules import phrases, retainers, rolls
from influence.rulesets.v20.rules.budget import Budget
from influence.rulesets.v20.rules.world import Asset
from influence.rulesets.v20.services import loading, orders, spending
from influence.text.names import fold


@dataclass(frozen=True)
class Rolled:
    asked: rolls.Asked
    score: int
    result: str
    audience: str
    left: Budget | None  # when it spent Influence


@transaction.atomic
def roll(actor: Actor, typed: str, manners: Collection[rolls.Manner], occasion: Occasion) -> Rolled:
    """`typed` is a pool, or <retainer>/<pool>."""
    rules = loading.rules()
    name, _, terms = typed.rpartition("/")
    is_a_pool = "+" in name or fold(name) in map(fold, rules.tables.trait_names)
    if is_a_pool and terms.strip().isdecimal():
        name, terms = "", f"{name} vs {terms}"
    retainer = _free_retainer(actor, name.strip()) if name else None
    if retainer and "willpower" in manners:
        raise Refusal("A retainer cannot spend Willpower. Leave out /wp.")
    stats, specialties = (retainer.stats, retainer.specialties) if retainer else _own_sheet(actor)
    asked = rolls.read_roll(terms, stats, specialties, rules, special="specialty" in manners)
    left = None
    if asked.influence:
        left = spending.spend(actor, asked.influence, asked.area, f"a roll of {typed.strip()}").left

    pool = asked.hand.against(asked.difficulty, rules)
    faces = streams.faces(secrets.token_hex(16), "roll", pool.dice)
    roll, note = rolls.counted(pool, faces, manners)
    what = asked.without_ratings + (f" for {retainer.name}" if retainer else "")
    result = told(roll) + note
    return Rolled(asked, roll.score, result, show(actor, occasion, what, result), left)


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

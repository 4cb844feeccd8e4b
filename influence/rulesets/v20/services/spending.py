"""Influence outside of orders: brokering it, spending it in scenes, and rolling with it."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F

from influence.actor import Actor
from influence.audit import services as audit
from influence.characters import notices, presence
from influence.characters import services as characters
from influence.cycles.models import Cycle
from influence.dice import streams
from influence.dice.pools import Roll
from influence.dice.wording import told
from influence.errors import Refusal
from influence.requests import services as requests
from influence.rulesets.v20.models import Allowance, Profile
from influence.rulesets.v20.rules import brokering, budget, rolls, spelling
from influence.rulesets.v20.rules.budget import Budget
from influence.rulesets.v20.rules.pools import Hand
from influence.rulesets.v20.services import loading, orders
from influence.rulesets.v20.services.orders import Outlook
from influence.text import words
from influence.text.words import listed


@dataclass(frozen=True)
class Brokered:
    area: str
    dice: int
    hand: Hand
    roll: Roll


@dataclass(frozen=True)
class Rolled:
    asked: rolls.Asked
    roll: Roll
    audience: str
    left: Budget | None


@transaction.atomic
def broker(actor: Actor, dice: int, typed_area: str) -> Brokered:
    outlook = orders.changing(actor)
    area = spelling.area(typed_area, outlook.world.rules)
    if _allowance(actor, outlook.book.cycle).brokering_tried:
        raise Refusal(f"You have had your one try at brokering in {outlook.book.cycle}.")
    brokering.check(outlook.world, outlook.me, area, dice, outlook.live)
    return roll_brokering(actor, outlook, area, dice)


def roll_brokering(actor: Actor, outlook: Outlook, area: str, dice: int) -> Brokered:
    """The faces are fixed by the cycle, so even a try that was rolled back would roll the same."""
    cycle = outlook.book.cycle
    hand, pool = brokering.attempt(outlook.me, dice, outlook.world.rules)
    roll = Roll.of(pool, streams.faces(cycle.hidden_seed, f"broker:{actor.name}", pool.dice))
    allowance = _allowance(actor, cycle)
    allowance.brokering_tried = True
    if roll.score > 0:
        allowance.brokered_area, allowance.brokered_dice = area, dice
    allowance.save()
    return Brokered(area, dice, hand, roll)


@transaction.atomic
def use(actor: Actor, dice: int, typed_area: str, how: str) -> tuple[str, Budget]:
    area = spelling.area(typed_area, loading.rules()) if typed_area else ""
    area, left = _spend(actor, dice, area, how)
    _tell(actor, presence.company(actor), f"spends {words.dice(dice)} of Influence.")
    return area, left


def scene_dice(actor: Actor) -> tuple[Outlook, Budget]:
    outlook = orders.reading(actor)
    return outlook, budget.remaining(outlook.world, outlook.me, outlook.live, in_scene=True)


@transaction.atomic
def new_scene(actor: Actor) -> None:
    outlook = orders.changing(actor)
    if outlook.world.rules.scene_dice != "scene":
        raise Refusal(
            "In this game, dice spent in scenes come back only when the next window opens."
        )
    mine = Allowance.objects.filter(cycle=outlook.book.cycle, character_id=actor.id)
    mine.update(spent_in_scenes=0, brokered_spent_in_scenes=0)
    audit.record(actor, "scene", "began a new scene, with fresh Influence dice", subject=actor.id)
    _tell(actor, presence.company(actor), "begins a new scene, with fresh Influence dice.")


@transaction.atomic
def roll(actor: Actor, typed: str, *, special: bool, to: Collection[str] | int | None) -> Rolled:
    """`to` is a request's number, or names; with None, the room sees it."""
    rules = loading.rules()
    me = loading.sheet(actor.id, actor.now, with_losses="res" in typed.lower())
    wants_specialty = special or "using" in typed.lower()
    held = Profile.objects.filter(character_id=actor.id).values_list("specialties", flat=True)
    asked = rolls.read_roll(
        typed, me, (held.first() or {}) if wants_specialty else {}, rules, special=special
    )
    readers = (
        {}
        if to is None or isinstance(to, int)
        else {
            c.pk: c.name
            for c in (characters.find(actor.name if name.lower() == "me" else name) for name in to)
        }
    )
    left = _spend(actor, asked.influence, asked.area, typed)[1] if asked.influence else None

    pool = asked.hand.against(asked.difficulty, rules)
    result = Roll.of(pool, streams.faces(secrets.token_hex(16), "roll", pool.dice))
    text = f"rolls {asked.without_ratings}: {told(result)}."
    if isinstance(to, int):
        requests.add_visible_entry(actor, to, f"{actor.name} rolls {asked.hand}: {told(result)}.")
        return Rolled(asked, result, f"request {to}", left)
    if to is None:
        _tell(actor, presence.company(actor), text)
        return Rolled(asked, result, "the room", left)
    readers.pop(actor.id, None)
    _tell(actor, readers, f"privately {text}")
    return Rolled(asked, result, listed(readers.values()) or "no one else", left)


def _spend(actor: Actor, dice: int, area: str, how: str) -> tuple[str, Budget]:
    outlook = orders.changing(actor)
    me, world = outlook.me, outlook.world
    left = budget.remaining(world, me, outlook.live, in_scene=True)
    usable = [*me.areas_in_force, *filter(None, [me.brokered_area])]
    if not me.active:
        raise Refusal(f"{me.name} is out of play. Ask staff about that.")
    if not usable:
        raise Refusal(
            "Influence works only in your own areas, and you have none. See +influence/areas."
        )
    if area and area not in usable:
        raise Refusal(
            f"{area} is not one of your areas, which are {listed(usable)}. See +influence/broker."
        )
    tied = area == me.brokered_area if area else left.free < dice <= left.brokered
    spare = max(0, left.brokered if tied else left.free)
    if not 1 <= dice <= spare:
        reserved = (
            " Your orders hold some." if any(order.influence for order in outlook.live) else ""
        )
        raise Refusal(f"You have {words.dice(spare)} of Influence to spend, not {dice}.{reserved}")
    column = "brokered_spent_in_scenes" if tied else "spent_in_scenes"
    allowance = _allowance(actor, outlook.book.cycle)
    Allowance.objects.filter(pk=allowance.pk).update(**{column: F(column) + dice})
    area = me.brokered_area if tied else area
    where = f" in {area}" if area else ""
    text = f"spent {words.dice(dice)} of Influence{where}: {how or 'in a scene'}"
    audit.record(actor, "scene", text, subject=actor.id)
    return area, Budget(left.free - dice * (not tied), left.brokered - dice * tied)


def _allowance(actor: Actor, cycle: Cycle) -> Allowance:
    return Allowance.objects.get_or_create(cycle=cycle, character_id=actor.id)[0]


def _tell(actor: Actor, readers: Collection[int], text: str) -> None:
    notices.send(((reader, f"{actor.name} {text}") for reader in readers), actor.now)

"""Influence outside of orders: brokering it, and spending it in scenes."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction

from influence.audit import services as audit
from influence.characters import presence
from influence.core import limits
from influence.core.actor import Actor
from influence.cycles.windows.models import Cycle
from influence.dice import streams
from influence.dice.pools import Roll
from influence.dice.wording import told
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20.models import Allowance
from influence.rulesets.v20.rules import brokering, budget, spelling
from influence.rulesets.v20.rules.budget import Budget, Spent
from influence.rulesets.v20.rules.pools import Hand
from influence.rulesets.v20.services import loading, orders
from influence.rulesets.v20.services.orders import Outlook
from influence.text import words

_LONGEST_EXPLANATION = 1000


@dataclass(frozen=True)
class Brokered:
    area: str
    dice: int
    hand: Hand
    roll: Roll


@transaction.atomic
def broker(actor: Actor, dice: int, typed_area: str) -> Brokered:
    outlook = orders.in_play(actor)
    area = spelling.area(typed_area, outlook.world.rules)
    if has_brokered(actor, outlook.book.cycle):
        raise Refusal(f"You have had your one try at brokering in {outlook.book.cycle}.")
    brokering.check(outlook.world, outlook.me, area, dice, outlook.live)
    return roll_brokering(actor, outlook, area, dice)


def has_brokered(actor: Actor, cycle: Cycle) -> bool:
    tried = Allowance.objects.filter(cycle=cycle, character_id=actor.id, brokering_tried=True)
    return tried.exists()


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
    text = f"rolled to broker {words.dice(dice)} into {area}: {told(roll)}"
    audit.record(actor, "change", text, subject=actor.id)
    return Brokered(area, dice, hand, roll)


@transaction.atomic
def use(actor: Actor, dice: int, typed_area: str, how: str) -> Spent:
    area = spelling.area(typed_area, loading.rules()) if typed_area else ""
    how = limits.within(how, _LONGEST_EXPLANATION, "That explanation")
    spent = spend(actor, dice, area, how or "in a scene")
    tell(actor, presence.company(actor), f"spends {words.dice(dice)} of Influence.")
    return spent


def scene_dice(actor: Actor) -> tuple[Outlook, Budget]:
    outlook = orders.reading(actor)
    return outlook, budget.remaining(outlook.world, outlook.me, outlook.live, in_scene=True)


@transaction.atomic
def new_scene(actor: Actor) -> None:
    outlook = orders.in_play(actor)
    if outlook.world.rules.scene_dice != "scene":
        raise Refusal("In this game, spent dice come back only when the next window opens.")
    mine = Allowance.objects.filter(cycle=outlook.book.cycle, character_id=actor.id)
    mine.update(spent_in_scenes=0, brokered_spent_in_scenes=0)
    audit.record(actor, "scene", "began a new scene, with fresh Influence dice", subject=actor.id)
    tell(actor, presence.company(actor), "begins a new scene, with fresh Influence dice.")


def spend(actor: Actor, dice: int, area: str, how: str) -> Spent:
    """Call it inside a transaction."""
    outlook = orders.in_play(actor)
    spent = budget.spend_in_scene(outlook.world, outlook.me, outlook.live, dice, area)
    column = "brokered_spent_in_scenes" if spent.brokered else "spent_in_scenes"
    allowance = _allowance(actor, outlook.book.cycle)
    Allowance.objects.filter(pk=allowance.pk).update(**{column: getattr(allowance, column) + dice})
    audit.record(actor, "scene", f"spent {spent}: {how}", subject=actor.id)
    return spent


def tell(actor: Actor, readers: Collection[int], text: str) -> None:
    notices.send(
        NoticeKind.AFFAIRS, ((reader, f"{actor.name} {text}") for reader in readers), actor.now
    )


def _allowance(actor: Actor, cycle: Cycle) -> Allowance:
    """The open cycle's lock keeps two from being made."""
    whose = {"cycle_id": cycle.number, "character_id": actor.id}
    return Allowance.objects.filter(**whose).first() or Allowance.objects.create(**whose)

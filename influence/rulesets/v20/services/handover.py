"""Handing an asset to another character, with its note and any harm that it has taken."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Max, TextField
from django.db.models.functions import Cast, Concat

from influence.audit import services as audit
from influence.characters.models import Character
from influence.core.actor import Actor
from influence.cycles.windows.models import Cycle, EarlierOrders, Order, Topic
from influence.cycles.windows.recusal import conflicts
from influence.cycles.windows.ruleset import character_topic
from influence.cycles.windows.services import cycles, orders
from influence.errors import Refusal
from influence.notes.models import Note
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20.models import AssetDB, Harm
from influence.rulesets.v20.rules import holdings
from influence.rulesets.v20.rules.world import Asset
from influence.rulesets.v20.services import assets, loading, plans, renaming
from influence.text.marks import mention
from influence.text.names import fold


def none_closed() -> list[Cycle]:
    """Returns the unpublished cycles, unless one waits to be rolled."""
    waiting = cycles.unpublished(lock=True)
    if closed := [cycle for cycle in waiting if cycle.state == Cycle.State.CLOSED]:
        raise Refusal(f"Orders for {closed[0]} wait to be rolled. Hand it over after that.")
    return waiting


@transaction.atomic
def give(actor: Actor, who: str, what: str, whom: str) -> tuple[Character, Asset, Character]:
    giver = conflicts.judged(actor, who, "hand over their assets")
    taker = conflicts.judged(actor, whom, "hand them an asset")
    waiting = none_closed()
    asset = assets.named(loading.holdings(giver.pk, actor.now), str(giver.pk), what, is_own=False)
    if asset.hired or not asset.exists:
        raise Refusal(f"Only an approved asset can be handed over, and {asset.name} is not one.")
    if taker == giver:
        raise Refusal(f"{asset.name} is {giver.name}'s already. Name someone else.")
    if faults := _faults(actor, asset, taker):
        raise Refusal(f"{taker.name} cannot take {asset.name}, so nothing changed.", faults)

    row = AssetDB.objects.filter(pk=int(asset.id))
    last = Note.objects.filter(character=taker, staff_only=False).aggregate(n=Max("number"))["n"]
    Note.objects.filter(pk__in=row.values("db_note")).update(
        character=taker, number=(last or 0) + 1
    )
    row.update(db_owner=taker)
    Harm.objects.filter(asset_id=int(asset.id)).update(character=taker)
    dropped = " Its orders are removed." * bool(waiting and _follow(waiting[-1], asset, taker))
    did = f"handed {giver.name}/{asset.name} to {taker.name}"
    audit.record(actor, "change", did, concerns=[giver.pk, taker.pk])
    # Neither is told who the other is. That is the storyteller's to tell.
    letters = [
        (giver.pk, f"{asset.name} is no longer yours.{dropped}"),
        (taker.pk, f"{asset.name} is now yours: {mention(f'+assets {asset.name}')}"),
    ]
    notices.send(NoticeKind.AFFAIRS, letters, actor.now)
    return giver, asset, taker


def _faults(actor: Actor, asset: Asset, taker: Character) -> list[str]:
    world, theirs = loading.holdings(taker.pk, actor.now), replace(asset, owner=str(taker.pk))
    faults = [*holdings.name_faults(world, theirs), *holdings.slot_faults(world, theirs)]
    clash = Note.objects.filter(character=taker, staff_only=False, key=fold(asset.name))
    if not faults and clash.exists():
        faults.append(f"{taker.name} has a note called {asset.name}. Rename one of them.")
    return faults


def _follow(cycle: Cycle, asset: Asset, taker: Character) -> bool:
    """Brings the open window's orders into line, and returns whether the asset had any."""
    # The id's digits are in the stored order, which spares decoding most of the others.
    stored = Concat(Cast("given", TextField()), Cast("ruled", TextField()))
    given = Order.objects.alias(stored=stored).filter(cycle=cycle, stored__contains=f'"{asset.id}"')
    involved = [row for row in given if int(asset.id) in plans.assets_in([row])]
    own = [row for row in involved if row.given["asset"] == asset.id]
    orders.discard(own)
    EarlierOrders.objects.filter(character_id=int(asset.owner)).delete()  # no undo brings them back
    if aimed := [row for row in involved if row not in own]:
        topics = Topic.objects.filter(
            order_id__in=[row.pk for row in aimed], key=character_topic(asset.owner)
        )
        topics.filter(tie__in=Topic.OPPOSED).update(key=character_topic(taker.pk), label=taker.name)
        renaming.describe_again(aimed)
    return bool(own)

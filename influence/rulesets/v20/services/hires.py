"""Assets hired on Resources, a cycle at a time."""

from collections.abc import Sequence

from django.db import transaction

from influence.core.actor import Actor
from influence.cycles.windows.models import Cycle
from influence.errors import Refusal
from influence.rulesets.v20.models import AssetDB
from influence.rulesets.v20.rules import clues, hiring, holdings
from influence.rulesets.v20.rules.world import Asset
from influence.rulesets.v20.services import assets, loading, orders
from influence.rulesets.v20.services.orders import Outlook
from influence.text import names
from influence.text.marks import mention
from influence.text.words import article, listed


def told(hire: Asset) -> str:
    expertise = f", with {listed(hire.expertise)}" if hire.expertise else ""
    return f"{hire.name}, {article(clues.described(hire))}{expertise}"


@transaction.atomic
def hire(actor: Actor, name: str, wanted: hiring.Wanted) -> tuple[Cycle, Asset]:
    outlook = orders.in_play(actor)
    new = hiring.new_hire(outlook.world, outlook.me.id, name, wanted)
    engage([new], outlook.book.cycle)
    return outlook.book.cycle, new


def engage(hires: Sequence[Asset], cycle: Cycle) -> None:
    AssetDB.objects.bulk_create(assets.new_row(each, cycle=cycle) for each in hires)


@transaction.atomic
def renew(actor: Actor, name: str) -> tuple[Cycle, Asset]:
    """Keeps a hire on from cycle to cycle. One that ended with the last cycle comes back."""
    outlook = orders.in_play(actor)
    cycle, world = outlook.book.cycle, outlook.world
    recent = AssetDB.objects.filter(
        db_owner_id=actor.id, db_hired_until__gte=cycle.number - 1, db_status=AssetDB.APPROVED
    )
    ids = dict(recent.order_by("db_hired_until").values_list("db_key", "pk"))
    pk = names.pick(
        name, ids, "You have no recent hire called", f"{mention('+influence/hire')} lists yours."
    )
    recent.filter(pk=pk).update(db_hired_until=cycle.number, db_renews=True)
    again = loading.holdings(actor.id, cycle.deadline, cycle).assets[str(pk)]
    if not again.exists:
        raise Refusal(f"{again.name} is gone for good. Hire someone new.")
    # One that had ended is not in `world`, so it cannot push out a hire that is paid for.
    if faults := list(holdings.asset_faults(world, again)):
        raise Refusal(f"{again.name} was not renewed.", faults)
    return cycle, again


@transaction.atomic
def dismiss(actor: Actor, name: str) -> tuple[Asset, int]:
    """Ends a hire now. Returns it, and how many of its orders went with it."""
    outlook = orders.changing(actor)
    book = outlook.book
    hired = {asset.name: asset for asset in current(outlook)}
    gone = names.pick(
        name, hired, "You have no hire called", f"{mention('+influence/hire')} lists yours."
    )
    row = AssetDB.objects.filter(pk=int(gone.id))
    row.update(db_hired_until=book.cycle.number - 1, db_renews=False)
    row.filter(db_hired_from=book.cycle.number).update(db_status=AssetDB.GONE)
    its_orders = [order for order in book.orders if order.given["asset"] == gone.id]
    book.remove(its_orders)
    return gone, len(its_orders)


def current(outlook: Outlook) -> list[Asset]:
    return [a for a in outlook.world.assets_of(outlook.me.id) if a.hired and a.exists]


def renewing(actor: Actor) -> set[str]:
    kept = AssetDB.objects.filter(db_owner_id=actor.id, db_renews=True)
    return set(map(str, kept.values_list("pk", flat=True)))

"""Giving the orders of a whole faction: one NPC, or every NPC in an organisation."""

import re
from collections import Counter
from collections.abc import Sequence

from django.db import transaction

from influence.characters.models import Character
from influence.core import limits
from influence.core.actor import Actor
from influence.cycles.windows.services import cycles
from influence.errors import Refusal, read_each
from influence.npcs import services as npcs
from influence.rulesets.v20.models import Membership
from influence.rulesets.v20.services import lookups, orders, rows
from influence.rulesets.v20.services.orders import Written
from influence.text import arguments, names
from influence.text.marks import mention

# A semicolon ends an order only where an asset and its equals sign follow.
_NEXT_ORDER = re.compile(r"\n|;(?=[^=:;\n]{1,130}=)")


@transaction.atomic
def give(actor: Actor, faction: str, typed: str) -> list[Written]:
    """Adds every order, each for the NPC who holds its asset, or else none of them."""
    assets = _assets(_members(actor, faction))
    lines = [line.strip() for line in _NEXT_ORDER.split(typed) if line.strip()]
    if len(lines) > limits.ORDERS_PER_CYCLE:
        raise Refusal(f"Give up to {limits.ORDERS_PER_CYCLE} orders at a time.", code="limit")

    def add(line: str) -> Written:
        missing = f"{names.quoted(line)} needs an asset, an equals sign, and an action."
        name, order = arguments.split(line, "=", missing)
        fix = "If two members have one of that name, write <npc>/<asset>."
        owner, asset = names.pick(name, assets, "That faction has no asset called", fix)
        with npcs.as_npc(actor, owner, "+influence/add") as npc:
            try:
                return orders.add(npc, f"{asset}={order}")
            except Refusal as refusal:
                faults = " ".join((refusal.message, *refusal.faults))
                raise Refusal(f"{owner}/{asset}: {faults}") from refusal

    return read_each(add, lines)


@transaction.atomic
def repeat(actor: Actor, faction: str) -> tuple[list[Written], list[str]]:
    """Repeats each member's last orders. Also returns why any member's were not repeated."""
    written, passed_over = [], []
    for member in _members(actor, faction):
        try:
            with npcs.as_npc(actor, member.name, "+influence/repeat") as npc:
                repeated = orders.repeat(npc)
            written.append(repeated)
        except Refusal as refusal:
            passed_over.append(" ".join((f"{member.name}:", refusal.message, *refusal.faults)))
    if not written:
        raise Refusal("Nothing was repeated.", passed_over)
    return written, passed_over


def _members(actor: Actor, typed: str) -> list[Character]:
    _, target = lookups.anything(actor, typed, ("organisation", "character"))
    found = Character.objects.filter(npc=True, status=Character.Status.ACTIVE).order_by("key")
    if target.kind == "organisation":
        joined = Membership.objects.filter(organisation_id=int(target.id))
        found = found.filter(pk__in=joined.values("character_id"))
    else:
        found = found.filter(pk=int(target.id)) if target.kind == "character" else found.none()
    if not found:
        raise Refusal(
            f"{target.label} is not an NPC, or an organisation that has any.",
            hint=f"{mention('+domain/join <organisation>=<characters>')} adds members.",
        )
    return list(found)


def _assets(members: Sequence[Character]) -> dict[str, tuple[str, str]]:
    """Maps each name that can be typed to an owner and an asset."""
    theirs = rows.present_assets(cycles.the_open_one().number).filter(db_owner__in=members)
    held = set(theirs.values_list("db_owner__name", "db_key"))
    uses = Counter(names.fold(asset) for _, asset in held)
    bare = {asset: (owner, asset) for owner, asset in held if uses[names.fold(asset)] == 1}
    return {f"{owner}/{asset}": (owner, asset) for owner, asset in held} | bare

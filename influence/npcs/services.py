"""Making NPCs, and who may act as one."""

from django.db import transaction

from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.characters import notices, players
from influence.characters import services as characters
from influence.characters.models import Character, Notice
from influence.cycles.models import Order
from influence.cycles.services import cycles
from influence.errors import Refusal
from influence.rulesets.v20.services.places import unused_name
from influence.text.names import fold


def everyone(actor: Actor) -> list[Character]:
    actor.require(Role.STORYTELLER)
    return list(
        Character.objects.filter(npc=True).exclude(status=Character.Status.RETIRED).order_by("key")
    )


@transaction.atomic
def create(actor: Actor, typed: str) -> Character:
    actor.require(Role.STORYTELLER)
    name = unused_name(typed)
    npc = Character.objects.create(name=name, key=fold(name), npc=True)
    audit.record(actor, "change", f"made the NPC {name}", subject=npc.pk)
    return npc


@transaction.atomic
def as_npc(actor: Actor, typed: str, line: str) -> Actor:
    """The NPC as a mere player. Its `account_id` is the storyteller who last ran it.

    One who also plays may not look into an NPC while it holds another's orders, since those
    could be aimed at their own character.
    """
    actor.require(Role.STORYTELLER)
    npc, me = characters.find(typed), characters.own(actor)
    if not npc.npc:
        raise Refusal(f"{npc.name} is a player's character, and only they can act for it.")
    if npc.account_id != me.account_id:
        busy = Order.objects.filter(character=npc, cycle__state__in=cycles.UNPUBLISHED).exists()
        if busy and players.also_plays(actor):
            raise Refusal(
                f"Another storyteller has given {npc.name} orders, and you also play. Leave "
                f"{npc.name} to them until those are published."
            )
        npc.account_id = me.account_id
        npc.save(update_fields=["account_id"])
    # Only the command's name: its arguments could name a storyteller's own character.
    audit.record(actor, "change", f"acted as {npc.name}: {line.split()[0]}", subject=npc.pk)
    return Actor(npc.pk, npc.name, Role.PLAYER, actor.now)


@transaction.atomic
def collect_notices(npc: Actor) -> list[Notice]:
    """An NPC never logs in, so whoever runs it takes its post."""
    waiting = notices.waiting(npc)
    notices.delivered(waiting)
    return waiting

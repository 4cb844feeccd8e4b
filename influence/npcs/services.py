"""Who may act as an NPC."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.audit.models import AuditEntry
from influence.characters import notices, players
from influence.characters import services as characters
from influence.characters.models import Character, Notice
from influence.cycles.models import Order
from influence.cycles.services import cycles, sight
from influence.errors import Refusal


def everyone(actor: Actor) -> list[Character]:
    actor.require(Role.STORYTELLER)
    return list(
        Character.objects.filter(npc=True).exclude(status=Character.Status.RETIRED).order_by("key")
    )


@contextmanager
def as_npc(actor: Actor, typed: str, line: str) -> Iterator[Actor]:
    """The NPC as a mere player. What it does is undone if that touches the runner's own."""
    actor.require(Role.STORYTELLER)
    with transaction.atomic():
        npc = _taken_up(actor, typed)
        # Only the command's name: its arguments could name a storyteller's own character.
        audit.record(actor, "change", f"acted as {npc.name}: {line.split()[0]}", subject=npc.pk)
        before = _dealings(actor, npc)
        yield Actor(npc.pk, npc.name, Role.PLAYER, actor.now)
        if _dealings(actor, npc) - before:
            raise Refusal("That touches your own character, so another storyteller must do it.")


def _taken_up(actor: Actor, typed: str) -> Character:
    """An NPC's `account_id` is the storyteller who last ran it.

    One who also plays may not look into a colleague's, whose orders and reports could be about
    their own character.
    """
    npc, me = characters.find(typed), characters.own(actor)
    if not npc.npc:
        raise Refusal(f"{npc.name} is a player's character, and only they can act for it.")
    if npc.account_id != me.account_id:
        busy = Order.objects.filter(character=npc, cycle__state__in=cycles.UNPUBLISHED)
        runner = players.of_storytellers().filter(account_id=npc.account_id or 0)
        if players.also_plays(actor) and (runner.exists() or busy.exists()):
            raise Refusal(
                f"Another storyteller runs {npc.name}, and you also play. Leave {npc.name} to them."
            )
        npc.account_id = me.account_id
        npc.save(update_fields=["account_id"])
    return npc


def _dealings(actor: Actor, npc: Character) -> set[tuple[str, int]]:
    """The NPC's orders that touch this storyteller's characters, and what it has done for them."""
    given = Order.objects.filter(character=npc, cycle__state__in=cycles.UNPUBLISHED)
    touching = sight.afresh(actor).hidden_among(list(given.values_list("pk", flat=True)))
    favours = AuditEntry.objects.filter(author=npc, subject_id__in=players.off_limits(actor))
    return {
        *(("order", pk) for pk in touching),
        *(("favour", pk) for pk in favours.values_list("pk", flat=True)),
    }


@transaction.atomic
def collect_notices(npc: Actor) -> list[Notice]:
    """An NPC never logs in, so whoever runs it takes its post."""
    waiting = notices.waiting(npc)
    notices.delivered(waiting)
    return waiting

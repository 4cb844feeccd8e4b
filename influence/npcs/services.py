"""Who may act as an NPC."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from influence.audit import services as audit
from influence.audit.models import AuditEntry
from influence.characters import players
from influence.characters import services as characters
from influence.characters.models import Character
from influence.core.actor import Actor, Role
from influence.cycles.windows.models import Cycle, EarlierOrders, Order
from influence.cycles.windows.recusal import conflicts, visibility
from influence.cycles.windows.services import cycles, orders
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import Notice
from influence.text.marks import mention


def everyone(actor: Actor) -> list[Character]:
    actor.require(Role.STORYTELLER)
    present = Character.objects.filter(npc=True).exclude(status=Character.Status.RETIRED)
    found = list(present.order_by("key"))
    if any(npc.secret for npc in found):
        conflicts.note_peek(actor)
    return found


@contextmanager
def as_npc(actor: Actor, typed: str, line: str) -> Iterator[Actor]:
    """Yields the NPC as a player. Whatever touches the storyteller's characters is undone."""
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
    """Finds the NPC, and records in its `account_id` which storyteller last ran it.

    One who also plays may not look into a colleague's, whose orders and reports could be about
    their own character.
    """
    npc, me = characters.find(actor, typed), characters.own(actor)
    if not npc.npc:
        raise Refusal(f"{npc.name} is a player's character, and only they can act for it.")
    if npc.account_id != me.account_id:
        busy = Order.objects.filter(character=npc, cycle__state__in=cycles.UNPUBLISHED)
        runner = players.of_storytellers().filter(account_id=npc.account_id or 0)
        if players.also_plays(actor) and _is_orphaned(npc) and busy.exists():
            raise Refusal(
                f"{npc.name}'s storyteller has left, and you also play. To take {npc.name} over "
                f"without reading their orders, use {mention(f'+npc/take {npc.name}')}.",
                code="orphaned",
            )
        if players.also_plays(actor) and (runner.exists() or busy.exists()):
            raise Refusal(
                f"Another storyteller runs {npc.name}, and you also play. Leave {npc.name} to them."
            )
        npc.account_id = me.account_id
        npc.save(update_fields=["account_id"])
    return npc


@transaction.atomic
def take_over(actor: Actor, typed: str) -> tuple[Character, bool]:
    """Also returns whether its open orders were dropped, as they are for one who also plays."""
    npc = conflicts.judged(actor, typed, "take them over")
    dropping = npc.npc and _is_orphaned(npc) and players.also_plays(actor)
    if dropping:
        orders.discard(list(Order.objects.filter(character=npc, cycle__state=Cycle.State.OPEN)))
        EarlierOrders.objects.filter(character=npc).delete()
        Character.objects.filter(pk=npc.pk).update(account_id=characters.own(actor).account_id)
        conflicts.flag(actor, f"took over {npc.name}, which drops any orders in the open window")
    audit.record(actor, "change", f"took over {npc.name}", subject=npc.pk)
    return _taken_up(actor, typed), dropping


def orphans(actor: Actor) -> list[Character]:
    """The NPCs that were last run by someone who is no longer a storyteller."""
    running = Character.objects.filter(last_role__gte=Role.STORYTELLER)
    accounts = {None, *running.values_list("account_id", flat=True)}
    return [npc for npc in everyone(actor) if npc.account_id not in accounts]


def _is_orphaned(npc: Character) -> bool:
    """Whether whoever last ran this NPC is no longer a storyteller."""
    runner = Character.objects.filter(account_id=npc.account_id, last_role__gte=Role.STORYTELLER)
    return npc.account_id is not None and not runner.exists()


def _dealings(actor: Actor, npc: Character) -> set[tuple[str, int]]:
    """The NPC's orders that touch this storyteller's characters, and what it has done for them."""
    given = Order.objects.filter(character=npc, cycle__state__in=cycles.UNPUBLISHED)
    touching = visibility.afresh(actor).hidden_among(list(given.values_list("pk", flat=True)))
    favours = AuditEntry.objects.filter(author=npc, subject_id__in=players.off_limits(actor))
    return {
        *(("order", pk) for pk in touching),
        *(("favour", pk) for pk in favours.values_list("pk", flat=True)),
    }


@transaction.atomic
def collect_notices(npc: Actor) -> list[Notice]:
    """An NPC never logs in, so its notices go to whoever runs it."""
    waiting = notices.waiting(npc)
    notices.delivered(waiting)
    return waiting

"""Orders that were given in time and never submitted. The desk may admit them until publishing."""

from collections.abc import Sequence

from django.db import transaction

from influence.audit import services as audit
from influence.characters.models import Character
from influence.core.actor import Actor, Role
from influence.cycles.results import Lapse
from influence.cycles.windows.models import Cycle, Order, Submission
from influence.cycles.windows.recusal import conflicts, visibility
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import cycles, drafts, orders
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind


def send_to_the_desk(cycle: Cycle, unsent: Sequence[Order]) -> list[Order]:
    """Keeps these in the closing cycle as lapsed, and returns the rest for the caller to discard.

    Those that were withdrawn, or that the desk passed over in an earlier cycle, are not sent.
    """
    owners = {order.character_id for order in unsent}
    filed = Submission.objects.filter(cycle=cycle, character_id__in=owners)
    withdrawn = set(filed.exclude(request=None).values_list("character_id", flat=True))
    before = Order.objects.filter(character_id__in=owners, lapsed=Lapse.UNSUBMITTED)
    passed_over = list(before.values_list("character_id", "given", "text"))
    fresh = {
        order.character_id
        for order in unsent
        if (order.character_id, order.given, order.text) not in passed_over
    } - withdrawn
    filed.filter(character_id__in=fresh).delete()
    Submission.objects.bulk_create(Submission(cycle=cycle, character_id=pk) for pk in fresh)
    waiting = Order.objects.filter(cycle=cycle, character_id__in=fresh, lapsed="")
    waiting.update(lapsed=Lapse.UNSUBMITTED, seen=False)
    return [order for order in unsent if order.character_id not in fresh]


@transaction.atomic
def admit(actor: Actor, name: str) -> tuple[Cycle, Character] | None:
    """Lets them count, as they stood at the deadline. None if this character has no such orders."""
    actor.require(Role.STORYTELLER)
    character = conflicts.judged(actor, name, "admit their orders")
    conflicts.require_neutral(actor, "admit orders")
    unpublished = cycles.unpublished(lock=True)
    theirs = Order.objects.filter(character=character, lapsed=Lapse.UNSUBMITTED)
    cycle = next((each for each in unpublished if theirs.filter(cycle=each).exists()), None)
    if cycle is None:
        return None
    waiting = list(theirs.filter(cycle=cycle).order_by("number"))
    if {each.pk for each in waiting} <= set(visibility.of(actor).hidden_in(cycle.pk, character.pk)):
        return None
    theirs.filter(cycle=cycle).update(lapsed="", seen=False)
    if cycle.is_rolled:
        drafts.lapse(waiting, drafts.illegal(_faults_in_the_draft(cycle, waiting)), actor.now)
        drafts.recount(cycle, drafts.Earlier.of(cycle, waiting))

    player = Actor(character.pk, character.name, Role.PLAYER, actor.now)
    orders.book(player, cycle).submit()
    _take_back_copies(orders.book(player, unpublished[-1]), waiting)
    text = f"admitted {character.name}'s unsubmitted orders to {cycle}"
    audit.record(actor, "ruling", text, subject=character.pk)
    news = f"A storyteller has admitted the orders that you left unsubmitted in {cycle}."
    notices.tell(NoticeKind.ORDERS, character.pk, news, actor.now)
    return cycle, character


def _faults_in_the_draft(cycle: Cycle, waiting: Sequence[Order]) -> dict[int, str]:
    snapshot, faults = drafts.snapshot_of(cycle), {}
    legal: list[Order] = []
    for order in waiting:
        try:
            ruleset().rule(cycle, snapshot, order, legal, "")
        except Refusal as refusal:
            faults[order.pk] = " ".join(refusal.faults)
        else:
            legal.append(order)
    return faults


def _take_back_copies(following: orders.Book, admitted: Sequence[Order]) -> None:
    """The copies that were kept for the next window would now be given twice."""
    if following.is_submitted:
        return
    given = [(order.given, order.text) for order in admitted if not order.standing]
    copies = [order for order in following.orders if (order.given, order.text) in given]
    orders.discard(copies)
    left = [order for order in following.orders if order not in copies]
    if left and all(order.standing for order in left) and following.submission is None:
        Submission.objects.create(cycle=following.cycle, character_id=following.actor.id)

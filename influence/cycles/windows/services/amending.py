"""Amending a published cycle: any ruling, a recount of the same faces, and the difference applied.

A preview makes the whole amendment and rolls it back, so it cannot differ from the real thing.
"""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, NamedTuple

from django.db import transaction

from influence import signals
from influence.core.actor import Actor, Role
from influence.cycles.results import SCENE, Change, Lapse
from influence.cycles.windows.models import Addendum, Amendment, Cycle, Order
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.recusal.visibility import Visibility
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import (
    answers,
    cycles,
    drafts,
    items,
    orders,
    publishing,
    rulings,
    scenes,
)
from influence.cycles.windows.services.items import Item
from influence.cycles.windows.services.reissuing import Edition, Reissue, announce, reissues
from influence.errors import Refusal
from influence.text import names
from influence.text.arguments import split_optional
from influence.text.marks import mention
from influence.text.words import listed

Fate = Literal["stands", "lapses", "revived", "recounted"]


class Later(NamedTuple):
    """An order in a later cycle that depended on something that the amendment changes."""

    item: Item
    fate: Fate


@dataclass(frozen=True)
class Difference:
    cycle: Cycle
    item: Item
    ruling: str
    results: Sequence[tuple[Item, Item]]  # each before and after
    effects: Sequence[Change]
    reports: Sequence[Reissue]
    later: Sequence[Later]
    partial: bool = False  # for staff who also play, who are shown only the results

    @property
    def digest(self) -> str:
        """Leaves out who has read what, which may move on while staff think."""
        results = [(new.pk, old.result__gist, new.result__gist) for old, new in self.results]
        readers = [each.reader_id for each in self.reports]
        later = [(each.item.pk, each.fate) for each in self.later]
        return hashlib.sha256(repr((results, self.effects, readers, later)).encode()).hexdigest()


@transaction.atomic
def propose(actor: Actor, address: str, typed: str) -> Difference:
    """Changes nothing in the cycle. The proposal replaces any other of the actor's."""
    actor.require(Role.STAFF)
    desk, last = visibility.of(actor), cycles.latest_published()
    if last is None:
        raise Refusal(f"No cycle is published yet. Until then, use {mention('+cycle/rule')}.")
    cycle, item = items.one(desk, address if "@" in address else f"{address}@{last.number}")
    if not cycle.is_published:
        raise Refusal(
            f"Cycle {cycle.number} is not published, so needs no amendment. Use "
            f"{mention(f'+cycle/rule {item.address}=<ruling>')}."
        )
    difference = _tried(desk, cycle, item, typed)
    cancel(actor)
    Amendment.objects.create(
        cycle=cycle, order_id=item.pk, author_id=actor.id, ruling=typed, digest=difference.digest
    )
    desk.record("read", "previewed an amendment to", item, f": {typed}")
    return difference


@transaction.atomic
def confirm(actor: Actor) -> tuple[Difference, bool]:
    """Also returns whether it was applied. If it would now do something else, it is only shown."""
    actor.require(Role.STAFF)
    cycles.unpublished(lock=True)
    if (found := _waiting(actor)) is None:
        raise Refusal(
            "No amendment of yours is waiting, so nothing changed. Propose one with "
            f"{mention('+cycle/amend <character>/<asset>@<cycle>=<ruling>')}.",
            code="not-found",
        )
    proposed, item = found
    with transaction.atomic():
        difference = _amend(visibility.of(actor), proposed.cycle, item, proposed.ruling, proposed)
        is_as_shown = difference.digest == proposed.digest
        transaction.set_rollback(not is_as_shown)
    Amendment.objects.filter(pk=proposed.pk).update(digest=difference.digest)
    return difference, is_as_shown


@transaction.atomic
def settle(actor: Actor, address: str, outcome: str, text: str = "") -> Difference:
    """Gives a held order its outcome. Any storyteller may, and nothing is marked as corrected."""
    desk = visibility.of(actor)
    cycles.unpublished(lock=True)
    item = _held(desk, address)
    cycle = cycles.numbered(item.cycle_id)
    difference = _amend(desk, cycle, item, f"outcome {outcome}", scene=True, text=text)
    settled = items.refreshed(desk, item)
    if settled.verdict and tuple(settled.verdict) == SCENE:
        raise Refusal("That would leave it held. Give succeeds [<grade>], fails or roll.")
    return difference


def _held(desk: Visibility, address: str) -> Item:
    held = scenes.waiting(desk.actor)
    whose, number = split_optional(address, "@")
    owner, asset = split_optional(whose, "/")
    owners = names.matches(owner, {item.owner for item in held})
    theirs = [i for i in held if i.owner in owners and number in ("", str(i.cycle_id))]
    labels = names.matches(asset, {item.label for item in theirs})
    found = [item for item in theirs if not asset or item.label in labels]
    if len(found) > 1:
        which = listed((item.full_address for item in found), "or")
        raise Refusal(f"Say which: {which}.", code="ambiguous")
    if not found:
        raise Refusal(
            f"No published order called {names.quoted(address)} is held for a scene. "
            f"{mention('+cycle/settle')} lists them. Until publishing, use "
            f"{mention('+cycle/rule')}.",
            code="not-found",
        )
    return found[0]


@transaction.atomic
def preview(actor: Actor) -> Difference | None:
    """Shows again what the actor's waiting amendment would do."""
    actor.require(Role.STAFF)
    if (found := _waiting(actor)) is None:
        return None
    proposed, item = found
    return _tried(visibility.of(actor), proposed.cycle, item, proposed.ruling)


def cancel(actor: Actor) -> bool:
    actor.require(Role.STAFF)
    return bool(Amendment.objects.filter(author_id=actor.id, applied_at=None).delete()[0])


def applied(actor: Actor, cycle: Cycle) -> list[tuple[Amendment, Item]]:
    """Lists the cycle's amendments, of those orders that the actor may see."""
    done = Amendment.objects.filter(cycle=cycle).exclude(applied_at=None).select_related("author")
    amended = Order.objects.filter(pk__in=done.values("order_id"))
    shown = {item.pk: item for item in items.of(visibility.of(actor), amended, 0)}
    return [(each, shown[each.order_id]) for each in done.order_by("pk") if each.order_id in shown]


def _waiting(actor: Actor) -> tuple[Amendment, Item] | None:
    """An amendment whose order has since been hidden from its author no longer waits."""
    proposed = Amendment.objects.filter(author_id=actor.id, applied_at=None).first()
    if proposed is None:
        return None
    shown = items.of(visibility.of(actor), Order.objects.filter(pk=proposed.order_id), 0)
    return (proposed, shown[0]) if shown else None


@transaction.atomic
def _tried(desk: Visibility, cycle: Cycle, item: Item, typed: str) -> Difference:
    difference = _amend(desk, cycle, item, typed)
    transaction.set_rollback(True)
    return difference


def _amend(
    desk: Visibility,
    cycle: Cycle,
    item: Item,
    typed: str,
    record: Amendment | None = None,
    *,
    scene: bool = False,
    text: str = "",
) -> Difference:
    actor, earlier = desk.actor, drafts.Earlier.of(cycle, [item.row()])
    rulings.apply(desk, cycle, item, typed)
    old, new = drafts.before_and_after(cycle, earlier)
    readers, gists = new.readers, drafts.gists(cycle, new.readers)
    if gists != {pk: row.gist for pk, row in old.results.items()}:
        raise Refusal(
            f"Cycle {cycle.number} no longer replays as it was stored, so a recount would change "
            f"more than this ruling. See {mention(f'+cycle/verify {cycle.number}')}."
        )
    # Reports that an earlier release stored as words become facts, to be compared like with like.
    drafts.store_results(cycle, old)
    changed = _differing(gists, {pk: row.gist for pk, row in new.results.items()})
    shown = Order.objects.filter(pk__in={item.pk, *changed})
    before = Edition.of(cycle, readers, earlier.orders)
    listed_before = [
        item._replace(address=each.address) if each.pk == item.pk else each
        for each in items.of(desk, shown, 0)
    ]

    drafts.store_results(cycle, new)
    # A late answer was written for the old result, and could tell more than the new one allows.
    Addendum.objects.filter(order_id__in=changed - {item.pk} if scene else changed).delete()
    publishing.mark_owed(cycle, readers)
    if text:
        answers.add_late(desk, cycle, item, text)
    scenes.follow(cycle, actor.now)
    effects = ruleset().amend_effects(cycle, old.effects, new.effects, actor.now)
    reports = reissues(cycle, before, Edition.of(cycle, readers))
    later = _follow_through(desk, cycle, effects)

    announce(actor, cycle, reports, scene=scene)
    signals.announce(signals.amended, cycle=cycle)
    if record:
        corrected = [each.reader_id for each in reports]
        Amendment.objects.filter(pk=record.pk).update(applied_at=actor.now, corrected=corrected)
    now = {each.pk: each for each in items.of(desk, shown, 0)}
    results = [(each, now[each.pk]) for each in listed_before if each.pk in now]
    difference = Difference(cycle, item, typed, results, effects, reports, later)
    if desk.sees_everything:
        return difference
    return replace(difference, effects=(), reports=(), later=(), partial=True)


def _follow_through(desk: Visibility, amended: Cycle, changes: Sequence[Change]) -> list[Later]:
    """Finds the later orders that relied on a changed effect, and corrects the unpublished."""
    fates: dict[int, Fate] = {}
    for cycle in Cycle.objects.filter(number__gt=amended.number) if changes else ():
        keys = {each.key for each in changes if each.until is None or cycle.deadline < each.until}
        given = orders.submitted(cycle) if cycle.is_rolled else Order.objects.filter(cycle=cycle)
        given = given.filter(lapsed__in=("", Lapse.ILLEGAL))
        relies_on = ruleset().relies_on
        relying = {
            each.pk: each.character_id
            for each in (orders.sketches(given) if keys - {""} else ())
            if not keys.isdisjoint(relies_on(each))
        }
        fates |= dict.fromkeys(relying, "stands")
        if not cycle.is_published:
            theirs = list(given.filter(character__in=set(relying.values())).order_by("number"))
            fates |= _correct(cycle, theirs, relying, changes, desk.actor.now)
    cycles.revise()
    found = items.of(desk, Order.objects.filter(pk__in=fates), 0)
    return [Later(item, fates[item.pk]) for item in found]


def _correct(
    cycle: Cycle,
    theirs: Sequence[Order],
    relied: Collection[int],
    changes: Sequence[Change],
    now: datetime,
) -> dict[int, Fate]:
    """`theirs` has every order in play of those who own the orders that `relied`."""
    snapshot, fates = None, dict[int, Fate]()
    relying = [order for order in theirs if order.pk in relied]
    earlier = drafts.Earlier.of(cycle, relying) if cycle.is_rolled else None
    if earlier:
        snapshot = ruleset().carry_forward(cycle, earlier.snapshot, changes)
        drafts.set_snapshot(cycle, snapshot)
    if relying:
        live = [order for order in theirs if not order.lapsed]
        lapsed = [order for order in relying if order.lapsed]
        # The lapsed go last, so that an order given in place of one keeps its asset and dice.
        faults = ruleset().faults(cycle, [*live, *lapsed], snapshot)
        lapsing = [order for order in relying if not order.lapsed and order.pk in faults]
        revived = [order for order in lapsed if order.pk not in faults]
        drafts.lapse(lapsing, drafts.illegal(faults), now)
        Order.objects.filter(pk__in=[o.pk for o in revived]).update(lapsed="", lapse_reason="")
        drafts.tell_revived(revived, now)
        fates |= {order.pk: "lapses" for order in lapsing}
        fates |= {order.pk: "revived" for order in revived}
    if earlier:
        gists = drafts.gists(cycle)
        drafts.recount(cycle, earlier)
        for pk in _differing(gists, drafts.gists(cycle)):
            fates.setdefault(pk, "recounted")
    return fates


def _differing(old: dict[int, str], new: dict[int, str]) -> set[int]:
    return {pk for pk, _ in old.items() ^ new.items()}

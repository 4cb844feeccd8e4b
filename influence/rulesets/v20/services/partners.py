"""Working together: sharing an asset or a project, and lending an action.

A share is a Pact. A loan lasts one cycle, so it lives in the two orders: the lender's names whom it
helps, the borrower's names whose help it takes, and a storyteller's leave is a ruling.
"""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import Q, QuerySet

from influence.audit import services as audit
from influence.characters import players
from influence.characters import services as characters
from influence.core import limits
from influence.core.actor import Actor, Role
from influence.cycles.windows import models as core
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.ruleset import character_topic
from influence.cycles.windows.services import cycles, items
from influence.cycles.windows.services.items import Item
from influence.cycles.windows.services.orders import submitted
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20.project_models import Pact, Project
from influence.rulesets.v20.rules import phrases, pools
from influence.rulesets.v20.rules.actions import TABLE
from influence.rulesets.v20.rules.world import Order, Target, World
from influence.rulesets.v20.services import loading, orders, plans, progress, projects
from influence.rulesets.v20.services.orders import Written
from influence.text import names
from influence.text.marks import mention
from influence.text.words import listed


def label(pact: Pact) -> str:
    return f"{pact.giver.name}/{pact.thing}"


def own(actor: Actor) -> list[Pact]:
    return list(_standing().filter(Q(giver=actor.id) | Q(taker=actor.id)))


def overseen(actor: Actor) -> list[Pact]:
    """Lists the pacts that both sides have agreed, less those that the actor stands aside from."""
    actor.require(Role.STORYTELLER)
    agreed = _standing().exclude(state=Pact.State.OFFERED)
    return [pact for pact in agreed if players.may_judge_all(actor, _people(pact))]


def awaiting_leave(actor: Actor) -> list[Pact]:
    return [pact for pact in overseen(actor) if pact.state == Pact.State.AGREED]


def loans_awaiting_leave(actor: Actor, cycle: core.Cycle) -> list[Item]:
    """A loan leaves the queue's list once it has been read, but still counts for nothing."""
    waiting = submitted(cycle).filter(lapsed="", flags__startswith='["leave"')
    return items.of(visibility.of(actor), waiting, cycle.number)


@transaction.atomic
def share_asset(actor: Actor, typed: str, name: str) -> Pact:
    world = _own_world(actor)
    asset = phrases.own_asset(world, str(actor.id), typed)
    if asset.hired or not asset.exists:
        raise Refusal(f"Only an approved asset can be shared, and {asset.name} is not one.")
    return _offer(actor, _someone_else(world, actor, name), asset_id=int(asset.id))


@transaction.atomic
def share_project(actor: Actor, typed: str, name: str) -> Pact:
    started = Project.objects.filter(owner=actor.id, closed=False).exclude(needed=0)
    project = names.pick(
        typed.rpartition("/")[2],
        {each.name: each for each in started},
        "You have no project under way called",
        f"{mention('+project')} lists yours.",
    )
    return _offer(actor, _someone_else(_own_world(actor), actor, name), project_id=project.pk)


@transaction.atomic
def accept(actor: Actor, typed: str) -> Pact:
    pact = _pick(actor, typed, [pact for pact in own(actor) if pact.taker_id == actor.id])
    if pact.state != Pact.State.OFFERED:
        return pact
    taken = [asset.name for asset in _own_world(actor).assets.values() if asset.state != "gone"]
    taken += (each.thing for each in own(actor) if each.asset_id and each.taker_id == actor.id)
    if pact.asset_id and list(map(names.fold, taken)).count(names.fold(pact.thing)) > 1:
        raise Refusal(f"You already have an asset called {pact.thing}. Rename one of them first.")
    _move(actor, pact, Pact.State.AGREED, f"{actor.name} agrees to share {pact.thing}")
    news = f"{_both(pact)} ask leave to share {pact.thing}: {mention('+cycle/allow')}"
    progress.tell_storytellers(_people(pact), news, actor.now)
    return pact


@transaction.atomic
def decline(actor: Actor, typed: str) -> Pact:
    """Either side may end a pact, at any stage."""
    pact = _pick(actor, typed, own(actor))
    if pact.state == Pact.State.ALLOWED:
        orders.require_rolled(actor, "what you share")
    _move(actor, pact, Pact.State.ENDED, f"{actor.name} will not be sharing {pact.thing} with you")
    return pact


@transaction.atomic
def decide(actor: Actor, typed: str, name: str, *, allowed: bool) -> Pact:
    pacts = overseen(actor)
    labels = projects.matching(typed, list(dict.fromkeys(map(label, pacts))))
    takers = names.matches(name, {pact.taker.name for pact in pacts})
    found = [p for p in pacts if label(p) in labels and (not name or p.taker.name in takers)]
    if len(found) != 1:
        which = listed((f"{label(p)}={p.taker.name}" for p in found[:12]), "or")
        missing = f"No one has agreed to share that. {mention('+cycle/allow')} lists what waits."
        raise Refusal(
            f"Say which: {which}." if found else missing, code="ambiguous" if found else "not-found"
        )
    pact, verb = found[0], "allows" if allowed else "does not allow"
    state = Pact.State.ALLOWED if allowed else Pact.State.ENDED
    if pact.state != state:
        _move(actor, pact, state, f"A storyteller {verb} {_both(pact)} to share {pact.thing}")
    return pact


@transaction.atomic
def lend(actor: Actor, typed: str, name: str, text: str = "") -> Written:
    outlook = orders.changing(actor)
    world, me = outlook.world, outlook.me.id
    asset, to = phrases.own_asset(world, me, typed), _someone_else(world, actor, name)
    able = [action for action in pools.actions_of(asset, world.rules) if not TABLE[action].duty]
    order = Order(
        "",
        me,
        asset.id,
        "act" if "act" in able else able[0],
        outlook.book.free_number(),
        text=limits.within(text, limits.ORDER_TEXT_LENGTH, "The order's text"),
        lent_to=to,
    )
    written = orders.write(outlook, order, "Nothing was lent.")
    how = mention(f"+influence/accept {actor.name}=<order's number>")
    news = f"{actor.name} offers to help one of your orders in {outlook.book.cycle}: {how}"
    notices.tell(NoticeKind.ORDERS, int(to.id), news, actor.now)
    remark = f"It counts if {to.label} accepts and a storyteller allows it."
    return replace(written, remarks=[*written.remarks, remark])


def offers(actor: Actor) -> list[Target]:
    """Those who have lent the actor an action in the open window. The asset is their secret."""
    cycle = cycles.open_or_none()
    about = core.Topic.objects.filter(
        cycle_id=cycle.number if cycle else 0, key=character_topic(actor.id), current=True
    )
    near = core.Order.objects.filter(pk__in=about.values("order_id")).select_related("character")
    lenders = {
        row.character for row in near if (to := plans.given(row).lent_to) and to.id == str(actor.id)
    }
    return [Target("character", str(c.pk), c.name) for c in sorted(lenders, key=lambda c: c.key)]


@transaction.atomic
def take_help(actor: Actor, name: str, number: int | None) -> Written:
    """Moves someone's help to this order, or with None takes it off."""
    outlook = orders.changing(actor)
    taken = [helper for order in outlook.live for helper in order.helpers]
    helper = names.pick(
        name,
        {each.label: each for each in (*taken, *offers(actor))},
        "You have no offer of help from",
        f"{mention('+influence/partners')} lists them.",
    )
    chosen = plans.given(outlook.book.get(number)) if number else None
    rest = [
        replace(order, helpers=tuple(each for each in order.helpers if each.id != helper.id))
        for order in outlook.live
        if order.number != number and helper.id in [each.id for each in order.helpers]
    ]
    outlook.write_exactly(rest)
    if chosen is None:
        written, news = Written(outlook, rest, ()), f"{actor.name} declines your help."
    else:
        helpers = (*(each for each in chosen.helpers if each.id != helper.id), helper)
        written = orders.write(outlook, replace(chosen, helpers=helpers), "Nothing changed.")
        news = f"{actor.name} accepts your help."
    if chosen is None or helper.id not in [each.id for each in taken]:
        notices.tell(NoticeKind.ORDERS, int(helper.id), news, actor.now)
    return written


def _standing() -> QuerySet[Pact]:
    found = Pact.objects.filter(Pact.STANDS).order_by("pk")
    return found.select_related("giver", "taker", "asset", "project")


def _own_world(actor: Actor) -> World:
    world = loading.own_world(actor.id, actor.now, None)
    orders.require_active(world.characters[str(actor.id)])
    return world


def _someone_else(world: World, actor: Actor, name: str) -> Target:
    known = loading.own_directory(world, actor.id).targets()
    people = {each.label: each for each in known if each.kind == "character"}
    found = names.pick(name, people, "There is no character called")
    if found.id == str(actor.id):
        raise Refusal("Name someone else.")
    characters.addressee(actor, found.label)  # refuses an offer that would name a secret NPC
    return found


def _offer(actor: Actor, to: Target, **thing: int) -> Pact:
    """Offering twice changes nothing."""
    whose = {"giver_id": actor.id, "taker_id": int(to.id), **thing}
    if pact := _standing().filter(**whose).first():
        return pact
    pact = Pact.objects.create(**whose)
    how = mention(f"+influence/accept {label(pact)}")
    what = "the project" if pact.project_id else "the asset"
    news = f"{actor.name} offers to share {what} {pact.thing} with you: {how}"
    notices.tell(NoticeKind.AFFAIRS, pact.taker_id, news, actor.now)
    return pact


def _pick(actor: Actor, typed: str, pacts: Sequence[Pact]) -> Pact:
    """Finds one by the other party, by the thing, or by both as "<character>/<thing>"."""
    keyed = {f"{(p.taker if p.giver_id == actor.id else p.giver).name}/{p.thing}": p for p in pacts}
    people = names.matches(typed, {key.rpartition("/")[0] for key in keyed})
    found = [key for key in keyed if key.rpartition("/")[0] in people]
    found = found or projects.matching(typed, list(keyed))
    if len(found) > 1:
        raise Refusal(f"Say which: {listed(found[:12], 'or')}.", code="ambiguous")
    if not found:
        raise Refusal(
            f"Nothing called {names.quoted(typed)} is shared with you or offered. "
            f"{mention('+influence/partners')} lists what is, and how to take help on an order.",
            code="not-found",
        )
    return keyed[found[0]]


def _people(pact: Pact) -> list[int]:
    about = progress.one(pact.project_id).people if pact.project_id else []
    return sorted({pact.giver_id, pact.taker_id, *about})


def _both(pact: Pact) -> str:
    return f"{pact.giver.name} and {pact.taker.name}"


def _move(actor: Actor, pact: Pact, state: Pact.State, news: str) -> None:
    pact.state = state
    pact.save(update_fields=["state"])
    cycles.revise()
    text = f"marked as {state} the sharing of {label(pact)} with {pact.taker.name}"
    audit.record(actor, "change", text, concerns=_people(pact))
    others = {pact.giver_id, pact.taker_id} - {actor.id}
    letters = ((pk, f"{news}. {mention('+influence/partners')}") for pk in sorted(others))
    notices.send(NoticeKind.AFFAIRS, letters, actor.now)

"""Whether an order is legal. It reads only what the order's owner knows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from influence.rulesets.v20.rules import budget, holdings, pools
from influence.rulesets.v20.rules.actions import GUARDS, TABLE
from influence.rulesets.v20.rules.world import Asset, Order, Target, World
from influence.text import times
from influence.text.marks import mention
from influence.text.names import closest, quoted
from influence.text.words import article, counted, dice, listed

_KINDS_OF_TARGET = {
    "character": "a character",
    "asset": "an asset from your dossier",
    "resources": "Resources from your dossier",
    "organisation": "an organisation",
}


def order_faults(
    world: World, order: Order, others: Sequence[Order], *, ruled: bool = False
) -> Iterator[str]:
    """`others` are its owner's other orders. With `ruled`, a storyteller has had their say."""
    asset = world.assets[order.asset]
    if unfit := list(
        _state_faults(world, asset)
        if _is_own(order, asset)
        else _shared_faults(world, order, asset)
    ):
        yield from unfit
        return
    yield from _joint_faults(world, order)
    yield from _action_faults(world, order, asset, others)
    yield from _dice_faults(world, order, asset, others)
    if order.action in pools.actions_of(asset, world.rules):
        yield from _target_faults(world, order, asset, ruled)
        yield from _place_faults(world, order, ruled)


def legal_and_faulty(
    world: World, orders: Iterable[Order], ruled: frozenset[str] = frozenset()
) -> tuple[list[Order], dict[str, list[str]]]:
    """The legal orders, and the faults of the rest. Earlier orders have first call on dice."""
    legal: dict[str, list[Order]] = {}
    faults, used = {}, Counter[str]()
    for order in orders:
        earlier, asset = legal.setdefault(order.owner, []), world.assets[order.asset]
        if found := list(order_faults(world, order, earlier, ruled=order.id in ruled)):
            faults[order.id] = found
        elif asset.sharers and used[asset.id] >= pools.actions_a_cycle(asset, world.rules):
            faults[order.id] = [_taken(asset)]
        else:
            used[asset.id] += 1
            earlier.append(order)
    return [order for orders in legal.values() for order in orders], faults


def _is_own(order: Order, asset: Asset) -> bool:
    return order.owner == asset.owner and not asset.lender


def _shared_faults(world: World, order: Order, asset: Asset) -> Iterator[str]:
    """Gives one answer for every cause, since most are on its owner's sheet."""
    user = world.characters[order.owner]
    is_fit = asset.state == "ready" if asset.lender else not any(_state_faults(world, asset))
    if not user.active:
        yield f"{user.name} is out of play. Ask staff about that."
    elif user.id not in asset.sharers or not is_fit:
        yield f"{asset.name} is not yours to use in this cycle. Ask its owner, or use another."


def _taken(asset: Asset) -> str:
    return f"Someone who shares {asset.name} has already given it its orders. Use another asset."


def _joint_faults(world: World, order: Order) -> Iterator[str]:
    if order.lent_to and (order.target or order.at or order.effort or order.helpers):
        yield "A lent action has no aim or help of its own. Leave that out."
    elif order.is_guard and (order.effort or order.helpers):
        yield "A guard can neither work on a project nor take help. Use another order."
    elif effort := order.effort:
        project = world.projects.get(effort.project)
        if not project or order.owner not in (project.rivals if effort.against else project.team):
            yield f"You are in no position to work {effort}. Ask a storyteller."
        elif not project.underway:
            yield f"{effort.name} is not under way. {mention('+project')} shows how it stands."


def _state_faults(world: World, asset: Asset) -> Iterator[str]:
    if not world.characters[asset.owner].active:
        yield f"{world.characters[asset.owner].name} is out of play. Ask staff about that."
    elif asset.state == "disabled" and asset.until:
        back = times.final_day(asset.until, world.rules.zone)
        yield f"{asset.name} is out of action until {back}, after the deadline. Use another asset."
    elif asset.state in ("disabled", "destroyed"):
        yield f"{asset.name} has been {asset.state}. Use another asset."
    elif asset.state == "gone":
        yield f"{asset.name} is not an approved asset or a current hire. Use another asset."
    elif asset.hired:
        yield from holdings.hire_faults(world, asset)
    elif asset.state == "ready":
        yield from holdings.slot_faults(world, asset)


def _action_faults(
    world: World, order: Order, asset: Asset, others: Sequence[Order]
) -> Iterator[str]:
    able = pools.actions_of(asset, world.rules)
    if order.action and order.action not in able:
        yield (
            f"{asset.name} cannot {order.action}: {article(asset.kind)}'s actions are "
            f"{listed(able)}."
        )
    busy = [other for other in others if other.asset == asset.id]
    allowed = pools.actions_a_cycle(asset, world.rules)
    if len(busy) >= allowed:
        yield (
            f"{asset.name} has {counted(allowed, 'action')} a cycle, already given in "
            f"{_numbered(busy)}. Edit or remove that, or use another asset."
        )
    elif len(busy) + asset.taken >= allowed:
        yield _taken(asset)
    elif twins := [other for other in busy if _aim(other) and _aim(other) == _aim(order)]:
        yield f"{asset.name} cannot act twice on one target: see {_numbered(twins)}."
    if order.lethal and not order.spec.uses_force:
        forceful = sorted(action for action, spec in TABLE.items() if spec.uses_force)
        yield f"Only {listed(forceful)} can be lethal. Leave that word out."
    if order.standing and not (order.is_guard or order.effort):
        yield f"Only a guard can be standing: {listed(GUARDS, 'or')}. So can work on a project."


def _dice_faults(
    world: World, order: Order, asset: Asset, others: Sequence[Order]
) -> Iterator[str]:
    owner = world.characters[order.owner]
    if order.expertise and order.expertise not in (*asset.expertise, *asset.specialties.values()):
        yield f"{asset.name} has no expertise in {order.expertise}. Leave it out."
    elif order.expertise and asset.kind == "retainer" and order.action:
        hand = pools.order_hand(world, order)
        if not hand.tens_doubled:
            yield f"{order.expertise} is not a specialty of a trait in {hand}. Leave it out."
    if not order.influence:
        return
    if not budget.can_take_dice(owner, asset):
        own = listed(owner.areas_in_force) or f"none chosen yet; see {mention('+influence/areas')}"
        yield (
            f"{asset.name} works in {listed(asset.areas)}, outside {owner.name}'s areas ({own}), "
            f"so takes no Influence dice. Leave them out, or see {mention('+influence/broker')}."
        )
        return
    before = budget.remaining(world, owner, others)
    after = budget.remaining(world, owner, [*others, order])
    short = max(min(before.free, 0) - after.free, min(before.brokered, 0) - after.brokered)
    if short > 0:
        where = f" in {owner.brokered_area}" if budget.needs_brokered(owner, asset) else ""
        holding = [other for other in others if other.influence]
        fix = f", or take some off {_numbered(holding)}" if holding else ""
        yield (
            f"That needs {dice(order.influence)} of Influence, and {owner.name} has "
            f"{order.influence - short} left{where} of {owner.trait('Influence')}. Use fewer{fix}."
        )


def _target_faults(world: World, order: Order, asset: Asset, ruled: bool) -> Iterator[str]:
    target, kinds = order.target, order.spec.aims
    if order.spec.duty == "watch" and target:
        yield f"{order.action} guards a place, not {target.label}. Use counterintel or defend."
    elif target and target.kind == "unplaced" and order.spec.is_strike:
        yield _not_in_dossier(world, order, target)
    elif kinds and (target is None or target.kind not in kinds):
        wanted = listed([words for kind, words in _KINDS_OF_TARGET.items() if kind in kinds], "or")
        instead = f", not {target.label}" if target else ". Name one"
        yield f"{order.action} needs a target: {wanted}{instead}."
    elif target and target.kind in ("asset", "resources", "character"):
        yield from _person_faults(world, order, asset, target, ruled)
    elif target and target.kind == "area" and target.id not in world.areas_heard_by(order):
        own = listed(world.areas_heard_by(order), "or") or "no area"
        yield f"{asset.name} hears the rumors of {own}, not {target.label}. Leave that out."
    elif target and target.kind == "organisation" and order.is_guard:
        organisation = world.organisations.get(target.id)
        if organisation is None or order.owner not in organisation.members:
            yield f"Only members may screen {target.label}. Ask a storyteller if you are one."


def _person_faults(
    world: World, order: Order, asset: Asset, target: Target, ruled: bool
) -> Iterator[str]:
    if world.person_behind(target) == order.owner:
        if order.spec.is_hostile:
            yield f"You cannot {order.action} yourself or your own assets. Name someone else."
        elif target.kind == "asset" and target.id == asset.id and order.is_guard:
            yield f"{asset.name} already resists for itself. Name someone else to defend."
        return
    if target.kind == "character":
        return
    clue = next((each for each in world.dossier(order.owner) if each.is_of(target)), None)
    if clue is None and not ruled:
        yield _not_in_dossier(world, order, target)
    elif clue is None and order.spec.is_strike:  # its owner may read this, so it names no one
        yield (
            "A strike needs its target in the player's dossier, and this one is not. A "
            f"storyteller can add it with {mention('+influence/grant')}."
        )
    unseen = clue and clue.asset_kind == "wraith" and not pools.sees_spirits(asset)
    if unseen and order.spec.is_combat:
        yield f"{target.label} is a wraith, and {asset.name} cannot see spirits."


def _place_faults(world: World, order: Order, ruled: bool) -> Iterator[str]:
    at = order.at
    if at is None:
        if order.spec.needs_place:
            yield f"{order.action} needs a place. Name one."
    elif order.is_guard and not order.spec.needs_place:
        yield f"{order.action} covers its target everywhere. Leave out the place."
    elif order.is_guard and at.kind == "place":
        place = world.place_of(order)
        # A player gets one answer for owned and unowned ground, since owners are secret.
        if not place or not (place.welcomes(order.owner) or (ruled and not place.owners)):
            yield (
                f"Only owners and guests may guard {at.label}. Scout it instead, or ask its "
                "owner or a storyteller to make you a guest."
            )


def _not_in_dossier(world: World, order: Order, target: Target) -> str:
    known = {clue.name.removeprefix("The "): clue.label for clue in world.dossier(order.owner)}
    if near := closest(target.label.rpartition("/")[2], known):
        return f"{quoted(target.label)} is not in your dossier. Did you mean {known[near]}?"
    character = " or a character's name" if "character" in order.spec.aims else ""
    return (
        f"{quoted(target.label)} is not in your dossier{character}. Uncover an asset in one cycle "
        f"to strike it in the next; {mention('+influence/dossier')} lists what you know."
    )


def _aim(order: Order) -> tuple[str, str] | None:
    aim = order.target or order.at
    return (aim.kind, aim.id) if aim else None


def _numbered(orders: Sequence[Order]) -> str:
    return f"order{'s' * (len(orders) > 1)} {listed(str(order.number) for order in orders)}"

"""Whether an order is legal. It reads only what the order's owner knows."""

from collections.abc import Iterable, Iterator, Sequence

from influence.rulesets.v20.rules import budget, holdings, pools
from influence.rulesets.v20.rules.actions import STRIKES, WATCHES
from influence.rulesets.v20.rules.world import Asset, Order, Target, World
from influence.text import times
from influence.text.names import closest, quoted
from influence.text.words import article, counted, dice, listed

_AIMS: dict[str | None, tuple[tuple[str, ...], str]] = {
    "cripple": (("asset", "resources"), "an asset or Resources from your dossier"),
    "attack": (("asset", "character"), "a character, or an asset from your dossier"),
    "uncover": (("character", "asset", "organisation", "unplaced"), "a character"),
    "surveil": (("character", "asset", "organisation", "unplaced"), "a character or an asset"),
    "counterintel": (("character", "organisation", "unplaced"), "a character or an organisation"),
    "defend": (("character", "asset", "unplaced"), "a character or an asset"),
}


def order_faults(
    world: World, order: Order, others: Sequence[Order], *, ruled: bool = False
) -> Iterator[str]:
    """`others` are its owner's other orders. With `ruled`, a storyteller has had their say."""
    asset = world.assets[order.asset]
    if unfit := list(_state_faults(world, asset)):
        yield from unfit
        return
    yield from _action_faults(world, order, asset, others)
    yield from _dice_faults(world, order, asset, others)
    if order.action in pools.actions_of(asset, world.rules):
        yield from _target_faults(world, order, asset, ruled)
        yield from _place_faults(world, order, ruled)


def sift(
    world: World, orders: Iterable[Order], ruled: frozenset[str] = frozenset()
) -> tuple[list[Order], dict[str, list[str]]]:
    """The legal orders, and the faults of the rest. Earlier orders have first call on dice."""
    legal: dict[str, list[Order]] = {}
    faults = {}
    for order in orders:
        earlier = legal.setdefault(order.owner, [])
        if found := list(order_faults(world, order, earlier, ruled=order.id in ruled)):
            faults[order.id] = found
        else:
            earlier.append(order)
    return [order for orders in legal.values() for order in orders], faults


def _state_faults(world: World, asset: Asset) -> Iterator[str]:
    if not world.characters[asset.owner].active:
        yield f"{world.characters[asset.owner].name} is out of play. Ask staff about that."
    elif asset.state == "disabled" and asset.until:
        back = times.moment(asset.until, world.rules.zone)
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
            f"{asset.name} cannot {order.action}: {article(asset.kind)} can only "
            f"{listed(able, 'or')}."
        )
    busy = [other for other in others if other.asset == asset.id]
    allowed = pools.actions_a_cycle(asset, world.rules)
    if len(busy) >= allowed:
        yield (
            f"{asset.name} has {counted(allowed, 'action')} a cycle, already given in "
            f"{_numbered(busy)}. Edit or remove that, or use another asset."
        )
    elif twins := [other for other in busy if _aim(other) and _aim(other) == _aim(order)]:
        yield f"{asset.name} cannot act twice on one target: see {_numbered(twins)}."
    if order.lethal and order.action not in ("attack", "secure", "defend"):
        yield "Only attack, secure and defend can be lethal. Leave that word out."
    if order.standing and not order.is_guard:
        yield "Only a guard can be standing: counterintel, monitor, secure or defend."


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
        own = listed(owner.areas_in_force) or "none chosen yet; see +influence/areas"
        yield (
            f"{asset.name} works in {listed(asset.areas)}, outside {owner.name}'s areas ({own}), "
            "so takes no Influence dice. Leave them out, or see +influence/broker."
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
    target = order.target
    kinds, wanted = _AIMS.get(order.action, ((), ""))
    if order.action in WATCHES and target:
        yield f"{order.action} guards a place, not {target.label}. Use counterintel or defend."
    elif target and target.kind == "unplaced" and order.action in STRIKES:
        yield _not_in_dossier(world, order, target)
    elif kinds and (target is None or target.kind not in kinds):
        instead = f", not {target.label}" if target else ". Name one"
        yield f"{order.action} needs a target: {wanted}{instead}."
    elif target and target.kind in ("asset", "resources", "character"):
        yield from _person_faults(world, order, asset, target, ruled)
    elif target and target.kind == "area" and target.id not in world.areas_heard_by(order):
        own = listed(world.areas_heard_by(order), "or") or "no area"
        yield f"{asset.name} hears the rumors of {own}, not {target.label}. Leave that out."
    elif target and target.kind == "organisation" and order.action == "counterintel":
        organisation = world.organisations.get(target.id)
        if organisation is None or order.owner not in organisation.members:
            yield f"Only members may screen {target.label}. Ask a storyteller if you are one."


def _person_faults(
    world: World, order: Order, asset: Asset, target: Target, ruled: bool
) -> Iterator[str]:
    if world.person_behind(target) == order.owner:
        if order.action in (*STRIKES, "surveil", "uncover"):
            yield f"You cannot {order.action} yourself or your own assets. Name someone else."
        elif target.kind == "asset" and target.id == asset.id and order.action == "defend":
            yield f"{asset.name} already resists for itself. Name someone else to defend."
        return
    if target.kind == "character":
        return
    clue = next((each for each in world.dossier(order.owner) if each.is_of(target)), None)
    if clue is None and (order.action in STRIKES or not ruled):
        yield _not_in_dossier(world, order, target)
    unseen = clue and clue.asset_kind == "wraith" and not pools.sees_spirits(asset)
    if unseen and order.action == "attack":
        yield f"{target.label} is a wraith, and {asset.name} cannot see spirits."


def _place_faults(world: World, order: Order, ruled: bool) -> Iterator[str]:
    at = order.at
    if at is None:
        if order.action in (*WATCHES, "scout"):
            yield f"{order.action} needs a place. Name one."
    elif order.action in ("counterintel", "defend"):
        yield f"{order.action} covers its target everywhere. Leave out {at.label}."
    elif order.action in WATCHES and at.kind == "place":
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
    character = " or a character's name" if order.action == "attack" else ""
    return (
        f"{quoted(target.label)} is not in your dossier{character}. Uncover an asset in one cycle "
        "to strike it in the next; +influence/dossier lists what you know."
    )


def _aim(order: Order) -> tuple[str, str] | None:
    aim = order.target or order.at
    return (aim.kind, aim.id) if aim else None


def _numbered(orders: Sequence[Order]) -> str:
    return f"order{'s' * (len(orders) > 1)} {listed(str(order.number) for order in orders)}"

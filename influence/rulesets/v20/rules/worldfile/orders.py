"""One order, from its entry."""

from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.rules import aiming, rulings, spelling
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Asset, Choice, Order, Target, World
from influence.rulesets.v20.rules.worldfile import together
from influence.rulesets.v20.rules.worldfile.contents import Filed
from influence.rulesets.v20.rules.worldfile.naming import Things
from influence.rulesets.v20.rules.worldschema import OrderEntry, ReadingEntry
from influence.text import names
from influence.worldfile.faults import exactly

UNREAD = "unread"


def filed(world: World, things: Things, owner: str, number: int, entry: OrderEntry) -> Filed:
    asset = acting(world, owner, entry.asset, things)
    blank = Order(
        id=f"{owner}/{number}",
        owner=owner,
        asset=asset.id,
        action=None,
        number=number,
        influence=entry.influence,
        expertise=spelling.expertise_of(asset, entry.expertise) if entry.expertise else "",
        text=entry.text,
    )
    order = _read(world, things, blank, entry)
    readings = [aiming.settled(world, _read(world, things, blank, r)) for r in entry.readings]
    if readings and (order.action or not all(each.action for each in readings)):
        raise Refusal(f"Only an order whose action is {UNREAD} has readings, each with an action.")
    order = replace(order, choices=tuple(map(Choice.of, readings)))
    order = aiming.settled(world, together.joined(world, things.people, order, entry))
    # Nothing of the order's position goes into its receipt, so moving it changes no die.
    aims = (aim.id if aim else "" for aim in (order.target, order.at))
    order = replace(order, receipt="|".join((asset.id, order.action or "", *aims)))
    return Filed(order, _ruled(world, things, order, entry), entry)


def acting(world: World, owner: str, name: str, things: Things | None = None) -> Asset:
    """One of the owner's assets, or one that is shared with them, as in "Ann/Hal"."""
    shared = (things or Things(world)).directory.exact(name) if "/" in name else None
    if shared and shared.kind == "asset":
        return world.assets[shared.id]
    return world.assets[f"{owner}/{exactly(name, _own(world, owner), f'{owner} has no asset')}"]


def _own(world: World, owner: str) -> dict[str, str]:
    return {names.fold(asset.name): asset.name for asset in world.assets_of(owner)}


def _read(world: World, things: Things, blank: Order, entry: ReadingEntry) -> Order:
    owner, typed = blank.owner, entry.target
    mine = names.fold(typed) in _own(world, owner) and not things.directory.exact(typed)
    target = f"{owner}/{typed}" if mine else typed
    return replace(
        blank,
        action=None if names.fold(entry.action) == UNREAD else spelling.action(entry.action),
        target=_aim(world, things, owner, target, entry.target_as_typed),
        at=_aim(world, things, owner, entry.at, entry.at_as_typed),
        lethal=entry.lethal,
        standing=entry.standing,
    )


def _aim(world: World, things: Things, owner: str, name: str, as_typed: str) -> Target | None:
    if name and as_typed:
        raise Refusal(f"{name} and {names.quoted(as_typed)} cannot both be meant. Keep one.")
    if not name:
        return Target("unplaced", names.fold(as_typed), as_typed) if as_typed else None
    target = things.named(name)
    # Its owner reads the label, and may know an asset without knowing whose it is.
    known = (clue for clue in world.dossier(owner) if clue.is_of(target))
    return next((replace(target, label=clue.label) for clue in known), target)


def _ruled(world: World, things: Things, given: Order, entry: OrderEntry) -> Order:
    order = replace(given, difficulty=entry.difficulty, modifier=entry.modifier)
    if entry.ruling:
        known = Directory.for_player(world, given.owner, things.public, things.secret)
        case = rulings.Case(world, given, things.directory, known)
        order = rulings.rule(case, order, entry.ruling)
    if entry.target_expertise:
        granted = rulings.target_expertise(world, order, entry.target_expertise)
        order = replace(order, target_expertise=granted)
    if entry.pool:
        order = replace(order, traits=rulings.retainer_pool(world, order, entry.pool))
    return order

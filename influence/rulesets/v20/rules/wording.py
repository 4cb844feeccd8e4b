"""An order in words."""

from influence.rulesets.v20.rules.world import Order, Target, World
from influence.text.words import listed


def phrased(order: Order, asset: str, world: World | None = None) -> str:
    """As its owner knows it; or, given the whole world, with everything's true name."""
    if order.action is None:
        asked = "which do you mean?" if len(order.choices) > 1 else "do you mean this?"
        unread = world or not order.choices
        return f"{asset}: {'waiting for a storyteller to read it' if unread else asked}"
    if order.lent_to:
        return f"{asset} helps {_label(order.lent_to, world)}"
    verb, lead = order.spec.phrase
    whom, place = (_label(aim, world) if aim else "" for aim in (order.target, order.at))
    # A blank label is an aim that a storyteller added, and that its owner is not told of.
    if not whom and order.target and not lead:
        whom = "someone"
    target = f" {lead}{whom}" if whom else ""
    if order.spec.needs_place:
        said = f"{asset} {verb} {place or 'somewhere'}{target}"
    else:
        said = f"{asset} {verb}{target}" + (f" at {place}" if place else "")
    if order.effort:
        said += f", {order.effort}"
    if order.helpers:
        said += f", with help from {listed(_label(each, world) for each in order.helpers)}"
    marks = ["lethal"] * order.lethal + ["standing"] * order.standing
    return f"{said} ({', '.join(marks)})" if marks else said


def choices(order: Order, asset: str, world: World | None = None) -> list[str]:
    """The readings of an order that is still a question."""
    open_ones = () if order.action else order.choices
    return [phrased(choice.applied_to(order), asset, world) for choice in open_ones]


def true_name(target: Target, world: World) -> str:
    if target.kind == "asset" and target.id in world.assets:
        return world.full_name(world.assets[target.id])
    if target.kind in ("character", "resources") and target.id in world.characters:
        return world.characters[target.id].name + "/Resources" * (target.kind == "resources")
    if target.kind == "place" and target.id in world.places:
        return world.places[target.id].name
    if target.kind == "organisation" and target.id in world.organisations:
        return world.organisations[target.id].name
    return _label(target, None)


def _label(target: Target, world: World | None) -> str:
    if world:
        return true_name(target, world)
    return f'"{target.label}"' if target.kind == "unplaced" else target.label

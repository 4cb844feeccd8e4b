"""An order in words."""

from influence.rulesets.v20.rules.actions import PHRASES, WATCHES
from influence.rulesets.v20.rules.world import Order, Target, World


def phrased(order: Order, asset: str, world: World | None = None) -> str:
    """As its owner knows it; or, given the whole world, with everything's true name."""
    if order.action is None:
        return f"{asset}: waiting for a storyteller to read it"
    verb, lead = PHRASES[order.action]
    whom, place = (_label(aim, world) if aim else "" for aim in (order.target, order.at))
    # A blank label is an aim that a storyteller added, and that its owner is not told of.
    if not whom and order.target and not lead:
        whom = "someone"
    target = f" {lead}{whom}" if whom else ""
    if order.action in (*WATCHES, "scout"):
        said = f"{asset} {verb} {place or 'somewhere'}{target}"
    else:
        said = f"{asset} {verb}{target}" + (f" at {place}" if place else "")
    marks = ["lethal"] * order.lethal + ["standing"] * order.standing
    return f"{said} ({', '.join(marks)})" if marks else said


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

"""Orders, as a form."""

from collections.abc import Sequence

from influence.rulesets.v20.reading.forms import windows
from influence.rulesets.v20.reading.forms.layout import Form
from influence.rulesets.v20.reading.prose.meaning import UNREAD
from influence.rulesets.v20.rules import aiming, pools
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Order, World
from influence.text.words import dice


def filled_in(
    world: World, owner: str, window: windows.Dates, orders: Sequence[Order], directory: Directory
) -> Form:
    """A form that reads back as these orders. With none, it has one blank action."""
    me = world.characters[owner]
    hires = [asset for asset in world.assets_of(owner) if asset.hired and asset.exists]
    brokered = f"{dice(me.brokered_dice)} to {me.brokered_area}" if me.brokered_dice else ""
    header = {
        "player": me.name,
        "window": windows.written(window),
        "brokering": "Y" if brokered else "N",
        "brokering explanation": brokered or "N/A",
        "resources": "Y" if hires else "N",
        "resources explanation": ", ".join(hire.name for hire in hires) or "N/A",
    }
    actions = {order.number: as_action(world, order, directory) for order in orders}
    blank = dict.fromkeys(("asset", "type", "area", "expertise", "prose", "dice"), "")
    return Form(header, actions or {1: blank})


def as_action(world: World, order: Order, directory: Directory) -> dict[str, str]:
    asset = world.assets[order.asset]
    action = {
        "asset": asset.name,
        "type": asset.kind.title(),
        "area": ", ".join(asset.areas) or "N/A",
        "expertise": order.expertise or "N/A",
        "verb": order.action or UNREAD,
        "target": directory.typed_as(order.target, aiming.preferred_kinds(order.action)) or "N/A",
        "location": directory.typed_as(order.at, ("place",)) or "N/A",
        "influence": str(order.influence),
        "marks": " ".join(
            ["lethal"] * order.lethal + ["standing"] * (order.standing and order.is_guard)
        ),
        "prose": order.text,
        "dice": str(pools.order_hand(world, order).dice),
    }
    return {key: value for key, value in action.items() if value or key == "prose"}

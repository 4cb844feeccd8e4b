"""The form reader with no database, as Mack in town.yaml."""

from datetime import date
from pathlib import Path

from influence.rulesets.v20.rules import pools
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.forms import layout, reader
from influence.rulesets.v20.rules.world import Target
from influence.rulesets.v20.rules.worldfile import read_world

FORMS = Path(__file__).parent
TOWN = FORMS / "town.yaml"
WINDOW = (date(2027, 3, 1), date(2027, 3, 21))

WORLD = read_world(TOWN).world
_PUBLIC = [
    *(Target("character", each.id, each.name) for each in WORLD.characters.values()),
    *(Target("organisation", each.id, each.name) for each in WORLD.organisations.values()),
    *(Target("place", each.id, each.name) for each in WORLD.places.values() if not each.secret),
]
DIRECTORY = Directory.for_player(WORLD, "Mack", Directory.of(_PUBLIC))
SETTING = reader.Setting(WORLD, DIRECTORY, "Mack", WINDOW, (date(2027, 2, 8), date(2027, 2, 28)))


def read(text):
    return reader.read_form(layout.parse(text), SETTING)


def action(asset, prose, *lines):
    return "\n".join([f"Resource Name: {asset}", f"Action: {prose}", *lines, ""])


def only_order(text):
    reading = read(text)
    assert not reading.faults
    (order,) = reading.orders
    return order


def gist(order):
    """Like "gather Gina @Port Houston". A name kept as typed is in quotes."""
    if order.action is None:
        return "unclear"
    aims = [
        mark + (f'"{aim.label}"' if aim.kind == "unplaced" else aim.label)
        for mark, aim in (("", order.target), ("@", order.at))
        if aim
    ]
    return " ".join([order.action, *aims, *["lethal"] * order.lethal])


def pool(order):
    return pools.order_hand(WORLD, order).dice

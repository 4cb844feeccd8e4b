"""The form reader with no database, as Mack in town.yaml."""

from dataclasses import replace
from datetime import date
from pathlib import Path

from influence.choice import read_world
from influence.rulesets.v20.reading.forms import parser, reader
from influence.rulesets.v20.rules import pools
from tools.read_forms import WINDOW, setting

FORMS = Path(__file__).parent
TOWN = FORMS / "town.yaml"

FILE = read_world(TOWN)
WORLD = FILE.world
SETTING = replace(setting(FILE, "Mack", WINDOW), previous=(date(2027, 2, 8), date(2027, 2, 28)))
DIRECTORY = SETTING.directory


def parse(text):
    return parser.parse(text, SETTING.roster)


def read(text):
    return reader.read_form(parse(text), SETTING)


def action(asset, prose, *lines):
    return "\n".join([f"Resource Name: {asset}", f"Action: {prose}", *lines, ""])


def only_order(text):
    reading = read(text)
    assert not reading.faults and not reading.held
    (order,) = reading.orders
    return order


def gist(order):
    """Its likeliest reading, like "gather Gina @Port Houston". A name kept as typed is quoted."""
    order = order.choices[0].applied_to(order) if order.choices else order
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

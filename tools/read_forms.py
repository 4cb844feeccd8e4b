"""Prints how each form in a file is read: python -m tools.read_forms world.yaml forms.txt.

Each form starts with a line like "==== Mack | March downtime", which gives its sender and its
title. %r is a line break. The open window is 1 to 21 March 2027, unless two more arguments give
its first and last days, as in 2027-01-04 2027-01-24.
"""

import re
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from influence.choice import read_world
from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import parser, reader, recognising
from influence.rulesets.v20.reading.forms.windows import Dates
from influence.rulesets.v20.rules import pools, wording
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Target, World
from influence.rulesets.v20.rules.worldfile.contents import WorldFile
from influence.text.escapes import expand, printable

WINDOW = (date(2027, 3, 1), date(2027, 3, 21))


def setting(world: World, owner: str, window: Dates = WINDOW) -> reader.Setting:
    """A player with no orders yet, who knows the public names and their own dossier."""
    public = [
        *(Target("character", each.id, each.name) for each in world.characters.values()),
        *(Target("organisation", each.id, each.name) for each in world.organisations.values()),
        *(Target("place", each.id, each.name) for each in world.places.values() if not each.secret),
    ]
    directory = Directory.for_player(world, owner, Directory.of(public))
    return reader.Setting(world, directory, owner, window)


def account(sender: reader.Setting, title: str, text: str) -> Iterator[str]:
    form = parser.parse(text, sender.roster)
    yield f"taken as: {recognising.judge(form, title, sender.roster)}"
    reading = reader.read_form(form, sender)
    for order in reading.orders:
        asset = reading.world.assets[order.asset].name
        pool = pools.order_hand(reading.world, order)
        yield f"{order.number}. {wording.phrased(order, asset)}: {pool}"
        yield from (f"   ? {each}" for each in wording.choices(order, asset))
    yield from (f"{each.number}. FAULT {' '.join(each.faults)}" for each in reading.held)
    yield from (f"hires {each.name}, {each.kind} {each.level}" for each in reading.hires)
    yield from [f"brokers {reading.brokering}"] * bool(reading.brokering)
    yield from (f"FAULT {each}" for each in reading.faults)
    yield from (f"advice: {each}" for each in reading.advice)
    yield from (f"remark: {each}" for each in reading.remarks)


def main(world_file: str, forms_file: str, *days: str) -> None:
    file = read_world(Path(world_file))
    if not isinstance(file, WorldFile):
        sys.exit("Only a V20 world takes forms.")
    world = file.world
    first, last = map(date.fromisoformat, days) if days else WINDOW
    parts = re.split(r"(?m)^==== ([^|\n]+)\|(.*)\n", Path(forms_file).read_text("utf-8"))[1:]
    for name, title, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        print(f"\n==== {name}|{title}")
        try:
            for line in account(setting(world, name.strip(), (first, last)), title, expand(text)):
                print(printable(line))
        except Refusal as refusal:
            print(f"REFUSED {printable(refusal.message)}")


if __name__ == "__main__":
    main(*sys.argv[1:])

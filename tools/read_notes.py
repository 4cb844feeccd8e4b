"""Prints how each asset note in a YAML file is read: python -m tools.read_notes notes.yaml.

The file is a list of {kind, text}, where %r is a line break. An entry may also give what is
expected: level (a number, or a list of those that will do), areas, expertise, merits, stats
(some or all), specialties, ghoul, age, animal, or fault: true. Then it is marked right or WRONG.
"""

import sys
from pathlib import Path
from typing import Any

import yaml

from influence.rulesets.v20.reading import assetnotes
from influence.rulesets.v20.rules import spelling
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Asset, Character, World
from influence.text.escapes import expand

_SHEET = dict.fromkeys(("Contacts", "Allies", "Spies", "Spirit Slaves", "Backup", "Retainers"), 5)


def read(case: dict[str, Any]) -> assetnotes.Reading:
    """Its owner has five dots of everything, unless the entry gives a `sheet`."""
    world = World(Rules(), {"": Character("", "Owner", _SHEET | case.get("sheet", {}))})
    blank = Asset("", "", case.get("name", "New"), spelling.kind(case["kind"]), 0)
    return assetnotes.read_note(world, blank, expand(case["text"]))


def summary(reading: assetnotes.Reading) -> dict[str, Any]:
    asset = reading.asset
    return {
        "level": asset.level,
        "areas": sorted(asset.areas),
        "expertise": sorted(asset.expertise),
        "merits": asset.merits,
        "stats": asset.stats,
        "specialties": asset.specialties,
        "ghoul": asset.ghoul_age is not None,
        "age": asset.ghoul_age,
        "animal": asset.animal,
        "fault": bool(reading.faults),
    }


def misread(case: dict[str, Any], reading: assetnotes.Reading) -> list[str]:
    """The keys that differ. Expertise, merits and faults that the entry omits must be absent."""
    got = summary(reading)
    if case.get("fault"):
        return [] if got["fault"] else ["fault"]
    wanted = {"expertise": [], "merits": {}, "animal": False, "fault": False} | case

    def agrees(key: str, value: Any) -> bool:
        if key == "stats":
            return bool(value.items() <= got[key].items())
        if isinstance(value, list):
            return got[key] in value if key == "level" else got[key] == sorted(value)
        return bool(got[key] == value)

    return [key for key, value in wanted.items() if key in got and not agrees(key, value)]


def main(path: str) -> None:
    marks = []
    for number, case in enumerate(yaml.safe_load(Path(path).read_bytes()), 1):
        reading, mark = read(case), ""
        if case.keys() & summary(reading).keys():
            wrong = misread(case, reading)
            marks.append(not wrong)
            mark = f" WRONG ({', '.join(wrong)})" if wrong else " right"
        said = {key: value for key, value in summary(reading).items() if value}
        lines = [f"{number}.{mark} {case['text'][:60]!r}", said, *reading.faults, *reading.remarks]
        sys.stdout.write("\n    ".join(map(str, lines)) + "\n")
    sys.stdout.write(f"{sum(marks)} of {len(marks)} right\n")


if __name__ == "__main__":
    main(sys.argv[1])

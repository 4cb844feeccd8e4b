"""A form for each kind of asset. It only writes the note; the rules then read that, as ever."""

from typing import Any

from influence.rulesets.v20.reading import assetnotes
from influence.rulesets.v20.rules import holdings, retainers
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import Kind
from influence.rulesets.v20.rules.world import Asset, Character, World
from influence.rulesets.v20.screens import assets as screens
from influence.text.screens import Block, Text, bullet
from influence.web.visits import Visit

_TRAIT = "trait:"


def fields(visit: Visit, world: World, owner: Character, kind: Kind) -> dict[str, Any]:
    rules = world.rules
    ranks = dict(enumerate(rules.tables.kinds[kind].ranks, 1))
    merits = {
        f"{name} {points}": (name, points)
        for name, merit in rules.tables.merits.items()
        for points in merit.points
        if kind in merit.kinds and points <= owner.trait(name)
    }
    picked = visit.data.getlist("merits")
    free = holdings.open_levels(world, owner, kind)
    context: dict[str, Any] = {
        "kind": kind,
        "levels": {
            level: f"{level}: {ranks[level]}" if level in ranks else level for level in free
        },
        "merits": [(merit, merit in picked) for merit in merits],
        "traits": _traits(visit, rules) if kind == "retainer" else None,
    }
    level = next((each for each in free if str(each) == visit.text("level")), min(free, default=1))
    context["as_read"] = _as_read(visit, world, owner, kind) if visit.text("level") else []
    if kind == "retainer":
        context["allowance"] = _allowance(level, rules)
    if kind not in holdings.IN_AN_AREA:
        return context
    bought = dict(merits[each] for each in picked if each in merits)
    widened = any(rules.tables.merits[name].points[cost].areas for name, cost in bought.items())
    sample = Asset("", owner.id, "", kind, level, merits=bought)
    context["most_expertise"] = holdings.expertise_allowed(sample, rules)
    return context | _areas(visit, rules, owner, widened=widened)


def note(visit: Visit) -> str:
    text = visit.text
    ratings = (
        f"{name.removeprefix(_TRAIT)} {dots}"
        for name, dots in visit.data.dict().items()
        if name.startswith(_TRAIT) and dots not in ("", "0")
    )
    lines = {
        "Level": text("level"),
        "Area of Influence": ", ".join(dict.fromkeys([text("area"), *visit.data.getlist("areas")])),
        "Area of Expertise": ", ".join(visit.data.getlist("expertise")),
        "Merits": ", ".join(visit.data.getlist("merits")),
        "Stats": ", ".join(ratings),
        "Specialties": text("specialties"),
        "Animal": text("animal"),
        "Ghoul": text("ghoul"),
        "Age": text("age") if text("ghoul") else "",
    }
    record = "\n".join(f"{label}: {value}" for label, value in lines.items() if value)
    story = "\n".join(filter(None, (text("role") and f"Role: {text('role')}", text("text"))))
    return f"{record}\n\n{assetnotes.STORY}\n{story}" if story else record


def _as_read(visit: Visit, world: World, owner: Character, kind: Kind) -> list[Block]:
    """What the rules make of the form as it stands."""
    blank = Asset("", owner.id, visit.text("title") or "This", kind, 0)
    reading = assetnotes.read_note(world, blank, note(visit))
    faults = reading.faults or list(holdings.asset_faults(world, reading.asset))
    if kind == "retainer" and not faults:
        faults = list(retainers.build_faults(reading.asset, owner, world.rules))
    summary = [] if reading.faults else [Text(f"{screens.in_a_line(world, reading.asset)}.")]
    return [*summary, *(bullet(fault, "bad") for fault in faults)]


def _allowance(level: int, rules: Rules) -> str:
    table = rules.tables.retainers
    caps = table.levels[level - 1]
    attributes, abilities = (
        "/".join(map(str, each)) for each in (table.attribute_points, table.ability_points)
    )
    return (
        f"Every attribute starts at 1. Add {attributes} dots to the three groups of attributes, "
        f"{abilities} to abilities and {table.virtue_points} to virtues, and then spend "
        f"{caps.freebies} freebies. At level {level}, attributes stop at {caps.attribute}, and "
        f"abilities at {caps.ability}."
    )


def _areas(visit: Visit, rules: Rules, owner: Character, *, widened: bool) -> dict[str, Any]:
    usual = (visit.text("area"), *owner.areas_in_force, *rules.areas)
    area = next(each for each in usual if each in rules.areas)
    further = [each for each in visit.data.getlist("areas") if widened and each in rules.areas]
    expertise = dict.fromkeys(name for each in (area, *further) for name in rules.areas[each])
    picked = visit.data.getlist("expertise")
    return {
        "areas": list(rules.areas),
        "area": area,
        "further": [(each, each in further) for each in rules.areas if widened and each != area],
        "expertise": [(name, name in picked) for name in expertise],
    }


def _traits(visit: Visit, rules: Rules) -> dict[str, list[tuple[str, str, str]]]:
    """By group, each trait's name, field and value."""
    traits = rules.tables.traits
    groups = {
        **traits.attributes,
        **traits.abilities,
        "Virtues": traits.virtues,
        "Disciplines, for a ghoul": traits.disciplines,
    }
    start = dict.fromkeys(traits.attribute_names, "1")
    return {
        group: [
            (name, _TRAIT + name, visit.data.get(_TRAIT + name, start.get(name, "")))
            for name in names
        ]
        for group, names in groups.items()
    }

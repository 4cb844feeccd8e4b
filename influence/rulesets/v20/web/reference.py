"""The rules reference, drawn from the tables in force."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from influence.rulesets.v20.reading.assetnotes import CATEGORIES
from influence.rulesets.v20.rules.actions import TABLE
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import KINDS, TOP_LEVEL, Benefits, Kind
from influence.rulesets.v20.services import loading
from influence.text.screens import Block, Fields, Heading, Table
from influence.text.words import counted, dice, listed, sentence
from influence.web.pages import panel
from influence.web.visits import Visit


@panel("rules")
def chapters(visit: Visit) -> dict[str, Sequence[Block]]:
    rules = loading.rules()
    return {
        "Cycles and dice": _basics(rules),
        "Actions": _actions(rules),
        "Assets": [block for kind in KINDS for block in _kind(kind, rules)],
        "Merits and hires": _means(rules),
        "Areas and expertise": [Fields([(a, ", ".join(e)) for a, e in rules.areas.items()])],
    }


def _basics(rules: Rules) -> list[Block]:
    numbers, month = rules.numbers, rules.month_days
    wait = rules.publish_after_days
    spies = "The best one counts" if rules.several_spies == "best" else "Their successes add up"
    rows = {
        "A window": f"{counted(rules.window_days, 'day')}, by {rules.timezone} time",
        "Reports": "When staff release them"
        if wait == "never"
        else f"{wait:g} days after the roll, or sooner if staff release them",
        "Difficulty": f"{numbers.difficulty}, or {rules.attack_difficulty} to attack an asset. "
        f"Modifiers keep it between {numbers.least_difficulty} and {numbers.most_difficulty}",
        "Ones": "Each cancels a success" if rules.ones_cancel else "They cancel nothing",
        "Expertise": f"{dice(numbers.expertise_dice)} more, and 10s count twice",
        "Armory": f"Up to {dice(numbers.most_armory)} more in a fight",
        "Several spies": spies,
        "Named": f"An intruder who loses by {numbers.naming_margin} or more",
        "Disabled": f"Out of action for {counted(numbers.disabled_months * month, 'day')}",
        "Destroyed": f"On losing by {numbers.destroying_margin} or more. The slot reopens after "
        + counted(numbers.destroyed_months * month, "day"),
        "Brokering": f"Difficulty {numbers.broker_difficulty}, plus the dice brokered",
    }
    return [Fields(list(rows.items()))]


def _actions(rules: Rules) -> list[Block]:
    kinds = {kind: table for kind, table in rules.tables.kinds.items() if kind != "retainer"}
    rows = [
        (
            spec.title,
            spec.about,
            sentence(listed(kind for kind, table in kinds.items() if action in table.actions)),
            rules.tables.pools[action],
        )
        for action, spec in TABLE.items()
    ]
    return [Table(("Action", "What it does", "Who can", "A retainer rolls"), rows)]


def _kind(kind: Kind, rules: Rules) -> list[Block]:
    table = rules.tables.kinds[kind]
    if kind == "retainer":
        levels = enumerate(rules.tables.retainers.levels, 1)
        headers = ("Level", "Top attribute", "Top ability", "Freebies", "XP")
        rows = [(n, each.attribute, each.ability, each.freebies, each.xp) for n, each in levels]
        return [Heading(CATEGORIES[kind]), _table(headers, rows)]
    by_level = zip(
        range(1, TOP_LEVEL + 1),
        (*table.ranks, *[""] * TOP_LEVEL),
        (
            f"{n}{', 10s doubled' * (i >= table.tens_doubled_from)}"
            for i, n in enumerate(table.dice, 1)
        ),
        (each or "" for each in table.expertise),
        (f"+{each}" if each else "" for each in table.edge),
        strict=False,
    )
    headers = ("Level", "Rank", "Dice", "Expertise", "Foes' difficulty")
    return [Heading(CATEGORIES[kind]), _table(headers, by_level)]


def _means(rules: Rules) -> list[Block]:
    merits = [
        (name, points, listed(merit.kinds), _gives(benefits))
        for name, merit in rules.tables.merits.items()
        for points, benefits in merit.points.items()
    ]
    hires = [
        (dots, ", or ".join(listed(f"level {level}" for level in way) for way in ways))
        for dots, ways in rules.tables.hires.items()
    ]
    return [
        Heading("Merits"),
        _table(("Merit", "Points", "For", "Adds, where it applies"), merits),
        Heading("Hires"),
        _table(("Resources", "Hires, for one cycle"), hires),
    ]


def _gives(benefits: Benefits) -> str:
    return ", ".join(f"{what} +{n}" for what, n in asdict(benefits).items() if n)


def _table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """Without any column that is blank all the way down."""
    columns = [c for c in zip(headers, *rows, strict=True) if any(each != "" for each in c[1:])]
    kept, *body = [[str(cell) for cell in row] for row in zip(*columns, strict=True)] or [[]]
    return Table(kept, body)

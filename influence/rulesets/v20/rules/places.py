"""Domain and Territory: what a place's dots may buy."""

from collections.abc import Iterator

from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Character, Place
from influence.text.words import counted

BACKGROUNDS = ("Domain", "Territory")


def rating(character: Character) -> int:
    return sum(character.trait(name) for name in BACKGROUNDS)


def faults(place: Place, pooled: int, rules: Rules) -> Iterator[str]:
    for name, dots, most in (
        ("Countermeasures", place.countermeasures, rules.numbers.most_countermeasures),
        ("Vigilance", place.vigilance, rules.numbers.most_vigilance),
    ):
        if dots > most:
            yield f"{name} goes from 0 to {most}, not {dots}."
    if place.dots > pooled:
        yield (
            f"Size, countermeasures and vigilance come to {counted(place.dots, 'dot')}, and the "
            f"owners' Domain or Territory gives {pooled}. Lower one, or pool more dots."
        )


def extent(size: int, rules: Rules) -> str:
    table = rules.tables.domains
    if size < len(table.extents):
        return table.extents[size]
    blocks = (size - len(table.extents) + 1) * table.blocks_a_dot
    return f"about {blocks} to {blocks + table.blocks_a_dot // 2} blocks"


def next_dot_xp(dots: int, rules: Rules) -> int:
    costs = rules.tables.domains.xp
    return costs[min(dots, len(costs) - 1)]
